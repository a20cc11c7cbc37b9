// One run reports each fault once, and nothing that follows from it.
// RUN: not plasma dump ast %s 2>&1 > /dev/null | FileCheck %s --implicit-check-not=error[
module Errors

// CHECK: [[@LINE+1]]:16: error[E0101]: expected `,` or `)`, but found `2`
func a() { f(1 2) }

// CHECK: [[@LINE+1]]:22: error[E0102]: unexpected character `@`
func b() { var x = 1 @ 2 }

// CHECK: [[@LINE+1]]:12: error[E0105]: this escape does not name a code point
const c = "\u{D800}"

// CHECK: [[@LINE+1]]:11: error[E0108]: this number does not fit in an Int
const d = 9223372036854775808

// CHECK: [[@LINE+1]]:11: error[E0108]: this number does not fit in a Float
const e = 1e999

// CHECK: [[@LINE+1]]:15: error[E0109]: Plasma has no `;`
func f() { g(); }

// CHECK: [[@LINE+1]]:16: error[E0109]: Plasma has no `&&`
const g = True && False

// CHECK: [[@LINE+1]]:1: error[E0111]: this `}` closes nothing
}

// CHECK: [[@LINE+3]]:5: error[E0113]: this statement comes after a `return`
func h() {
    return 1
    g()
}

// CHECK: [[@LINE+1]]:12: error[E0114]: this value is not used
func i() { 1 + 2 }

// CHECK: [[@LINE+1]]:13: error[E0115]: several results need parentheses
func j() -> Int, Int { return 1, 2 }

// CHECK: [[@LINE+1]]:17: error[E0116]: `uses` comes before the results
func k() -> Int uses IO { return 1 }

// CHECK: [[@LINE+1]]:18: error[E0117]: a comparison is written `==`
func l() { if (a = 1) {} }

// CHECK: [[@LINE+1]]:11: error[E0118]: a tuple has 2 to 8 items, but this has 9
const m = (1, 2, 3, 4, 5, 6, 7, 8, 9)

// CHECK: [[@LINE+1]]:12: error[E0119]: `output` belongs directly in the body of a `for` loop
func n() { output x = sum of 1 }

// CHECK: [[@LINE+1]]:8: error[E0120]: `opaque` does not apply to this
export opaque func o() {}

// CHECK: [[@LINE+1]]:22: error[E0122]: this `match` has no cases
func p() { match (1) {} }

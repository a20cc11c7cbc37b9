// Habits from other languages each get one error, with Plasma's way as its hint.
// RUN: not plasma check %s 2>&1 | grep -v '^ *[0-9]* |' | FileCheck %s --implicit-check-not=error[
module Habits

export func loops(n : Int) {
    for [var x <- 1..n] {
        // CHECK: [[@LINE+1]]:20: error[E0109]: Plasma has no `break`
        if x > 1 { break }
    }
    // CHECK: [[@LINE+2]]:5: error[E0101]
    // CHECK-NEXT: hint: a loop is written
    while (n > 1) { loops(n) }
    // CHECK: [[@LINE+2]]:18: error[E0101]
    // CHECK-NEXT: hint: write `else if`
    if n > 1 { } elif n > 0 { } else { }
}

export func values(v : Array(Int), p : (Int, Int)) -> Int {
    // CHECK: [[@LINE+2]]:15: error[E0114]
    // CHECK-NEXT: hint: a subscript has no space
    var a = v [1]
    // CHECK: [[@LINE+2]]:15: error[E0101]
    // CHECK-NEXT: hint: take a tuple apart
    var b = p.0
    // CHECK: [[@LINE+2]]:14: error[E0101]
    // CHECK-NEXT: hint: a lambda with no parameters
    var c = \() -> 1
    // CHECK: [[@LINE+2]]:24: error[E0101]
    // CHECK-NEXT: hint: arguments go by position
    var d = Some(value = 1)
    // CHECK: [[@LINE+2]]:14: error[E0101]
    // CHECK-NEXT: hint: a subscript has no space
    return v [1]
}

export func cases(words : List(String)) -> Int {
    return match words {
        // CHECK: [[@LINE+2]]:19: error[E0101]
        // CHECK-NEXT: hint: here `|` starts the rest
        ["a" | "b", _] -> 1
        // CHECK: [[@LINE+3]]:12: error[E0109]: Plasma has no `=>`
        // CHECK: [[@LINE+2]]:16: error[E0101]
        // CHECK-NEXT: hint: cases need no commas
        [] => 2,
        // CHECK: [[@LINE+1]]:11: error[E0109]
        _ => 3
    }
}

// What follows a bare `return` is not taken for its value.
export func early() uses IO {
    var _later = \ -> {
        return
        // CHECK: [[@LINE+1]]:9: error[E0113]
        loops(1)
    }
    return
    // CHECK: [[@LINE+1]]:5: error[E0113]
    print!("x")
}

// CHECK: [[@LINE+2]]:12: warning[W0123]
export func path() -> String { return
    "\\\"C:\data\n"
}

export func holes(x : Float) {
    // CHECK: [[@LINE+2]]:13: error[E0101]
    // CHECK-NEXT: hint: a hole takes no format
    _ = $"{x:.2f}"
    // CHECK: [[@LINE+2]]:12: error[E0101]
    // CHECK-NEXT: hint: write `\{` for a plain brace
    _ = $"{{x}}"
}

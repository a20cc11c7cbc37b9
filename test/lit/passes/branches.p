// RUN: plasma dump branches %s | FileCheck %s
// A branch that returns or dies need not initialise anything.
module Branches
export func check(n : Int) -> Int {
    var half
    if (n < 0) {
        die("negative")
    } else if (n % 2 == 1) {
        return 0
    } else {
        half = n / 2
    }
    return half
}
export func implicit() uses IO { print!("") }

// CHECK:      module Branches
// CHECK:      func check(n) : func(Int) -> Int {
// CHECK-NEXT:   var half
// CHECK-NEXT:   choose {  // def {half} sometimes goes on
// CHECK-NEXT:     if (n < 0) -> {  // use {n} never goes on
// CHECK-NEXT:       Builtin.die("negative")  // never goes on
// CHECK-NEXT:     }
// CHECK-NEXT:     if ((n % 2) == 1) -> {  // use {n} never goes on
// CHECK-NEXT:       return 0  // never goes on
// CHECK-NEXT:     }
// CHECK-NEXT:     else -> {
// CHECK-NEXT:       half = (n / 2)  // def {half} use {n}
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return half  // use {half} never goes on
// CHECK-NEXT: }
// CHECK:      func implicit() : func() uses IO {
// CHECK-NEXT:   Builtin.print!("")
// CHECK-NEXT:   return  // implicit
// CHECK-NEXT: }

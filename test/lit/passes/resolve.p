// RUN: plasma dump resolve %s | FileCheck %s
// A statement's sets leave out the variables that are local to it.
module Resolve
export func pick(flag : Bool, a : Int, b : Int) -> Int {
    var result
    if (flag) {
        var local = a + 1
        result = local
    } else {
        result = b
    }
    return result
}

// CHECK:      module Resolve
// CHECK:      func pick(flag, a, b) : func(Bool, Int, Int) -> Int {
// CHECK-NEXT:   var result
// CHECK-NEXT:   choose {  // def {result}
// CHECK-NEXT:     if flag -> {  // use {flag}
// CHECK-NEXT:       local = (a + 1)  // def {local} use {a}
// CHECK-NEXT:       result = local  // def {result} use {local}
// CHECK-NEXT:     }
// CHECK-NEXT:     else -> {
// CHECK-NEXT:       result = b  // def {result} use {b}
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return result  // use {result}
// CHECK-NEXT: }

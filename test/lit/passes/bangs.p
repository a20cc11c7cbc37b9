// RUN: plasma dump bangs %s | FileCheck %s
// A condition and the statements of its branches each have their own `!`, and so has a lambda.
module Bangs
func ask() uses IO -> Bool { return True }
func run(action : func() uses IO) uses IO { action!() }
export func talk() uses IO {
    if (ask!()) {
        run!(\-> print!("yes"))
    }
}

// CHECK:      module Bangs
// CHECK:      func ask() : func() uses IO -> Bool {
// CHECK-NEXT:   return Builtin.True  // never goes on
// CHECK-NEXT: }
// CHECK:      func run(action) : func(func() uses IO) uses IO {
// CHECK-NEXT:   action!()  // use {action}
// CHECK-NEXT:   return  // implicit
// CHECK-NEXT: }
// CHECK:      func talk() : func() uses IO {
// CHECK-NEXT:   choose {
// CHECK-NEXT:     if Bangs.ask!() -> {
// CHECK-NEXT:       Bangs.run!(func lambda#1() {  // captures {}
// CHECK-NEXT:         return Builtin.print!("yes")  // never goes on
// CHECK-NEXT:       })  // use {lambda#1}
// CHECK-NEXT:     }
// CHECK-NEXT:     else -> {
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return  // implicit
// CHECK-NEXT: }

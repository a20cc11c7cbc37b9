// RUN: plasma dump closures %s | FileCheck %s
// A function captures what it reads, and what the functions that it mentions capture.
module Closures
export func outer(a : Int, b : Int) -> Int {
    func ping(n : Int) -> Int { return if n == 0 then a else pong(n - 1) }
    func pong(n : Int) -> Int { return ping(n + b) }
    func alone() -> func() -> Int { return \-> 1 }
    return ping(alone()())
}

// CHECK:      module Closures
// CHECK:      func outer(a, b) : func(Int, Int) -> Int {
// CHECK-NEXT:   func ping(n) : func(Int) -> Int {  // captures {a, b}
// CHECK-NEXT:     return choose { if (n == 0) -> a; else -> pong((n - 1)); }  // use {n, a, pong}
// CHECK-NEXT:   }
// CHECK-NEXT:   func pong(n) : func(Int) -> Int {  // captures {b, a}
// CHECK-NEXT:     return ping((n + b))  // use {ping, n, b}
// CHECK-NEXT:   }
// CHECK-NEXT:   func alone() : func() -> func() -> Int {  // captures {}
// CHECK-NEXT:     return func lambda#1() {  // captures {}
// CHECK-NEXT:       return 1
// CHECK-NEXT:     }  // use {lambda#1}
// CHECK-NEXT:   }
// CHECK-NEXT:   return ping(alone()())  // use {ping, alone}
// CHECK-NEXT: }

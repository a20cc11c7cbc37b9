// RUN: plasma dump closures %s | FileCheck %s
// A function captures what it reads, and what the functions that it mentions capture.
module Closures
export func outer(a : Int, b : Int) -> Int {
    func ping(n : Int) -> Int { return if n == 0 then a else pong(n - 1) }
    func pong(n : Int) -> Int { return ping(n + b) }
    func alone() -> func() -> Int { return \-> 1 }
    return ping(alone()())
}

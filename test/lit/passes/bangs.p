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

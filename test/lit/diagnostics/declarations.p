// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Declarations

import Declarations
// CHECK: :[[@LINE-1]]:8: error[E0208]: a module cannot import itself

pragma foreign_include("a.h", "b.h")
// CHECK: :[[@LINE-1]]:1: error[E0216]: `foreign_include` takes one string
pragma optimise("everything")
// CHECK: :[[@LINE-1]]:8: warning[W0217]: unknown pragma `optimise`

type Secret = Secret
type Box('t) = Box(item : 'u)
// CHECK: :[[@LINE-1]]:28: error[E0210]: `'u` is not declared
// CHECK: hint: a type lists its variables after its name, as in `type Box('t)`
type alias Loop = List(Loop)
// CHECK: :[[@LINE-1]]:12: error[E0212]: the alias `Loop` is defined by itself
resource Chicken from Egg
// CHECK: :[[@LINE-1]]:10: error[E0212]: the resource `Chicken` is defined by itself
resource Egg from Chicken
type Handle foreign(word)
// CHECK: :[[@LINE-1]]:6: error[E0215]: a type cannot be foreign
type Shape = Circle(radius : Int) | Square(side : Int)

export func too_few(_ : List) {}
// CHECK: :[[@LINE-1]]:25: error[E0209]: `List` takes 1 type argument, but is given 0
export func too_many(_ : Maybe(Int, Int)) {}
// CHECK: :[[@LINE-1]]:26: error[E0209]: `Maybe` takes 1 type argument, but is given 2
export func leak() -> Secret { return Secret }
// CHECK: :[[@LINE-1]]:23: error[E0211]: `leak` is exported, but mentions the private type `Secret`

entrypoint func start(_ : Int) -> String { return "" }
// CHECK: :[[@LINE-1]]:17: error[E0213]: `start` cannot be an entrypoint
// CHECK: hint: an entrypoint takes nothing, or the command line as a `List(String)`

export func sum(numbers : List(Int)) -> Int foreign(sum)
// CHECK: :[[@LINE-1]]:27: error[E0214]: a foreign function cannot take or give `List(Int)`
// CHECK: hint: C functions take and give Int, Float, Bool and String

export const nothing : Maybe('t) = None
// CHECK: :[[@LINE-1]]:31: error[E0210]: `'t` is not declared
// CHECK: hint: a constant cannot be generic, but a function without parameters can
export const answer = 6 * 7
// CHECK: :[[@LINE-1]]:14: error[E0218]: the constant `answer` needs a type
// CHECK: hint: write `const answer : TYPE = …`

export func radius() -> Int { return Circle(1).radius }
// CHECK: :[[@LINE-1]]:48: error[E0220]: not every constructor of `Shape` has the same field `radius`
// CHECK: hint: take the value apart with `match`

export func watch(_ : func() observes 'r) {}
// CHECK: :[[@LINE-1]]:39: error[E0221]: a resource variable goes after `uses`

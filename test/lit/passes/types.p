// RUN: plasma dump types %s | FileCheck %s --implicit-check-not=overloaded
module Types

export func operators(n : Int, x : Float, text : String, list : List(Int)) -> Bool {
    return n + n == n and x + x == x and text == text and list == list
}
// CHECK-LABEL: func Types.operators(
// CHECK:       int_add
// CHECK:       int_eq
// CHECK:       float_add
// CHECK:       float_eq
// CHECK:       string_equals
// CHECK:       equal[List(Int)](list, list)

// A constructor is chosen by a use that comes after it.
export func later() -> IOResult(Int) {
    var result = Ok(1)
    return result
}
// CHECK-LABEL: func Types.later(
// CHECK:       let result: IOResult(Int) =

export func characters() -> (CodePoint, String) { return "a", "b" }
// CHECK-LABEL: func Types.characters(
// CHECK-NEXT:  : CodePoint = 97
// CHECK-NEXT:  : String = "b"

export func undetermined() -> String { return show([]) }
// CHECK-LABEL: func Types.undetermined(
// CHECK:       show[List(Int)](

// A lambda gets its signature from its use.
export func lambda(x : Float) -> func(Float) -> Float { return \y -> y * y - x }
// CHECK: func Types.lambda.lambda#1(x: Float, y: Float) -> Float

// A nested function has its parent's type parameters, and then its own.
export func generic(outer : 'a) -> (('a, Int)) {
    func pair(inner : 'b) -> (('a, 'b)) { return (outer, inner) }
    return pair(1)
}
// CHECK-LABEL: func Types.generic['a](
// CHECK:       Types.generic.pair['a, Int](outer,
// CHECK:       func Types.generic.pair['a, 'b](outer: 'a, inner: 'b)

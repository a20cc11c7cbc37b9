// RUN: plasma dump matches %s | FileCheck %s
module Matches

// No place is tested twice, and a field is read only where it is needed.
export func second(list : List(Int)) -> Int {
    return match (list) {
        [_, var item | _] -> item
        [var item] -> item
        [] -> 0
    }
}
// CHECK-LABEL: func Matches.second(
// CHECK-NEXT:  switch list
// CHECK-NOT:   field 0
// CHECK:       let [[REST:v[0-9]+]]: List(Int) = field 1 of list_cons(list)
// CHECK-NEXT:  switch [[REST]]
// CHECK-NOT:   switch
// CHECK:       field 0 of list_cons([[REST]])
// CHECK-NOT:   switch
// CHECK:       field 0 of list_cons(list)

// A type with one constructor needs no test.
export func first(pair : (Int, Int)) -> Int {
    (var a, _) = pair
    return a
}
// CHECK-LABEL: func Matches.first(
// CHECK-NEXT:  let a: Int = field 0 of tuple2(pair)
// CHECK-NEXT:  return a

// An arm that several paths reach is a join point.
export func either(result : Result(Int, Int)) -> Int {
    return match (result) {
        Ok(var n) | Error(var n) -> n
    }
}
// CHECK-LABEL: func Matches.either(
// CHECK:       jump [[ARM:b[0-9]+]](
// CHECK:       jump [[ARM]](
// CHECK:       [[ARM]](n: Int):

// A guard that fails goes on to the tests that are left.
export func guarded(character : CodePoint, flag : Bool) -> Int {
    return match (character) {
        "a" if flag -> 1
        _ -> 2
    }
}
// CHECK-LABEL: func Matches.guarded(
// CHECK-NEXT:  switch character
// CHECK-NEXT:  97 =>
// CHECK:       if flag
// CHECK:       jump [[OTHER:b[0-9]+]]
// CHECK:       jump [[OTHER]]

// What nothing reaches is dropped.
export func dies() -> Int {
    die("early")
    return 12345
}
// CHECK-LABEL: func Matches.dies(
// CHECK:       unreachable
// CHECK-NOT:   12345

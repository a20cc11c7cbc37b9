// RUN: plasma dump anf %s | FileCheck %s
module Anf

// An inner call is named before its result is used.
export func nested(w : Int, h : Int) -> Int { return w % h % 7 }
// CHECK-LABEL: func Anf.nested(
// CHECK-NEXT:  let [[INNER:v[0-9]+]] = {{.*}}int_mod(w, h)
// CHECK:       int_mod([[INNER]],

// The rest of the block is a join point, and is not copied into the branches.
export func joined(flag : Bool) uses IO {
    var text = if flag then "yes" else "no"
    print!(text)
}
// CHECK-LABEL: func Anf.joined(
// CHECK:       jump [[REST:b[0-9]+]](
// CHECK:       jump [[REST]](
// CHECK:       [[REST]](text):
// CHECK-NEXT:  print!(text)

// A choice in tail position needs none, so its calls stay tail calls.
export func tail(a : Bool, b : Bool) -> Bool { return a and tail(b, a) }
// CHECK-LABEL: func Anf.tail(
// CHECK-NOT:   jump
// CHECK:       let [[RESULT:v[0-9]+]] = Anf.tail(b, a)
// CHECK-NEXT:  return [[RESULT]]

// A nested function is lifted out, and takes what it captures first.
export func adder(step : Int) -> func(Int) -> Int { return \n -> n % step }
// CHECK-LABEL: func Anf.adder(
// CHECK:       closure Anf.adder.lambda#1(step)
// CHECK:       func Anf.adder.lambda#1(step: _, n: _) -> _ in Anf.adder captures 1 lambda

// A loop is a join point that its end jumps back to.
export func total(last : Int) -> Int {
    for [var n <- 1..last] { output all = sum of n }
    return all
}
// CHECK-LABEL: func Anf.total(
// CHECK:       jump [[LOOP:b[0-9]+]](
// CHECK-NEXT:  [[LOOP]](n, all):
// CHECK:       jump [[LOOP]](

// `?` is a match whose other arm returns.
export func next(value : Maybe(Int)) -> Maybe(Int) { return Some(value?) }
// CHECK-LABEL: func Anf.next(
// CHECK:       match
// CHECK:       _ => [[FAILED:b[0-9]+]]
// CHECK:       [[FAILED]]:
// CHECK-NEXT:  pass_on_none, pass_on_error
// CHECK-NEXT:  return

export func text(n : Int) -> String { return $"n is {n}" }
// CHECK-LABEL: func Anf.text(
// CHECK:       show}(n)
// CHECK-NEXT:  string_concat

export func last(array : Array(Int)) -> (Int, Array(Int)) { return array[-1], array[1..2] }
// CHECK-LABEL: func Anf.last(
// CHECK:       let [[INDEX:v[0-9]+]] = {{.*}}array_index_from_end(array,
// CHECK-NEXT:  array_get(array, [[INDEX]])
// CHECK:       array_slice(array,

export const origin : (Int, Float) = (0, 0.5)
// CHECK-LABEL: func Anf.origin(
// CHECK:       tuple2(

// A field that is named gets functions that read and change it.
export type Point = Point(x : Int, y : Int)
export func mirror(p : Point) -> Point { return p with (x = p.y) }
// CHECK-LABEL: func Anf.mirror(
// CHECK-NEXT:  let [[Y:v[0-9]+]] = {{.*}}Anf.Point#y(p)
// CHECK-NEXT:  Anf.Point#x={{.*}}(p, [[Y]])

// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
// No path that a function value can take hides its effects.
module EffectPaths
import Std.Mutable as Mutable
type Box('t) = Box(v : 't)
func id(x : 't) -> 't { return x }
func app(f : func('a) -> 'b, x : 'a) -> 'b { return f(x) }
func noisy() uses IO { print!("x") }
func run(f : func()) { f() }
func ret(f : func() uses 'r) -> func() uses 'r { return f }
func nest(g : func(func() uses 'r), f : func() uses 'r) { g(f) }
export func generic() { run(id(noisy)) }
// CHECK: :[[@LINE-1]]:29: error[E0504]: a function that uses `IO` cannot go here
export func field() { run(Box(noisy).v) }
// CHECK: :[[@LINE-1]]:27: error[E0504]: a function that uses `IO` cannot go here
export func applied() { run(app(id, noisy)) }
// CHECK: :[[@LINE-1]]:29: error[E0504]: a function that uses `IO` cannot go here
export func returned() { run(ret(noisy)) }
// CHECK: :[[@LINE-1]]:30: error[E0504]: a function that uses `IO` cannot go here
export func as_parameter() { nest(run, noisy) }
// CHECK: :[[@LINE-1]]:35: error[E0504]: a function that uses `IO` cannot go here
export func tuple() { (var f, _) = (noisy, 1)  run(f) }
// CHECK: :[[@LINE-1]]:52: error[E0504]: a function that uses `IO` cannot go here
export func loop() { for [var f <- [noisy]] { run(f) } }
// CHECK: :[[@LINE-1]]:51: error[E0504]: a function that uses `IO` cannot go here
export func array() { run([: noisy :][1]) }
// CHECK: :[[@LINE-1]]:27: error[E0504]: a function that uses `IO` cannot go here
export func lambda_parameter() { var g = \f -> run(f)  g(noisy) }
// CHECK: :[[@LINE-1]]:52: error[E0504]: a function that uses `IO` cannot go here
export func passed_on() -> Maybe(Int) { run(Some(noisy)?) return None }
// CHECK: :[[@LINE-1]]:45: error[E0504]: a function that uses `IO` cannot go here
export func lambda_result() { var mk = \-> noisy  run(mk()) }
// CHECK: :[[@LINE-1]]:55: error[E0504]: a function that uses `IO` cannot go here
export func updated() { run((Box(\-> {}) with (v = noisy)).v) }
// CHECK: :[[@LINE-1]]:29: error[E0504]: a function that uses `IO` cannot go here
export func leak() uses IO -> Mutable.Array(func()) {
  var a = Mutable.make!(1, \-> {})
  Mutable.set!(a, 1, noisy)
  return a
  // CHECK: :[[@LINE-1]]:10: error[E0504]: a function that uses `IO` cannot go here
}
export func kept_for_another_call() uses Mutable.Memory -> func(func() uses IO) uses Mutable.Memory {
  var cell = Mutable.make!(1, \-> {})
  // CHECK: :[[@LINE-1]]:7: error[E0505]: `cell` would be given a function that uses `'r`, which belongs to a nested function
  func put(f : func() uses 'r) uses Mutable.Memory { Mutable.set!(cell, 1, f) }
  func get(_ : func() uses 'r) uses ('r, Mutable.Memory) { var f = Mutable.get!(cell, 1)  f!() }
  get!(\-> {})
  return put
}
// The outer function's variable is the same at every call of the nested one.
export func kept_within_a_call(first : func() uses 'r) uses ('r, Mutable.Memory) {
  var cell = Mutable.make!(1, first)
  func put(f : func() uses 'r, g : func() uses 's) uses ('s, Mutable.Memory) { Mutable.set!(cell, 1, f)  g!() }
  put!(first, first)
}

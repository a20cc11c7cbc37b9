// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Resources

export resource Log from IO
export resource Audit from Log
export type Task = Task(run : func())
export type Sink('t) = Sink(take : func('t))

func log() uses Log {}
func pure(n : Int) -> Int { return n }
func twice(f : func() uses 'r) uses 'r {
    f!()
    f!()
}

export func undeclared() { log!() }
// CHECK: :[[@LINE-1]]:28: error[E0501]: this call uses `Log`, which `undeclared` does not declare
// CHECK: hint: add `uses Log` after the parameters of `undeclared`
export func only_a_part() uses Audit { log!() }
// CHECK: :[[@LINE-1]]:40: error[E0501]: this call uses `Log`, which `only_a_part` does not declare
// CHECK: hint: add `uses Log` after the parameters of `only_a_part`
export func only_observes() observes IO { log!() }
// CHECK: :[[@LINE-1]]:43: error[E0501]: this call uses `Log`, which `only_observes` does not declare
// CHECK: hint: add `uses Log` after the parameters of `only_observes`
export func no_bang() uses IO { log() }
// CHECK: :[[@LINE-1]]:33: error[E0502]: this call uses `Log`, so it needs a `!`
// CHECK: hint: put `!` before its opening parenthesis
export func needless() -> Int { return pure!(1) }
// CHECK: :[[@LINE-1]]:40: warning[W0503]: this call has no effects, so it needs no `!`
export func stored() -> Task { return Task(log) }
// CHECK: :[[@LINE-1]]:44: error[E0504]: a function that uses `Log` cannot go here
export func in_a_list() -> List(func()) { return [\-> {}, log] }
// CHECK: :[[@LINE-1]]:50: error[E0504]: a function that uses `Log` cannot go here
export func in_a_lambda() -> func() { return \-> { log!() } }
// CHECK: :[[@LINE-1]]:46: error[E0504]: a function that uses `Log` cannot go here
export func through_generic() { twice!(log) }
// CHECK: :[[@LINE-1]]:33: error[E0501]: this call uses `Log`, which `through_generic` does not declare
// CHECK: hint: add `uses Log` after the parameters of `through_generic`
export func through_join(flag : Bool) {
    var f = if flag then log else \-> {}
    f!()
    // CHECK: :[[@LINE-1]]:5: error[E0501]: this call uses `Log`, which `through_join` does not declare
    // CHECK: hint: add `uses Log` after the parameters of `through_join`
}
export func captured(f : func() uses IO) uses IO {
    func _inner() { f!() }
    // CHECK: :[[@LINE-1]]:21: error[E0501]: this call uses `IO`, which `_inner` does not declare
    // CHECK: hint: add `uses IO` after the parameters of `_inner`
}
export func rigid(f : func() uses 'r) uses Log { f!() }
// CHECK: :[[@LINE-1]]:50: error[E0501]: this call uses `'r`, which `rigid` does not declare
// CHECK: hint: add `uses 'r` after the parameters of `rigid`
export func taken(sink : Sink(func())) -> Sink(func() uses IO) { return sink }
// CHECK: :[[@LINE-1]]:73: error[E0504]: a function that uses `IO` cannot go here
export const eager : Bool = setenv!("NAME", "value")
// CHECK: :[[@LINE-1]]:29: error[E0501]: this call uses `Environment`, which `eager` does not declare
// CHECK: hint: a constant can have no effects

// All of these are sound.
export func whole() uses IO { twice!(log) }
export func without_effects() { twice(\-> {}) }
export func given(fs : List(func())) -> List(func() uses IO) { return fs }
export func narrowed(sink : Sink(func() uses IO)) -> Sink(func()) { return sink }
export func any_is_within_io(f : func() uses 'r) uses IO { f!() }

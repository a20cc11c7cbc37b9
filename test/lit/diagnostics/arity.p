// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Arity

func add(a : Int, b : Int) -> Int { return a + b }
func both() -> (Int, Int) { return 1, 2 }
func nothing() {}

export func few() -> Int { return add(1) }
// CHECK: :[[@LINE-1]]:35: error[E0401]: `add` takes 2 arguments, but is given 1
export func through_value(f : func(Int) -> Int) -> Int { return f(1, 2) }
// CHECK: :[[@LINE-1]]:65: error[E0401]: this function takes 1 argument, but is given 2
export func nested(n : Int) -> Int {
    func plus(m : Int) -> Int { return n + m }
    return plus()
    // CHECK: :[[@LINE-1]]:12: error[E0401]: `plus` takes 1 argument, but is given 0
}
export func fields(m : Maybe(Int)) -> Int {
    return match (m) {
        Some(var a, _) -> a
        // CHECK: :[[@LINE-1]]:9: error[E0401]: `Some` takes 1 argument, but is given 2
        None -> 0
    }
}
export func dropped() { both() }
// CHECK: :[[@LINE-1]]:25: error[E0402]: `both` gives 2 values, but nothing takes a value here
// CHECK: hint: to ignore what it gives, write `_, _ = ` before the call
export func two_for_one() -> Int { return add(both(), 1) }
// CHECK: :[[@LINE-1]]:47: error[E0402]: `both` gives 2 values, but 1 is needed here
export func none_for_one() -> Int { return nothing() }
// CHECK: :[[@LINE-1]]:44: error[E0402]: `nothing` gives no value, but 1 is needed here
export func assigned() -> Int {
    var a, var b = 1
    // CHECK: :[[@LINE-1]]:5: error[E0402]: this gives 1 value, but 2 are needed here
    return a + b
}
export func returned() -> (Int, Int) { return 1 }
// CHECK: :[[@LINE-1]]:40: error[E0402]: this gives 1 value, but `returned` returns 2 values
export func returned_in_vain() { return 1 }
// CHECK: :[[@LINE-1]]:34: error[E0402]: this gives 1 value, but `returned_in_vain` returns no value
export func branch(flag : Bool) -> Int {
    var a, var b = if flag then 1, 2 else 3
    // CHECK: :[[@LINE-1]]:43: error[E0402]: this gives 1 value, but 2 are needed here
    return a + b
}
export func relayed(f : func(), g : func() -> Int) {
    _ = \flag -> if flag then f() else g()
    // CHECK: :[[@LINE-1]]:40: error[E0402]: this function gives 1 value, but nothing takes a value here
    // CHECK: hint: to ignore what it gives, write `_ = ` before the call
}
export func relayed_types(f : func() -> String, g : func() -> Int) {
    _ = \flag -> if flag then f() else g()
    // CHECK: :[[@LINE-1]]:40: error[E0403]: the result of this lambda should be `String`, but this is `Int`
    // CHECK: hint: `show(x)` or `$"{x}"` makes text of a number
}
export func tuple() -> (Int, Int) { return (1, 2) }
// CHECK: :[[@LINE-1]]:37: error[E0402]: this gives 1 value, but `tuple` returns 2 values
// CHECK: hint: a tuple is one value: drop its parentheses, or declare the result as `((A, B))`
export func too_many() -> Int {
    var a = 1, 2
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: error[E0402]: this gives 2 values, but 1 is needed here
    return a
}

// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Types

export type Point = Point(x : Int, y : Int)

func add(a : Int, b : Int) -> Int { return a + b }
func three() -> Int { return 3 }

export func argument() -> Int { return add(1, "two") }
// CHECK: :[[@LINE-1]]:47: error[E0403]: argument 2 of `add` should be `Int`, but this is `String`
export func result() -> String { return 42 }
// CHECK: :[[@LINE-1]]:41: error[E0403]: the result of `result` should be `String`, but this is `Int`
// CHECK: hint: `show(x)` or `$"{x}"` makes text of a number
export func condition(n : Int) -> Int { return if n then 1 else 2 }
// CHECK: :[[@LINE-1]]:51: error[E0403]: a condition should be `Bool`, but this is `Int`
export func branches(flag : Bool) -> Int {
    var value = if flag then 1 else "two"
    // CHECK: :[[@LINE-1]]:37: error[E0404]: the values that branches give `value` have different types: `Int` and `String`
    return value
}
export func variable(flag : Bool) -> Int {
    var value
    if (flag) {
        value = 1
    } else {
        value = "two"
        // CHECK: :[[@LINE-1]]:17: error[E0404]: the values that branches give `value` have different types: `Int` and `String`
    }
    return value
}
export func sides() -> Float { return 1.5 * 2 }
// CHECK: :[[@LINE-1]]:45: error[E0404]: the two sides of `*` have different types: `Float` and `Int`
// CHECK: hint: a Float literal has a point, as in `1.0`, and `Std.Float` converts either way
export func plus_text() -> String { return "ab" + "cd" }
// CHECK: :[[@LINE-1]]:44: error[E0403]: an operand of `+` should be `Int` or `Float`, but this is `String`
// CHECK: hint: `++` joins strings
export func join_number() -> String { return "n = " ++ 1 }
// CHECK: :[[@LINE-1]]:56: error[E0403]: an operand of `++` should be `String`, but this is `Int`
// CHECK: hint: `show(x)` or `$"{x}"` makes text of a number
export func items() -> List(Int) { return [1, 2, "three", "four"] }
// CHECK: :[[@LINE-1]]:50: error[E0404]: these items have different types: `Int` and `String`
export func rest() -> List(Int) { return [1 | 2] }
// CHECK: :[[@LINE-1]]:47: error[E0403]: the rest of the list should be `List(Int)`, but this is `Int`
export func uncalled() -> Int { return add(three, 1) }
// CHECK: :[[@LINE-1]]:44: error[E0403]: argument 1 of `add` should be `Int`, but this is `func() -> Int`
// CHECK: hint: this is a function: call it to get its result
export func maybe(m : Maybe(Int)) -> Int { return add(m, 1) }
// CHECK: :[[@LINE-1]]:55: error[E0403]: argument 1 of `add` should be `Int`, but this is `Maybe(Int)`
// CHECK: hint: it may have no value: `match` on it, or pass that case on with `?`
export func bare() -> Maybe(Int) { return 1 }
// CHECK: :[[@LINE-1]]:43: error[E0403]: the result of `bare` should be `Maybe(Int)`, but this is `Int`
// CHECK: hint: wrap it in `Some(…)`
export func generic(value : 't) -> Int { return value }
// CHECK: :[[@LINE-1]]:49: error[E0403]: the result of `generic` should be `Int`, but this is `'t`
// CHECK: hint: `'t` stands for whatever type the caller chooses
export func call_number(n : Int) -> Int { return n(1) }
// CHECK: :[[@LINE-1]]:50: error[E0406]: this is `Int`, which is not a function
export func field(n : Int) -> Int { return n.x }
// CHECK: :[[@LINE-1]]:46: error[E0407]: `Int` has no field named `x`
export func update(p : Point) -> Point { return p with (x = "one") }
// CHECK: :[[@LINE-1]]:61: error[E0403]: the field `x` should be `Int`, but this is `String`
export func index(xs : List(Int)) -> Int { return xs[1] }
// CHECK: :[[@LINE-1]]:51: error[E0403]: what is indexed should be `Array(_)`, but this is `List(Int)`
export func pattern(n : Int) -> Int {
    return match (n) {
        Some(var m) -> m
        // CHECK: :[[@LINE-1]]:9: error[E0405]: this pattern is for `Maybe(_)`, but the value is `Int`
        "text" -> 1
        // CHECK: :[[@LINE-1]]:9: error[E0405]: this pattern is for `String`, but the value is `Int`
        _ -> 0
    }
}
export func overloaded_pattern(m : Maybe(Int)) -> Int {
    return match (m) {
        Ok(var n) -> n
        // CHECK: :[[@LINE-1]]:9: error[E0405]: this pattern is for `Result(_, _)` or `IOResult(_)`, but the value is `Maybe(Int)`
        _ -> 0
    }
}
export func overloaded() -> Int { return Ok(1) }
// CHECK: :[[@LINE-1]]:42: error[E0403]: going by its use, the value should be `Int`, but this is `Result(_, _)` or `IOResult(_)`
export func lambda() -> func(Int) -> Int { return \n -> n ++ "!" }
// CHECK: :[[@LINE-1]]:57: error[E0403]: an operand of `++` should be `String`, but this is `Int`
// CHECK: hint: `show(x)` or `$"{x}"` makes text of a number
export func infinite() {
    var xs = []
    _ = [xs | xs]
    // CHECK: :[[@LINE-1]]:15: error[E0408]: the type of this would have to contain itself
}
export func escapes() {
    var xs = []
    // CHECK: :[[@LINE-1]]:9: error[E0409]: this would be `List('t)`, whose type variable belongs to a nested function
    func push(item : 't) { _ = [item | xs] }
    push(1)
}
export func tries_number(n : Int) -> Maybe(Int) { return Some(n?) }
// CHECK: :[[@LINE-1]]:63: error[E0403]: what `?` tests should be `Maybe(_)` or `Result(_, _)`, but this is `Int`
export func cannot_pass_on(m : Maybe(Int)) -> Int { return m? }
// CHECK: :[[@LINE-1]]:60: error[E0411]: `?` would return `Maybe(_)` here, but `cannot_pass_on` returns `Int`
export func other_failure(r : Result(Int, String)) -> Result(Int, Int) { return Ok(r?) }
// CHECK: :[[@LINE-1]]:84: error[E0411]: `?` would return `Result(Int, String)` here, but `other_failure` returns `Result(Int, Int)`
func change(n : Int, f : func(Int) -> Int) -> Int { return f(n) }
export func in_an_argument() -> Int { return change(1, \n -> string_equals(n, "one")) }
// CHECK: :[[@LINE-1]]:62: error[E0403]: the result of this lambda should be `Int`, but this is `Bool`
// CHECK: :[[@LINE-2]]:76: error[E0403]: argument 1 of `string_equals` should be `String`, but this is `Int`
// CHECK: hint: `show(x)` or `$"{x}"` makes text of a number
export func remainder() { _ = 1.5 % 1.0 }
// CHECK: :[[@LINE-1]]:31: error[E0403]: an operand of `%` should be `Int`, but this is `Float`
// CHECK: hint: `remainder` in `Std.Float` divides Floats
func apply(value : 'a, f : func('a) -> 'a) -> 'a { return f(value) }
export func swapped() -> String { return show(apply(\n -> n, 1)) }
// CHECK: :[[@LINE-1]]:62: error[E0403]: argument 2 of `apply` should be `func(func(_) -> _) -> func(_) -> _`, but this is `Int`
export func loose(text : String) -> Bool { return text == "ab" ++ "cd" }
// CHECK: :[[@LINE-1]]:51: error[E0403]: an operand of `++` should be `String`, but this is `Bool`
// CHECK: hint: `++` binds more loosely than a comparison, so put it in parentheses
export type Name = String
export func false_alias(name : Name) -> String { return name }
// CHECK: :[[@LINE-1]]:57: error[E0403]: the result of `false_alias` should be `String`, but this is `Name`
// CHECK: hint: `type A = B` declares a constructor named `B`; for a second name, write `type alias A = B`
export func after_dying(flag : Bool) -> Int {
    var value
    if (flag) { die("no value") } else { value = "text" }
    return value
    // CHECK: :[[@LINE-1]]:12: error[E0403]: the result of `after_dying` should be `Int`, but this is `String`
}

// A type that agrees with a part of itself, thanks to an earlier fault, is no further fault.
export func within_itself(wrong : Missing, flag : Bool) {
    // CHECK: :[[@LINE-1]]:35: error[E0201]
    var pair = (wrong, wrong)
    _ = if flag then (pair, pair) else pair
}

export type Suit = Clubs | Hearts | Spades
export func other_constructors(suit : Suit) uses IO {
    var line = readline!()
    match (line) { Some(_) -> {} _ -> {} }
    // CHECK: :[[@LINE-1]]:20: error[E0405]: this pattern is for `Maybe(_)`, but the value is `IOResult(String)`
    // CHECK: hint: the constructors of `IOResult(String)` are `Ok` and `EOF`
    match (suit) { True -> {} _ -> {} }
    // CHECK: :[[@LINE-1]]:20: error[E0405]
    // CHECK: hint: the constructors of `Suit` are `Clubs`, `Hearts` and `Spades`
}

// RUN: run-both %s | FileCheck %s --match-full-lines
// Arms are tried in order, whichever tests the decision tree shares among them.
module Patterns

type Expr = Number(value : Int) | Add(left : Expr, right : Expr) | Mul(left : Expr, right : Expr)

func simplify(expr : Expr) -> Expr {
    return match (expr) {
        Add(Number(0), var e) | Add(var e, Number(0)) | Mul(Number(1), var e) -> simplify(e)
        Mul(Number(0) as var zero, _) | Mul(_, Number(0) as var zero) -> zero
        Add(Number(var a), Number(var b)) if a + b < 100 -> Number(a + b)
        _ -> expr
    }
}

// A guard that fails goes on to the next arm, and not to the arm's next alternative.
func positive(pair : (Int, Int), flag : Bool) -> String {
    return match (pair, flag) {
        ((var n, 0), _) | ((0, var n), _) | ((_, var n), True) if n > 0 -> $"first {n}"
        ((_, 0), _) -> "second"
        (_, True) -> "third"
        ((var a, var b), False) if a == b -> "fourth"
        _ -> "last"
    }
}

func kind(character : CodePoint) -> String {
    return match (character) {
        "a" | "e" | "é" -> "vowel"
        "\n" -> "newline"
        _ -> "other"
    }
}

func word(text : String) -> Int {
    return match (text) {
        "" -> 0
        "a" -> 1
        "ab" -> 2
        _ -> -1
    }
}

func shape(list : List(List(Int))) -> String {
    return match (list) {
        [] | [[]] -> "empty"
        [[-1], [var x | _]] -> $"pair {x}"
        [[_, _] as var first | var rest] -> $"{first} then {rest}"
        [_ | _] -> "other"
    }
}

func outer(value : Maybe(Int)) -> Int {
    var result
    match (value) {
        Some(result) -> {}
        None -> { result = -1 }
    }
    return result
}

// A later alternative may name the first one's variables without `var`.
func again(pair : (Int, Int)) -> Int {
    (var a, 0) | (_, a) = pair
    return match (pair) {
        (0, var b) | (b, _) -> a * 10 + b
    }
}

func noisy(n : Int) uses IO -> Bool {
    print!($"guard {n}\n")
    return n > 1
}

entrypoint
func main() uses IO -> Int {
    print!($"{simplify(Add(Mul(Number(1), Number(5)), Number(0)))}\n")
    print!($"{simplify(Mul(Number(7), Number(0)))} {simplify(Add(Number(1), Number(2)))}\n")
    print!($"{simplify(Add(Number(99), Number(2)))}\n")
    print!($"{positive((3, 0), False)}, {positive((0, 4), False)}, {positive((1, 5), True)}\n")
    print!($"{positive((-3, 0), True)}, {positive((0, -4), True)}, {positive((0, -4), False)}\n")
    print!($"{positive((2, 2), False)}\n")
    print!($"{kind("é")} {kind("\n")} {kind("z")} {word("")} {word("a")} {word("ab")} {word("b")}\n")
    print!($"{shape([[]])}, {shape([[-1], [8, 9]])}, {shape([[1, 2], [3]])}, {shape([[1]])}\n")
    print!($"{outer(Some(4))} {outer(None)} {again((1, 0))} {again((2, 3))}\n")
    (var a, (_, var b)) = (1, (2, 3))
    match (a + b) {
        _ if noisy!(1) -> {}
        4 if noisy!(2) -> { print!("taken\n") }
        _ -> {}
    }
    return 0
}

// CHECK:      Number(5)
// CHECK-NEXT: Number(0) Number(3)
// CHECK-NEXT: Add(Number(99), Number(2))
// CHECK-NEXT: first 3, first 4, first 5
// CHECK-NEXT: second, third, last
// CHECK-NEXT: fourth
// CHECK-NEXT: vowel newline other 0 1 2 -1
// CHECK-NEXT: empty, pair 8, [1, 2] then {{\[\[}}3]], other
// CHECK-NEXT: 4 -1 11 32
// CHECK-NEXT: guard 1
// CHECK-NEXT: guard 2
// CHECK-NEXT: taken

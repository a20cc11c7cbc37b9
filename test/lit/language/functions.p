// RUN: run-both %s | FileCheck %s --match-full-lines
// Nested functions, lambdas and constructors as values.
module Functions

type Pair('a, 'b) = Pair(first : 'a, second : 'b)

func map(list : List('a), f : func('a) uses 'r -> 'b) uses 'r -> List('b) {
    match (list) {
        [] -> { return [] }
        [var x | var xs] -> {
            var y = f!(x)
            return [y | map!(xs, f)]
        }
    }
}

func compose(f : func('b) uses 'r -> 'c, g : func('a) uses 's -> 'b) -> func('a) uses ('r, 's) -> 'c {
    return \x -> {
        var y = g!(x)
        return f!(y)
    }
}

func parity(n : Int, even : String, odd : String) -> String {
    func is_even(m : Int) -> String { return if m == 0 then even else is_odd(m - 1) }
    func is_odd(m : Int) -> String { return if m == 0 then odd else is_even(m - 1) }
    return is_even(n)
}

func tagged(tag : 't) -> (Pair('t, Int), Pair('t, String)) {
    func with_tag(value : 'u) -> Pair('t, 'u) { return Pair(tag, value) }
    return with_tag(1), with_tag("one")
}

func echo(n : Int) uses IO -> Int {
    print!($"echo {n}\n")
    return n
}

func divide(a : Int, b : Int) -> (Int, Int) { return a / b, a % b }

const double : func(Int) -> Int = \n -> 2 * n

entrypoint
func main() uses IO -> Int {
    print!($"{parity(1000001, "even", "odd")}\n")
    var number, var text = tagged(1.5)
    print!($"{number} {text}\n")
    print!($"{map([1, 2], Some)} {map([Pair(1, 2.0)], \p -> p.second / 4.0)}\n")
    var echoed = map!([1, 2], compose(\n -> n + 10, echo))
    print!($"{echoed} {compose(show, double)(21)}\n")
    var adder = \a -> \b -> \c -> a + b + c
    var split = \n -> divide(n, 10)
    var tens, var units = split(adder(40)(1)(1))
    print!($"{tens} {units} {map([(1, "a"), (2, "b")], \(var n, var s) -> $"{s}{n}")}\n")
    var say = \message -> print!(message ++ "\n")
    say!("done")
    return 0
}

// CHECK:      odd
// CHECK-NEXT: Pair(1.5, 1) Pair(1.5, "one")
// CHECK-NEXT: [Some(1), Some(2)] [0.5]
// CHECK-NEXT: echo 1
// CHECK-NEXT: echo 2
// CHECK-NEXT: [11, 12] 42
// CHECK-NEXT: 4 2 ["a1", "b2"]
// CHECK-NEXT: done

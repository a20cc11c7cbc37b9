// RUN: run-both %s | FileCheck %s --match-full-lines
// Constructors, fields, operators and one-character literals are chosen by type, wherever the
// type comes from.
module Overloads

type Light = Red | Green
type Wine = Red | White
type Box = Item(size : Int)
type Bag = Item(size : String)

func stop(light : Light) -> Bool { return light == Red }
func pour(wine : Wine) -> String { return show(wine) }
func box(item : Box) -> Int { return item.size }
func bag(item : Bag) -> String { return item.size }
func apply(f : func('a) -> 'b, value : 'a) -> 'b { return f(value) }
func length(list : List('t)) -> Int {
    return match (list) {
        [] -> 0
        [_ | var rest] -> 1 + length(rest)
    }
}

entrypoint
func main() uses IO -> Int {
    var light = Red
    var wines = [Red, White]
    print!($"{stop(light)} {pour(Red)} {wines}\n")
    print!($"{box(Item(1))} {bag(Item("a"))} {bag(apply(Item, "bc"))} {Item(2).size + 1}\n")
    print!($"{apply(\item -> item.size, Item("late"))} {apply(\x -> x * x, 1.5)}\n")
    var letter = "x"
    var text = "y"
    print!($"{codepoint_to_number(letter)} {text ++ text} {"a" < "b"} {length([])}\n")
    match (Ok(1)) {
        Ok(var n) -> { print!($"{n}\n") }
        EOF -> {}
    }
    return 0
}

// CHECK:      True Red [Red, White]
// CHECK-NEXT: 1 a bc 3
// CHECK-NEXT: late 2.25
// CHECK-NEXT: 120 yy True 0
// CHECK-NEXT: 1

// RUN: run-both %s | FileCheck %s --match-full-lines
module Operations

type Colour = Red | Green | Blue
type Unit = Unit
type Shape = Dot | Circle(radius : Float) | Label(text : String, colour : Colour)
type Tree('t) = Leaf | Node(left : Tree('t), item : 't, right : Tree('t))
type Wide = Wide(a : Int, b : Int, c : Int, d : Int, e : CodePoint)
// Each level holds pairs of the one before, so no number of copies would serve.
type Nest('t) = End | More(here : 't, deeper : Nest(('t, 't)))

func line(value : 't) uses IO { print!($"{show(value)}\n") }

func contains(list : List('t), wanted : 't) -> Bool {
    return match (list) {
        [] -> False
        [var item | var rest] -> item == wanted or contains(rest, wanted)
    }
}

func nest(item : 't, depth : Int) -> Nest('t) {
    return if depth == 0 then End else More(item, nest((item, item), depth - 1))
}

func shower(prefix : 'a) -> func('b) -> String {
    return \value -> show(prefix) ++ show(value)
}

func chain(length : Int, rest : Tree(Int)) -> Tree(Int) {
    return if length == 0 then rest else chain(length - 1, Node(Leaf, length, rest))
}

func apply(f : func('t, 't) -> Int, a : 't, b : 't) -> Int { return f(a, b) }

entrypoint func main() uses IO -> Int {
    // CHECK: [Dot, Circle(1.5), Label("a\"b", Blue)]
    line!([Dot, Circle(1.5), Label("a\"b", Blue)])
    // CHECK-NEXT: (Unit, Some(Wide(1, 2, 3, 4, "e")), [: (1, Red) :])
    line!((Unit, Some(Wide(1, 2, 3, 4, "e")), [: (1, Red) :]))
    // CHECK-NEXT: More(1, More((1, 1), More(((1, 1), (1, 1)), End)))
    line!(nest(1, 3))
    // CHECK-NEXT: [True, False, True]
    line!([nest("x", 9) == nest("x", 9), nest(1, 9) == nest(1, 8), nest(1, 7) < nest(2, 7)])
    // CHECK-NEXT: [-1, 1, 0, -1, 1, 0]
    line!([compare(Red, Blue), compare(Circle(0.0), Dot), compare(Unit, Unit),
        compare(Label("a", Blue), Label("b", Red)), apply(compare, Some(1), None),
        apply(compare, (1.0, "a"), (1.0, "a"))])
    // CHECK-NEXT: [True, False]
    line!([contains([[Dot], []], []), contains([Node(Leaf, Red, Leaf)], Node(Leaf, Green, Leaf))])
    // CHECK-NEXT: [True, False, True]
    line!([hash(nest(2, 6)) == hash(nest(2, 6)), hash((1, 2)) == hash((2, 1)),
        hash(Circle(0.0)) == hash(Circle(-0.0))])
    // CHECK-NEXT: Green[1]
    print!(shower(Green)([1]) ++ "\n")
    // CHECK-NEXT: (True, 0)
    line!((chain(1000000, Leaf) == chain(1000000, Leaf), compare([], [])))
    return 0
}

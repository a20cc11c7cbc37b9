// Closures as control: a state monad that labels trees, and a search with continuations.
// The size is the number of rounds.
module Monad

import Std.IO as IO
import Std.String as String

type Tree = Leaf(label : Int) | Fork(left : Tree, right : Tree)

// A computation that gives a value, and reads and changes a counter.
type State('t) = State(run : func(Int) -> (('t, Int)))

func pure(value : 't) -> State('t) { return State(\counter -> (value, counter)) }

func bind(first : State('a), next : func('a) -> State('b)) -> State('b) {
    return State(\counter -> {
        State(var run) = first
        (var value, var later) = run(counter)
        State(var rest) = next(value)
        return rest(later)
    })
}

func fresh() -> State(Int) { return State(\counter -> (counter, counter + 1)) }

func relabel(tree : Tree) -> State(Tree) {
    return match (tree) {
        Leaf(var old) -> bind(fresh(), \label -> pure(Leaf(label + old % 7)))
        Fork(var a, var b) -> bind(relabel(a), \l -> bind(relabel(b), \r -> pure(Fork(l, r))))
    }
}

func grow(depth : Int) -> Tree {
    return if depth < 2 then Leaf(depth) else Fork(grow(depth - 1), grow(depth - 2))
}

// Offers each label in turn to `accept`, which may ask for the next.
func search(tree : Tree, accept : func(Int, func() -> Int) -> Int, fail : func() -> Int) -> Int {
    match (tree) {
        Leaf(var label) -> { return accept(label, fail) }
        Fork(var a, var b) -> {
            func try_right() -> Int { return search(b, accept, fail) }
            return search(a, accept, try_right)
        }
    }
}

func none() -> Int { return -1 }

entrypoint
func main() uses IO -> Int {
    var size = read_size!()
    for [var round <- 1..size] {
        accumulator before after initial grow(18)
        State(var run) = relabel(before)
        (var labelled, var count) = run(round)
        after = labelled
        var found = search(after, \label, more -> if label >= count - 9 then label else more(), none)
        output total = sum of found
    }
    IO.print_line!($"total: {total}")
    return 0
}

func read_size() uses IO -> Int {
    return match (String.to_int(String.trim(IO.read_input!()))) {
        Some(var size) -> size
        None -> 0
    }
}

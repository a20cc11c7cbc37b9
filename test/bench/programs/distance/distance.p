// Dynamic programming over arrays that are updated in place: an edit distance and a knapsack.
// The size is the length of the two sequences.
module Distance

import Std.IO as IO
import Std.Int as Int
import Std.Mutable as Mutable
import Std.String as String

func sequence(length : Int, start : Int, limit : Int) -> Array(Int) {
    for [_ <- 1..length] {
        accumulator seed next initial start
        next = seed * 48271 % 2147483647
        output items = array of 1 + next % limit
    }
    return items
}

func edit_distance(a : Array(Int), b : Array(Int), length : Int) uses Mutable.Memory -> Int {
    var row = Mutable.make!(length + 1, 0)
    for [var j <- 0..length] { Mutable.set!(row, j + 1, j) }
    for [var i <- 1..length] {
        Mutable.set!(row, 1, i)
        for [var j <- 1..length] {
            accumulator diagonal above initial i - 1
            above = Mutable.get!(row, j + 1)
            var before = Mutable.get!(row, j)
            var replaced = diagonal + (if a[i] == b[j] then 0 else 1)
            Mutable.set!(row, j + 1, Int.min(replaced, Int.min(above, before) + 1))
        }
    }
    return Mutable.get!(row, length + 1)
}

func knapsack(weights : Array(Int), values : Array(Int), room : Int) uses Mutable.Memory -> Int {
    var best = Mutable.make!(room + 1, 0)
    for [var weight <- weights, var worth <- values] {
        for [var spare <- 0..room - weight] {
            var at = room + 1 - spare
            var without = Mutable.get!(best, at)
            var rest = Mutable.get!(best, at - weight)
            Mutable.set!(best, at, Int.max(without, rest + worth))
        }
    }
    return Mutable.get!(best, room + 1)
}

entrypoint
func main() uses IO -> Int {
    var size = read_size!()
    var distance = edit_distance!(sequence(size, 1, 4), sequence(size, 2, 4), size)
    IO.print_line!($"distance: {distance}")
    var best = knapsack!(sequence(size, 3, 100), sequence(size, 4, 1000), size)
    IO.print_line!($"knapsack: {best}")
    return 0
}

func read_size() uses IO -> Int {
    return match (String.to_int(String.trim(IO.read_input!()))) {
        Some(var size) -> size
        None -> 0
    }
}

// Decides random 3-SAT formulas by unit propagation and splitting, with the standard lists.
// The size is the number of formulas.
module Solver

import Std.IO as IO
import Std.List as List
import Std.String as String

func assume(literal : Int, clauses : List(List(Int))) -> List(List(Int)) {
    var open = List.filter(clauses, \clause -> not List.any(clause, \other -> other == literal))
    return List.map(open, \clause -> List.filter(clause, \other -> other != -literal))
}

func shortest(clauses : List(List(Int)), first : List(Int)) -> List(Int) {
    return List.fold(clauses, first,
        \best, clause -> if List.length(clause) < List.length(best) then clause else best)
}

func is_satisfiable(clauses : List(List(Int))) -> Bool {
    return match (clauses) {
        [] -> True
        [var first | var rest] -> match (shortest(rest, first)) {
            [] -> False
            [var only] -> is_satisfiable(assume(only, clauses))
            [var literal | _] ->
                is_satisfiable(assume(literal, clauses)) or is_satisfiable(assume(-literal, clauses))
        }
    }
}

func next_random(seed : Int) -> Int { return seed * 48271 % 2147483647 }

func literal_from(seed : Int) -> Int {
    return if seed / 64 % 2 == 0 then 1 + seed % 50 else -1 - seed % 50
}

func formula(clauses : Int, seed : Int) -> List(List(Int)) {
    if (clauses == 0) { return [] }
    var a = next_random(seed)
    var b = next_random(a)
    var c = next_random(b)
    return [[literal_from(a), literal_from(b), literal_from(c)] | formula(clauses - 1, c)]
}

entrypoint
func main() uses IO -> Int {
    var size = read_size!()
    for [var seed <- 1..size] {
        output count = sum of 1 where is_satisfiable(formula(215, seed))
    }
    IO.print_line!($"satisfiable: {count}")
    return 0
}

func read_size() uses IO -> Int {
    return match (String.to_int(String.trim(IO.read_input!()))) {
        Some(var size) -> size
        None -> 0
    }
}

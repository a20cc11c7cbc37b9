// RUN: run-both %s | FileCheck %s
// Each way in which an old object comes to refer to a young one.
module Generations

import Std.List as List
import Std.Mutable as Mutable
import Std.String as String

// It is too large for the nursery.
func through_array() uses IO -> Int {
    var size = 300000
    var array = Mutable.make!(size, "")
    for [var index <- 1..size] {
        Mutable.set!(array, index, int_to_string(index))
    }
    Mutable.copy!(array, 2, array, 1, size - 1)
    Mutable.set!(array, 1, int_to_string(size))
    for [_ <- 1..1000] {
        Mutable.swap!(array, 1, 2)
    }
    var items = Mutable.to_array!(array)
    for [var item <- items] {
        output digits = sum of String.length(item)
    }
    return digits
}

// The optimiser makes each cell before its tail.
func through_hole(n : Int) -> List(String) {
    return if n == 0 then [] else [int_to_string(n) | through_hole(n - 1)]
}

// A rope is flattened into the old space, and then grows again.
func through_rope(text : String, n : Int) -> String {
    var longer = if n % 2 == 0 then text ++ "é" else "a" ++ text
    return if n == 0 then text
        else if n % 1000 == 0 and String.length(longer) == 0 then "empty"
        else through_rope(longer, n - 1)
}

const table : List(String) = through_hole(1000)

entrypoint
func main() uses IO -> Int {
    // CHECK: 1000
    print!($"{List.length(table)}\n")
    // CHECK-NEXT: 1688895
    var digits = through_array!()
    print!($"{digits}\n")
    // CHECK-NEXT: 1088895
    print!($"{List.sum(List.map(through_hole(200000), String.length))}\n")
    // CHECK-NEXT: True True
    var rope = through_rope("", 20000)
    print!($"{rope == (String.repeat("a", 10000) ++ String.repeat("é", 10000))} ")
    print!($"{table == through_hole(1000)}\n")
    return 0
}

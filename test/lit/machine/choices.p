// RUN: run-both %s | FileCheck %s
// Each way of choosing: tests in turn, a table, a search, and comparisons with constants.
module Choices

import Std.List as List

func dense(n : Int) -> Int {
    return match (n) {
        -1 -> 1
        0 -> 2
        2 -> 3
        3 -> 4
        _ -> 0
    }
}

func sparse(n : Int) -> Int {
    return match (n) {
        -9223372036854775807 -> 1
        -1 -> 2
        3 -> 3
        1000 -> 4
        1001 -> 5
        9223372036854775807 -> 6
        _ -> 0
    }
}

func order(n : Int) -> List(Bool) {
    func chosen(holds : Bool) -> Bool { return if holds then True else False }
    return [chosen(3 < n), chosen(3 <= n), chosen(n < 3), chosen(n <= 3),
        chosen(9223372036854775807 < n), chosen(n > 9223372036854775807)]
}

// No comparison with NaN holds, so none is the opposite of another.
func float_order(x : Float) -> String {
    return if x < 1.0 then "less" else if x >= 1.0 then "not less" else "neither"
}

entrypoint
func main() uses IO -> Int {
    var most = 9223372036854775807
    var numbers = [most + 1, -most, -2, -1, 0, 1, 2, 3, 4, 1000, 1001, most]
    // CHECK: [0, 0, 0, 1, 2, 0, 3, 4, 0, 0, 0, 0]
    print!(show(List.map(numbers, dense)) ++ "\n")
    // CHECK: [0, 1, 0, 2, 0, 0, 0, 3, 0, 4, 5, 6]
    print!(show(List.map(numbers, sparse)) ++ "\n")
    // CHECK: [False, True, False, True, False, False], [True, True, False, False, False, False]
    print!(show(List.map([3, most], order)) ++ "\n")
    // CHECK: ["less", "not less", "neither"]
    print!(show(List.map([0.5, 1.0, 0.0 / 0.0], float_order)) ++ "\n")
    return 0
}

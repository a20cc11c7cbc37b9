// RUN: run-both %s | FileCheck %s --match-full-lines
// RUN: plasma build %s --target aarch64-linux-gnu -o %t --build-dir %t.build
// RUN: qemu-aarch64 -L /usr/aarch64-linux-gnu %t | FileCheck %s --match-full-lines
// With more arguments than registers, a quick way out that needs no frame leaves the stack whole.
module WideCalls
import Std.List as List

func wide(a : Int, b : Int, c : Int, d : Int, e : Int, f : Int, g : Int, h : Int, i : Int, j : Int,
          k : String) -> String {
    if (a <= 0) { return k }
    return wide(a - 1, c, d, e, f, g, h, i, j, b, k) ++ show(j)
}

func pair(a : Int, b : Int, c : Int, d : Int, e : Int, f : Int, g : Int, h : Int, i : Int, j : Int)
        -> (Int, Int) {
    if (a <= 0) { return b, c }
    var x, var y = pair(a - 1, c, d, e, f, g, h, i, j, b)
    return y + j, x * b
}

func lazy(a : Int, b : Int, _c : Int, _d : Int, _e : Int, _f : Int, _g : Int, _h : Int, _i : Int,
          _j : Int, _k : Int) -> Int {
    return if a == 0 then b else List.length(List.range(1, a)) + b
}

func narrow(n : Int, go : func(Int) -> String, far : Wide) -> String {
    if (n == 0) { return go(n) }
    return far(n, n + 1, 3, 4, 5, 6, 7, 8, 9, n * 2, go(n))
}
type alias Wide = func(Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, String) -> String

entrypoint
func main(words : List(String)) uses IO -> Int {
    var one = List.length(words) + 1
    for [var n <- 0..2] {
        var text = [: narrow :][one](n, [: int_to_string :][one], [: wide :][one])
        var x, var y = pair(n * one, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9)
        var z = [: lazy :][one](n, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        print!($"{text} {[: wide :][one](0, 1, 2, 3, 4, 5, 6, 7, 8, 9, "k")} {x} {y} {z}\n")
    }
    return 0
}

// CHECK:      0 k 1 2 7
// CHECK-NEXT: 12 k 14 6 8
// CHECK-NEXT: 234 k 31 27 9

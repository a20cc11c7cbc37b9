// Simulates events with a persistent leftist heap: each one that is taken schedules another.
// The size is the number of events.
module Heap

import Std.IO as IO
import Std.String as String

type Heap('t) = Empty | Node(rank : Int, time : Int, item : 't, left : Heap('t), right : Heap('t))

func rank_of(heap : Heap('t)) -> Int {
    return match (heap) {
        Empty -> 0
        Node(var rank, _, _, _, _) -> rank
    }
}

func node(time : Int, item : 't, a : Heap('t), b : Heap('t)) -> Heap('t) {
    return if rank_of(a) >= rank_of(b) then Node(rank_of(b) + 1, time, item, a, b)
        else Node(rank_of(a) + 1, time, item, b, a)
}

func merge(a : Heap('t), b : Heap('t)) -> Heap('t) {
    return match (a) {
        Empty -> b
        Node(_, var s, var x, var al, var ar) -> match (b) {
            Empty -> a
            Node(_, var t, var y, var bl, var br) ->
                if s <= t then node(s, x, al, merge(ar, b)) else node(t, y, bl, merge(a, br))
        }
    }
}

func insert(heap : Heap('t), time : Int, item : 't) -> Heap('t) {
    return merge(Node(1, time, item, Empty, Empty), heap)
}

func next_random(seed : Int) -> Int { return seed * 48271 % 2147483647 }

func fill(count : Int, seed : Int, heap : Heap(Int)) -> Heap(Int) {
    if (count == 0) { return heap }
    return fill(count - 1, next_random(seed), insert(heap, seed % 100000, seed))
}

func simulate(count : Int, heap : Heap(Int), sum : Int) -> Int {
    match (heap) {
        Node(_, var time, var seed, var left, var right) if count > 0 -> {
            var rest = insert(merge(left, right), time + seed % 100000, next_random(seed + 1))
            return simulate(count - 1, rest, (sum * 31 + time) % 1000000007)
        }
        _ -> { return sum }
    }
}

entrypoint
func main() uses IO -> Int {
    var size = read_size!()
    IO.print_line!($"checksum: {simulate(size, fill(10000, 42, Empty), 0)}")
    return 0
}

func read_size() uses IO -> Int {
    return match (String.to_int(String.trim(IO.read_input!()))) {
        Some(var size) -> size
        None -> 0
    }
}

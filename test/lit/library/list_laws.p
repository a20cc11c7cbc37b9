// RUN: run-both %s -I %S/Inputs --warnings-as-errors
module ListLaws

import Draw
import Std.List as List
import Std.Test as Test

func is_even(n : Int) -> Bool { return n % 2 == 0 }

func insertion_sort(items : List('t), key : func('t) -> Int) -> List('t) {
    func insert(sorted : List('t), item : 't) -> List('t) {
        return match (sorted) {
            [var head | var rest] if key(head) <= key(item) -> [head | insert(rest, item)]
            _ -> [item | sorted]
        }
    }
    return List.fold(items, [], insert)
}

func examples() {
    Test.equal(List.range(2, 4), [2, 3, 4])
    Test.equal(List.range(4, 2), [])
    Test.equal(List.length(List.range(9223372036854775806, 9223372036854775807)), 2)
    Test.equal(List.repeat("a", 2), ["a", "a"])
    Test.equal(List.fold([1, 2, 3], 0, \digits, n -> digits * 10 + n), 123)
    Test.equal(List.map([0, 1, 3, 4], \n -> List.get([5, 6, 7], n)), [None, Some(5), Some(7), None])
    Test.equal(List.zip([1, 2, 3], [True, False]), [(1, True), (2, False)])
    Test.equal(List.concat([[1], [], [2, 3], []]), [1, 2, 3])
    Test.equal(List.try_map([2, 3, 5], \n -> if is_even(n) then Ok(n) else Error(n)), Error(3))
    Test.equal(List.try_map([2, 4], \n -> if is_even(n) then Ok(-n) else Error(n)), Ok([-2, -4]))
}

func agrees_with_loops() {
    Test.for_all(200, Draw.ints, \items -> {
        for [var n <- items] {
            output length = sum of 1
            output total = sum of n
            output doubled = list of 2 * n
            output evens = list of n where is_even(n)
            output odds = list of n where not is_even(n)
            output twice = concat_list of [n, n]
        }
        var passed, var failed = List.partition(items, is_even)
        return List.length(items) == length
            and List.sum(items) == total
            and List.map(items, \n -> 2 * n) == doubled
            and List.filter(items, is_even) == evens
            and List.filter_map(items, \n -> if is_even(n) then None else Some(n)) == odds
            and (passed, failed) == (evens, odds)
            and List.concat_map(items, \n -> [n, n]) == twice
            and List.count(items, is_even) == List.length(evens)
            and List.find(items, is_even) == List.first(evens)
            and List.any(items, is_even) == (evens != [])
            and List.all(items, is_even) == List.is_empty(odds)
    })
}

func parts_make_the_whole() {
    Test.for_all(200, Draw.pair(Draw.ints, Draw.small), \(var items, var n) -> {
        var front = List.take_while(items, \item -> item != n)
        var back = List.drop_while(items, \item -> item != n)
        var lefts, var rights = List.unzip(List.zip(items, List.reverse(items)))
        return List.append(List.take(items, n), List.drop(items, n)) == items
            and (n < 0 or n > List.length(items) or List.length(List.take(items, n)) == n)
            and List.append(front, back) == items
            and not List.contains(front, n)
            and List.first(back) == (if List.contains(items, n) then Some(n) else None)
            and lefts == items
            and List.reverse(rights) == items
            and List.last(items) == List.first(rights)
    })
}

func sorting_is_stable() {
    Test.for_all(200, Draw.ints, \items -> {
        var sorted = insertion_sort(items, \n -> n)
        return List.sort(items) == sorted
            and List.sort_by(items, \n -> n / 8) == insertion_sort(items, \n -> n / 8)
            and List.sort_with(items, \a, b -> b - a) == List.reverse(sorted)
            and List.min(items) == List.first(sorted)
            and List.max(items) == List.last(sorted)
    })
}

func long_lists() {
    var long = List.range(1, 1000000)
    var changed = List.filter(List.map(List.append(long, long), \n -> n + 1), is_even)
    Test.equal(List.length(List.concat_map(changed, \n -> [n])), 1000000)
    Test.equal(List.last(List.sort(List.reverse(List.take(long, 100000)))), Some(100000))
}

entrypoint
func main() -> Int {
    examples()
    agrees_with_loops()
    parts_make_the_whole()
    sorting_is_stable()
    long_lists()
    return 0
}

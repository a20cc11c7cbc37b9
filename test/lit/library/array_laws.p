// RUN: run-both %s -I %S/Inputs --warnings-as-errors
module ArrayLaws

import Draw
import Std.Array as Array
import Std.Flags as Flags
import Std.Int as Int
import Std.List as List
import Std.Mutable as Mutable
import Std.Test as Test

func agrees_with_lists(items : List('t), wanted : 't, key : func('t) -> Int) -> Bool {
    var array = Array.from_list(items)
    var test = \item -> item > wanted
    var agree = \actual, expected -> Array.to_list(actual) == expected
    var skipped = List.length(List.take_while(items, \item -> not test(item)))
    return agree(array, items)
        and agree(Array.reverse(array), List.reverse(items))
        and agree(
            Array.append(array, Array.repeat(wanted, 2)),
            List.append(items, [wanted, wanted]),
        )
        and agree(Array.filter(array, test), List.filter(items, test))
        and agree(Array.sort(array), List.sort(items))
        and agree(Array.sort_by(array, key), List.sort_by(items, key))
        and agree(Array.sort_with(array, \a, b -> compare(b, a)), List.reverse(List.sort(items)))
        and Array.to_list(Array.map(array, key)) == List.map(items, key)
        and Array.fold(array, [], \earlier, item -> [item | earlier]) == List.reverse(items)
        and Array.length(array) == List.length(items)
        and Array.is_empty(array) == List.is_empty(items)
        and Array.get(array, key(wanted)) == List.get(items, key(wanted))
        and Array.find(array, test) == List.find(items, test)
        and Array.find_index(array, test)
            == (if List.any(items, test) then Some(skipped + 1) else None)
        and Array.any(array, test) == List.any(items, test)
        and Array.all(array, test) == List.all(items, test)
        and Array.lower_bound(Array.sort(array), wanted)
            == List.count(items, \item -> item < wanted) + 1
}

// Arrays hold numbers, small values, references and several registers in different ways.
func at_each_kind_of_item() {
    Test.for_all(
        100,
        Draw.pair(Draw.ints, Draw.small),
        \(var items, var n) ->
            agrees_with_lists(items, n, \item -> item / 4)
            and agrees_with_lists(List.map(items, \item -> item > 0), n > 0, \_ -> 1)
            and agrees_with_lists(List.map(items, show), show(n), \item -> hash(item) % 5)
            and agrees_with_lists(
                List.zip(items, List.repeat(0.5, 50)),
                (n, 0.0),
                \item -> item.first,
            ),
    )
}

func copies_are_separate() uses Mutable.Memory {
    var original = Array.build(4, \n -> n * n)
    Test.equal(Array.set(original, 2, 0), [: 1, 0, 9, 16 :])
    var cells = Mutable.from_array!(original)
    Mutable.swap!(cells, 1, 4)
    var snapshot = Mutable.to_array!(cells)
    Mutable.update!(cells, 2, \n -> -n)
    Mutable.copy!(cells, 2, cells, 1, 3)
    Test.equal(Mutable.to_array!(cells), [: 16, 16, -4, 9 :])
    Test.equal(snapshot, [: 16, 4, 9, 1 :])
    Test.equal(original, [: 1, 4, 9, 16 :])
    Test.equal(Mutable.length(cells), 4)
}

func updates_agree_with_copies() uses Mutable.Memory {
    Test.for_all!(100, Draw.ints, \changes -> {
        var cells = Mutable.make!(7, "")
        for [var n <- changes] {
            accumulator before after initial Array.repeat("", 7)
            var index = n * n % 7 + 1
            var old = Mutable.get!(cells, index)
            Mutable.set!(cells, index, old ++ show(n))
            after = Array.set(before, index, before[index] ++ show(n))
            output expected = value of after
        }
        return Mutable.to_array!(cells) == expected
    })
}

func flags_agree_with_arrays() uses Mutable.Memory {
    Test.for_all!(100, Draw.pair(Draw.ints, Draw.small), \(var changes, var n) -> {
        var size = 2 * Int.abs(n) + 1
        var flags = Flags.make!(size, n < 0)
        for [var change <- changes] {
            accumulator before after initial Array.repeat(n < 0, size)
            var index = Int.modulo(change * 7, size) + 1
            Flags.set!(flags, index, change % 3 == 0)
            after = Array.set(before, index, change % 3 == 0)
            output expected = value of after
        }
        return Array.build!(Flags.length(flags), \index -> Flags.get!(flags, index)) == expected
    })
}

entrypoint
func main() uses IO -> Int {
    at_each_kind_of_item()
    copies_are_separate!()
    updates_agree_with_copies!()
    flags_agree_with_arrays!()
    return 0
}

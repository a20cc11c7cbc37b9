// RUN: run-both %s -I %S/Inputs --warnings-as-errors
module MapLaws

import Draw
import Std.List as List
import Std.Map as Map
import Std.Maybe as Maybe
import Std.Mutable as Mutable
import Std.Set as Set
import Std.Table as Table
import Std.Test as Test

// The model of a map is a sorted list.
type alias Model = List((Int, Int))

func model_get(model : Model, key : Int) -> Maybe(Int) {
    return Some(List.find(model, \entry -> entry.first == key)?.second)
}

func model_remove(model : Model, key : Int) -> Model {
    return List.filter(model, \entry -> entry.first != key)
}

func model_add(model : Model, key : Int, amount : Int) -> Model {
    var value = Maybe.or_default(model_get(model, key), 0) + amount
    return List.sort([(key, value) | model_remove(model, key)])
}

// A negative number removes its opposite, and any other is added.
func follow_the_model() uses Mutable.Memory {
    Test.for_all!(
        150,
        \generator, size -> Draw.list(generator, 3 * size, \g, _ -> Draw.small(g, size)),
        \steps -> {
            var table = Table.make!()
            for [var n <- steps, var round <- 1..1000] {
                accumulator map0 map initial Map.empty()
                accumulator model0 model initial []
                if (n < 0) {
                    map, model = Map.remove(map0, -n), model_remove(model0, -n)
                    Table.remove!(table, -n)
                } else {
                    map, model =
                        Map.update(map0, n, 0, \old -> old + round), model_add(model0, n, round)
                    Table.update!(table, n, 0, \old -> old + round)
                }
                var expected = model_get(model, round % 20)
                if (Map.get(map, round % 20) != expected) { return False }
                if (Table.get!(table, round % 20) != expected) { return False }
                if (Map.contains(map, n) != (n >= 0)) { return False }
                if (Table.contains!(table, n) != (n >= 0)) { return False }
                output entries = value of map
                output sorted = value of model
            }
            var keys, var values = List.unzip(sorted)
            var table_size = Table.size!(table)
            return List.sort(Table.to_list!(table)) == sorted
                and table_size == List.length(sorted)
                and Map.to_list(entries) == sorted
                and Map.size(entries) == table_size
                and Map.is_empty(entries) == List.is_empty(sorted)
                and Map.keys(entries) == keys
                and Map.values(entries) == values
                and Map.first(entries) == List.first(sorted)
                and Map.last(entries) == List.last(sorted)
                and Map.to_list(Map.remove_first(entries)) == List.drop(sorted, 1)
                and Map.fold(entries, [], \earlier, k, v -> [(k, v) | earlier])
                    == List.reverse(sorted)
        },
    )
}

func unique(items : List(Int)) -> List(Int) {
    return List.sort(
        List.fold(items, [], \seen, n -> if List.contains(seen, n) then seen else [n | seen]),
    )
}

func sets_agree_with_lists() {
    Test.for_all(200, Draw.pair(Draw.ints, Draw.ints), \(var xs, var ys) -> {
        var a, var b = Set.from_list(xs), Set.from_list(ys)
        var is_in_b = \n -> List.contains(ys, n)
        return Set.to_list(a) == unique(xs)
            and Set.size(a) == List.length(unique(xs))
            and Set.to_list(Set.union(a, b)) == unique(List.append(xs, ys))
            and Set.to_list(Set.intersection(a, b)) == List.filter(unique(xs), is_in_b)
            and Set.to_list(Set.difference(a, b)) == List.filter(unique(xs), \n -> not is_in_b(n))
            and Set.to_list(Set.map(a, \n -> n * n)) == unique(List.map(xs, \n -> n * n))
            and Set.contains(b, 1) == is_in_b(1)
            and Set.difference(a, a) == Set.empty()
            and Set.is_subset(a, b) == List.all(xs, is_in_b)
            and Set.is_subset(Set.remove_first(a), a)
            and Set.first(a) == List.min(xs)
            and Set.last(a) == List.max(xs)
    })
}

func the_order_of_building_is_hidden() {
    Test.for_all(200, Draw.pair(Draw.ints, Draw.ints), \(var xs, var ys) -> {
        var a, var same = Set.from_list(xs), Set.from_list(List.sort(xs))
        return a == same
            and hash(a) == hash(same)
            and show(a) == show(same)
            and compare(a, Set.from_list(ys)) == compare(unique(xs), unique(ys))
    })
}

func examples() uses Mutable.Memory {
    var ages = Map.from_list([("Bo", 1), ("Al", 2), ("Bo", 3)])
    Test.equal(show(ages), "Map.from_list([(\"Al\", 2), (\"Bo\", 3)])")
    Test.equal(show(Set.from_list([2, 1, 2])), "Set.from_list([1, 2])")
    Test.not_equal(ages, Map.insert(ages, "Bo", 4))
    var merged = Map.union(ages, Map.from_list([("Bo", 1), ("Cy", 9)]), \a, b -> a - b)
    Test.equal(Map.to_list(merged), [("Al", 2), ("Bo", 2), ("Cy", 9)])
    Test.equal(Map.to_list(Map.intersection(merged, ages)), [("Al", 2), ("Bo", 2)])
    Test.equal(Map.to_list(Map.difference(merged, ages)), [("Cy", 9)])
    var less, var found, var greater = Map.split(merged, "Bo")
    Test.equal((Map.keys(less), found, Map.keys(greater)), (["Al"], Some(2), ["Cy"]))
    Test.equal(Map.values(Map.map(ages, \name, age -> $"{name}{age}")), ["Al2", "Bo3"])
    var groups = Map.group_by([1, 2, 3, 4, 5], \n -> n % 2)
    Test.equal(Map.to_list(groups), [(0, [2, 4]), (1, [1, 3, 5])])

    var table = Table.make!()
    List.each!([("c", 1), ("a", 2), ("c", 3)], \(var key, var value) -> {
        Table.insert!(table, key, value)
    })
    Test.equal(Table.to_list!(table), [("c", 3), ("a", 2)])
}

// Without balance these would take hours.
func keys_in_order() {
    var rising = Set.from_list(List.range(1, 200000))
    var falling = Set.from_list(List.reverse(List.range(100001, 300000)))
    Test.equal(Set.size(Set.filter(Set.union(rising, falling), \n -> n % 3 == 0)), 100000)
    Test.check(Set.is_empty(Set.fold(rising, rising, Set.remove)), "a member is left")
}

func nan_as_a_key() uses IO {
    var nan = 0.0 / 0.0
    var sorted = Map.from_list([(nan, "a"), (1.0, "b"), (nan, "c")])
    Test.equal((Map.values(sorted), Map.get(sorted, nan)), (["b", "c"], Some("c")))
    var table = Table.make!()
    Table.insert!(table, nan, "a")
    Table.insert!(table, nan, "c")
    Test.equal(Table.size!(table), 2)
    Test.equal(Table.get!(table, nan), None)
}

entrypoint
func main() uses IO -> Int {
    follow_the_model!()
    sets_agree_with_lists()
    the_order_of_building_is_hidden()
    examples!()
    keys_in_order()
    nan_as_a_key!()
    return 0
}

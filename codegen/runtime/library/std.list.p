// Linked lists. Positions count from 1. A function that is passed to one of these is called on the
// items in order, and may use any resource.
module Std.List

// The numbers from `low` to `high`, both included.
export func range(low : Int, high : Int) -> List(Int) {
    return if low < high then [low | range(low + 1, high)] else if low == high then [low] else []
}

// So many copies of one item.
export func repeat(item : 't, times : Int) -> List('t) {
    return if times <= 0 then [] else [item | repeat(item, times - 1)]
}

// The number of items. It walks the whole list.
export func length(list : List('t)) -> Int { return fold(list, 0, \n, _ -> n + 1) }

// Whether there are no items.
export func is_empty(list : List('t)) -> Bool {
    return match (list) {
        [] -> True
        _ -> False
    }
}

// The first item.
export func first(list : List('t)) -> Maybe('t) {
    return match (list) {
        [] -> None
        [var item | _] -> Some(item)
    }
}

// The last item.
export func last(list : List('t)) -> Maybe('t) { return fold(list, None, \_, item -> Some(item)) }

// The item at a position.
export func get(list : List('t), position : Int) -> Maybe('t) {
    return if position < 1 then None else first(drop(list, position - 1))
}

// The first so many items, or all if there are fewer.
export func take(list : List('t), amount : Int) -> List('t) {
    return match (list) {
        [var item | var rest] if amount > 0 -> [item | take(rest, amount - 1)]
        _ -> []
    }
}

// What `take` leaves.
export func drop(list : List('t), amount : Int) -> List('t) {
    return match (list) {
        [_ | var rest] if amount > 0 -> drop(rest, amount - 1)
        _ -> list
    }
}

// The items before the first that fails the test.
export func take_while(list : List('t), test : func('t) uses 'r -> Bool) uses 'r -> List('t) {
    match (list) {
        [] -> { return [] }
        [var item | var rest] -> {
            if (not test!(item)) { return [] }
            return [item | take_while!(rest, test)]
        }
    }
}

// What `take_while` leaves.
export func drop_while(list : List('t), test : func('t) uses 'r -> Bool) uses 'r -> List('t) {
    match (list) {
        [] -> { return [] }
        [var item | var rest] -> {
            if (not test!(item)) { return list }
            return drop_while!(rest, test)
        }
    }
}

// The items, last first.
export func reverse(list : List('t)) -> List('t) {
    return fold(list, [], \reversed, item -> [item | reversed])
}

// One list and then the other. Only `front` is copied.
export func append(front : List('t), back : List('t)) -> List('t) {
    return match (front) {
        [] -> back
        [var item | var rest] -> [item | append(rest, back)]
    }
}

// All the lists, one after another.
export func concat(lists : List(List('t))) -> List('t) { return concat_map(lists, \list -> list) }

// Pairs the items of two lists, until the shorter ends.
export func zip(lefts : List('a), rights : List('b)) -> List(('a, 'b)) {
    return match (lefts, rights) {
        ([var a | var later_a], [var b | var later_b]) -> [(a, b) | zip(later_a, later_b)]
        _ -> []
    }
}

// The first and the second parts of each pair.
export func unzip(pairs : List(('a, 'b))) -> (List('a), List('b)) {
    return map(pairs, \(var a, _) -> a), map(pairs, \(_, var b) -> b)
}

// Combines the items from the first: `step(step(start, a), b)` for `[a, b]`.
export func fold(list : List('t), start : 's, step : func('s, 't) uses 'r -> 's) uses 'r -> 's {
    match (list) {
        [] -> { return start }
        [var item | var rest] -> {
            var next = step!(start, item)
            return fold!(rest, next, step)
        }
    }
}

// Does something with each item.
export func each(list : List('t), action : func('t) uses 'r) uses 'r {
    for [var item <- list] {
        action!(item)
    }
}

// What `change` gives for each item.
export func map(list : List('a), change : func('a) uses 'r -> 'b) uses 'r -> List('b) {
    match (list) {
        [] -> { return [] }
        [var item | var rest] -> {
            var changed = change!(item)
            return [changed | map!(rest, change)]
        }
    }
}

// Like `map`, but stops at the first error.
export func try_map(
    list : List('a),
    change : func('a) uses 'r -> Result('b, 'e),
) uses 'r -> Result(List('b), 'e) {
    for [var item <- list] {
        output changed = list of change!(item)?
    }
    return Ok(changed)
}

// The items that pass the test.
export func filter(list : List('t), test : func('t) uses 'r -> Bool) uses 'r -> List('t) {
    return filter_map!(list, \item -> if test!(item) then Some(item) else None)
}

// The values that `change` gives, leaving out each `None`.
export func filter_map(
    list : List('a),
    change : func('a) uses 'r -> Maybe('b),
) uses 'r -> List('b) {
    match (list) {
        [] -> { return [] }
        [var item | var rest] -> {
            match (change!(item)) {
                Some(var changed) -> { return [changed | filter_map!(rest, change)] }
                None -> { return filter_map!(rest, change) }
            }
        }
    }
}

// The lists that `expand` gives, one after another.
export func concat_map(list : List('a), expand : func('a) uses 'r -> List('b)) uses 'r -> List('b) {
    return append_expanded!([], list, expand)
}

func append_expanded(
    front : List('b),
    list : List('a),
    expand : func('a) uses 'r -> List('b),
) uses 'r -> List('b) {
    match (front, list) {
        ([var item | var rest], _) -> { return [item | append_expanded!(rest, list, expand)] }
        ([], []) -> { return [] }
        ([], [var item | var rest]) -> {
            var expanded = expand!(item)
            return append_expanded!(expanded, rest, expand)
        }
    }
}

// The items that pass the test, and those that fail it.
export func partition(
    list : List('t),
    test : func('t) uses 'r -> Bool,
) uses 'r -> (List('t), List('t)) {
    for [var item <- list] {
        var passes = test!(item)
        output passed = list of item where passes
        output failed = list of item where not passes
    }
    return passed, failed
}

// The first item that passes the test.
export func find(list : List('t), test : func('t) uses 'r -> Bool) uses 'r -> Maybe('t) {
    return first(drop_while!(list, \item -> not test!(item)))
}

// Whether some item passes the test. It stops at the first that does.
export func any(list : List('t), test : func('t) uses 'r -> Bool) uses 'r -> Bool {
    return not all!(list, \item -> not test!(item))
}

// Whether every item passes the test. It stops at the first that does not.
export func all(list : List('t), test : func('t) uses 'r -> Bool) uses 'r -> Bool {
    return is_empty(drop_while!(list, test))
}

// How many items pass the test.
export func count(list : List('t), test : func('t) uses 'r -> Bool) uses 'r -> Int {
    return fold!(list, 0, \n, item -> if test!(item) then n + 1 else n)
}

// Whether some item equals `wanted`.
export func contains(list : List('t), wanted : 't) -> Bool {
    return any(list, \item -> item == wanted)
}

// The total of the numbers.
export func sum(numbers : List(Int)) -> Int { return fold(numbers, 0, \total, n -> total + n) }

// The least item.
export func min(list : List('t)) -> Maybe('t) {
    for [var item <- list] {
        output least = min of item
    }
    return least
}

// The greatest item.
export func max(list : List('t)) -> Maybe('t) {
    for [var item <- list] {
        output greatest = max of item
    }
    return greatest
}

// The items from least to greatest.
export func sort(list : List('t)) -> List('t) { return sort_with(list, compare) }

// The items in the order of their keys. Those with equal keys keep their order.
export func sort_by(list : List('t), key : func('t) -> 'k) -> List('t) {
    return sort_with(list, \a, b -> compare(key(a), key(b)))
}

// Sorts by a function that is negative, zero or positive as `compare` is. Items that are equal by
// it keep their order. It takes O(n log n) time.
export func sort_with(list : List('t), order : func('t, 't) -> Int) -> List('t) {
    var sorted, _ = sort_front(list, length(list), order)
    return sorted
}

// Gives the first so many items, sorted, and the rest.
func sort_front(
    list : List('t),
    amount : Int,
    order : func('t, 't) -> Int,
) -> (List('t), List('t)) {
    match (list) {
        [] -> { return [], [] }
        [var only | var rest] if amount == 1 -> { return [only], rest }
        [var a, var b | var rest] if amount == 2 -> {
            return (if order(a, b) <= 0 then [a, b] else [b, a]), rest
        }
        _ -> {
            var front, var later = sort_front(list, amount / 2, order)
            var back, var rest = sort_front(later, amount - amount / 2, order)
            return merge(front, back, order), rest
        }
    }
}

func merge(front : List('t), back : List('t), order : func('t, 't) -> Int) -> List('t) {
    return match (front, back) {
        ([], _) -> back
        (_, []) -> front
        ([var a | var later_a], [var b | var later_b]) ->
            if order(a, b) <= 0 then [a | merge(later_a, back, order)]
            else [b | merge(front, later_b, order)]
    }
}

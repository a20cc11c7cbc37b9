// Maps from keys to values, sorted by key. A key may be of any type that `compare` works on.
// Finding, adding and removing a key take O(log n) time, and leave the old map as it was.
module Std.Map

import Std.List as List
import Std.Maybe as Maybe

// Maps with the same entries are equal, however they were built.
export opaque type Map('k, 'v)
    = Empty
    | Node(count : Int, left : Map('k, 'v), key : 'k, value : 'v, right : Map('k, 'v))

// The map with no keys.
export func empty() -> Map('k, 'v) { return Empty }

// A map of these keys and values. If a key comes twice, its last value counts.
export func from_list(entries : List(('k, 'v))) -> Map('k, 'v) {
    for [(var key, var value) <- entries] {
        accumulator before after initial Empty
        after = insert(before, key, value)
        output whole = value of after
    }
    return whole
}

// The items that have each key, in their order.
export func group_by(
    items : List('t),
    key_of : func('t) uses 'r -> 'k,
) uses 'r -> Map('k, List('t)) {
    for [var item <- items] {
        accumulator before after initial Empty
        after = update(before, key_of!(item), [], \group -> [item | group])
        output groups = value of after
    }
    return map(groups, \_, group -> List.reverse(group))
}

// The number of keys, in constant time.
export func size(entries : Map('k, 'v)) -> Int {
    return match (entries) {
        Empty -> 0
        Node(var count, _, _, _, _) -> count
    }
}

// Whether there are no keys.
export func is_empty(entries : Map('k, 'v)) -> Bool { return size(entries) == 0 }

// The value of a key.
export func get(entries : Map('k, 'v), wanted : 'k) -> Maybe('v) {
    match (entries) {
        Empty -> { return None }
        Node(_, var left, var key, var value, var right) -> {
            var order = compare(wanted, key)
            return if order == 0 then Some(value)
                else get(if order < 0 then left else right, wanted)
        }
    }
}

// Whether the key has a value.
export func contains(entries : Map('k, 'v), key : 'k) -> Bool {
    return Maybe.is_some(get(entries, key))
}

// The least key, with its value.
export func first(entries : Map('k, 'v)) -> Maybe(('k, 'v)) {
    return match (entries) {
        Empty -> None
        Node(_, Empty, var key, var value, _) -> Some((key, value))
        Node(_, var left, _, _, _) -> first(left)
    }
}

// The greatest key, with its value.
export func last(entries : Map('k, 'v)) -> Maybe(('k, 'v)) {
    return match (entries) {
        Empty -> None
        Node(_, _, var key, var value, Empty) -> Some((key, value))
        Node(_, _, _, _, var right) -> last(right)
    }
}

// Gives a key a value, in place of any that it had.
export func insert(entries : Map('k, 'v), key : 'k, value : 'v) -> Map('k, 'v) {
    return update(entries, key, value, \_ -> value)
}

// Replaces a key's value by what `change` gives for it. A new key is taken to have had `default`,
// so `update(counts, word, 0, \n -> n + 1)` counts a word.
export func update(
    entries : Map('k, 'v),
    wanted : 'k,
    default : 'v,
    change : func('v) uses 'r -> 'v,
) uses 'r -> Map('k, 'v) {
    match (entries) {
        Empty -> { return Node(1, Empty, wanted, change!(default), Empty) }
        Node(var count, var left, var key, var value, var right) -> {
            var order = compare(wanted, key)
            if (order < 0) {
                return balance(update!(left, wanted, default, change), key, value, right)
            } else if (order > 0) {
                return balance(left, key, value, update!(right, wanted, default, change))
            }
            return Node(count, left, key, change!(value), right)
        }
    }
}

// Removes a key, if it is there.
export func remove(entries : Map('k, 'v), unwanted : 'k) -> Map('k, 'v) {
    match (entries) {
        Empty -> { return Empty }
        Node(_, var left, var key, var value, var right) -> {
            var order = compare(unwanted, key)
            return if order < 0 then balance(remove(left, unwanted), key, value, right)
                else if order > 0 then balance(left, key, value, remove(right, unwanted))
                else join(left, right)
        }
    }
}

// Removes the least key, if there is one.
export func remove_first(entries : Map('k, 'v)) -> Map('k, 'v) {
    return match (entries) {
        Empty -> Empty
        Node(_, Empty, _, _, var right) -> right
        Node(_, var left, var key, var value, var right) ->
            balance(remove_first(left), key, value, right)
    }
}

// The keys of both maps. One that is in both gets `combine(value_in_a, value_in_b)`.
export func union(
    a : Map('k, 'v),
    b : Map('k, 'v),
    combine : func('v, 'v) uses 'r -> 'v,
) uses 'r -> Map('k, 'v) {
    match (a, b) {
        (Empty, _) -> { return b }
        (_, Empty) -> { return a }
        (Node(_, var left, var key, var value, var right), _) -> {
            var less, var found, var greater = split(b, key)
            var before = union!(left, less, combine)
            var combined = match (found) {
                Some(var other) -> combine!(value, other)
                None -> value
            }
            return link(before, key, combined, union!(right, greater, combine))
        }
    }
}

// The entries of `a` whose keys are also in `b`.
export func intersection(a : Map('k, 'v), b : Map('k, 'w)) -> Map('k, 'v) {
    return select(a, b, True)
}

// The entries of `a` whose keys are not in `b`.
export func difference(a : Map('k, 'v), b : Map('k, 'w)) -> Map('k, 'v) {
    return select(a, b, False)
}

func select(a : Map('k, 'v), b : Map('k, 'w), keeps_shared : Bool) -> Map('k, 'v) {
    match (a, b) {
        (Empty, _) -> { return Empty }
        (_, Empty) -> { return if keeps_shared then Empty else a }
        (Node(_, var left, var key, var value, var right), _) -> {
            var less, var found, var greater = split(b, key)
            var before = select(left, less, keeps_shared)
            var after = select(right, greater, keeps_shared)
            return if Maybe.is_some(found) == keeps_shared then link(before, key, value, after)
                else join(before, after)
        }
    }
}

// The entries with lesser keys, the value of this key, and the entries with greater keys.
export func split(entries : Map('k, 'v), at : 'k) -> (Map('k, 'v), Maybe('v), Map('k, 'v)) {
    match (entries) {
        Empty -> { return Empty, None, Empty }
        Node(_, var left, var key, var value, var right) -> {
            var order = compare(at, key)
            if (order == 0) { return left, Some(value), right }
            var less, var found, var greater = split(if order < 0 then left else right, at)
            if (order < 0) { return less, found, link(greater, key, value, right) }
            return link(left, key, value, less), found, greater
        }
    }
}

// Combines the entries, from the least key.
export func fold(
    entries : Map('k, 'v),
    start : 's,
    step : func('s, 'k, 'v) uses 'r -> 's,
) uses 'r -> 's {
    match (entries) {
        Empty -> { return start }
        Node(_, var left, var key, var value, var right) -> {
            var before = fold!(left, start, step)
            var after = step!(before, key, value)
            return fold!(right, after, step)
        }
    }
}

// The same keys, each with what `change` gives for it and its value.
export func map(entries : Map('k, 'a), change : func('k, 'a) uses 'r -> 'b) uses 'r -> Map('k, 'b) {
    match (entries) {
        Empty -> { return Empty }
        Node(var count, var left, var key, var value, var right) -> {
            var before = map!(left, change)
            var changed = change!(key, value)
            return Node(count, before, key, changed, map!(right, change))
        }
    }
}

// The entries that pass the test.
export func filter(
    entries : Map('k, 'v),
    test : func('k, 'v) uses 'r -> Bool,
) uses 'r -> Map('k, 'v) {
    match (entries) {
        Empty -> { return Empty }
        Node(_, var left, var key, var value, var right) -> {
            var before = filter!(left, test)
            var passes = test!(key, value)
            var after = filter!(right, test)
            return if passes then link(before, key, value, after) else join(before, after)
        }
    }
}

// The keys with their values, from the least key.
export func to_list(entries : Map('k, 'v)) -> List(('k, 'v)) {
    return onto_list(entries, \key, value -> (key, value), [])
}

// The keys, from the least.
export func keys(entries : Map('k, 'v)) -> List('k) {
    return onto_list(entries, \key, _ -> key, [])
}

// The values, in the order of their keys.
export func values(entries : Map('k, 'v)) -> List('v) {
    return onto_list(entries, \_, value -> value, [])
}

func onto_list(entries : Map('k, 'v), item : func('k, 'v) -> 't, later : List('t)) -> List('t) {
    return match (entries) {
        Empty -> later
        Node(_, var left, var key, var value, var right) ->
            onto_list(left, item, [item(key, value) | onto_list(right, item, later)])
    }
}

// The compiler uses these in place of the ones that it would write, which would see the tree.

func equal_Map(a : Map('k, 'v), b : Map('k, 'v)) -> Bool {
    return size(a) == size(b) and to_list(a) == to_list(b)
}

func compare_Map(a : Map('k, 'v), b : Map('k, 'v)) -> Int { return compare(to_list(a), to_list(b)) }

func hash_Map(entries : Map('k, 'v)) -> Int { return hash(to_list(entries)) }

func show_Map(entries : Map('k, 'v)) -> String { return $"Map.from_list({to_list(entries)})" }

// The tree is balanced by weight, with the ratios 3 and 2 of Hirai and Yamamoto,
// "Balancing Weight-Balanced Trees".

func weight(tree : Map('k, 'v)) -> Int { return size(tree) + 1 }

func outweighs(a : Map('k, 'v), b : Map('k, 'v)) -> Bool { return weight(a) > 3 * weight(b) }

func node(left : Map('k, 'v), key : 'k, value : 'v, right : Map('k, 'v)) -> Map('k, 'v) {
    return Node(size(left) + size(right) + 1, left, key, value, right)
}

// The two sides must be in balance, or just out of it.
func balance(left : Map('k, 'v), key : 'k, value : 'v, right : Map('k, 'v)) -> Map('k, 'v) {
    return if outweighs(left, right) then rotate_right(left, key, value, right)
        else if outweighs(right, left) then rotate_left(left, key, value, right)
        else node(left, key, value, right)
}

func rotate_right(left : Map('k, 'v), key : 'k, value : 'v, right : Map('k, 'v)) -> Map('k, 'v) {
    return match (left) {
        Node(_, var outer, var k1, var v1, Node(_, var a, var k2, var v2, var b) as var inner)
            if weight(inner) >= 2 * weight(outer) ->
                node(node(outer, k1, v1, a), k2, v2, node(b, key, value, right))
        Node(_, var outer, var k1, var v1, var inner) ->
            node(outer, k1, v1, node(inner, key, value, right))
        Empty -> node(left, key, value, right)
    }
}

func rotate_left(left : Map('k, 'v), key : 'k, value : 'v, right : Map('k, 'v)) -> Map('k, 'v) {
    return match (right) {
        Node(_, Node(_, var a, var k1, var v1, var b) as var inner, var k2, var v2, var outer)
            if weight(inner) >= 2 * weight(outer) ->
                node(node(left, key, value, a), k1, v1, node(b, k2, v2, outer))
        Node(_, var inner, var k2, var v2, var outer) ->
            node(node(left, key, value, inner), k2, v2, outer)
        Empty -> node(left, key, value, right)
    }
}

// Like `balance`, for sides of any sizes.
func link(left : Map('k, 'v), key : 'k, value : 'v, right : Map('k, 'v)) -> Map('k, 'v) {
    return match (left, right) {
        (Node(_, var outer, var k, var v, var inner), _) if outweighs(left, right) ->
            balance(outer, k, v, link(inner, key, value, right))
        (_, Node(_, var inner, var k, var v, var outer)) if outweighs(right, left) ->
            balance(link(left, key, value, inner), k, v, outer)
        _ -> node(left, key, value, right)
    }
}

// Every key of `left` must be less than every key of `right`.
func join(left : Map('k, 'v), right : Map('k, 'v)) -> Map('k, 'v) {
    return match (first(right)) {
        Some((var key, var value)) -> link(left, key, value, remove_first(right))
        None -> left
    }
}

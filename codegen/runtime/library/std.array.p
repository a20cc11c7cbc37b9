// Arrays that never change, indexed from 1 in constant time. The language itself has `[: 1, 2 :]`,
// `a[i]`, `a[-1]` and `a[i..j]`. For arrays that are updated in place, see `Std.Mutable`.
module Std.Array

// Nothing else can see an array between its making and its freezing, so these need no resource.
func make(size : Int, item : 't) -> Array('t) foreign(array_make)
func copy(array : Array('t), size : Int) -> Array('t) foreign(array_copy)
func read(array : Array('t), index : Int) -> 't foreign(array_read)
func write(array : Array('t), index : Int, item : 't) foreign(array_write)
func freeze(array : Array('t)) -> Array('t) foreign(array_freeze)

// So many copies of one item.
export func repeat(item : 't, times : Int) -> Array('t) {
    return if times <= 0 then [: :] else freeze(make(times, item))
}

// What `item_at` gives for each index from 1 to `size`.
export func build(size : Int, item_at : func(Int) uses 'r -> 't) uses 'r -> Array('t) {
    if (size <= 0) { return [: :] }
    var array = make(size, item_at!(1))
    for [var index <- 2..size] {
        write(array, index, item_at!(index))
    }
    return freeze(array)
}

// The items of a list.
export func from_list(list : List('t)) -> Array('t) { return Builtin.array_from_list(list) }

// The items as a list.
export func to_list(array : Array('t)) -> List('t) { return onto_list(array, length(array), []) }

func onto_list(array : Array('t), index : Int, later : List('t)) -> List('t) {
    return if index == 0 then later else onto_list(array, index - 1, [array[index] | later])
}

// The number of items.
export func length(array : Array('t)) -> Int foreign(array_length)

// Whether there are no items.
export func is_empty(array : Array('t)) -> Bool { return length(array) == 0 }

// The item at an index, or `None` where `array[index]` would be out of bounds.
export func get(array : Array('t), index : Int) -> Maybe('t) {
    return if index >= 1 and index <= length(array) then Some(array[index]) else None
}

// A copy with one item replaced. The index must be in bounds.
export func set(array : Array('t), index : Int, item : 't) -> Array('t) {
    var changed = copy(array, length(array))
    write(changed, index, item)
    return freeze(changed)
}

// One array and then the other.
export func append(front : Array('t), back : Array('t)) -> Array('t) foreign(array_concat)

// The items, last first.
export func reverse(array : Array('t)) -> Array('t) {
    return build(length(array), \index -> array[-index])
}

// Combines the items from the first: `step(step(start, a), b)` for `[: a, b :]`.
export func fold(array : Array('t), start : 's, step : func('s, 't) uses 'r -> 's) uses 'r -> 's {
    for [var item <- array] {
        accumulator before after initial start
        after = step!(before, item)
        output result = value of after
    }
    return result
}

// Does something with each item.
export func each(array : Array('t), action : func('t) uses 'r) uses 'r {
    for [var item <- array] {
        action!(item)
    }
}

// What `change` gives for each item.
export func map(array : Array('a), change : func('a) uses 'r -> 'b) uses 'r -> Array('b) {
    return build!(length(array), \index -> change!(array[index]))
}

// The items that pass the test.
export func filter(array : Array('t), test : func('t) uses 'r -> Bool) uses 'r -> Array('t) {
    for [var item <- array] {
        output passed = array of item where test!(item)
    }
    return passed
}

// The index of the first item that passes the test.
export func find_index(array : Array('t), test : func('t) uses 'r -> Bool) uses 'r -> Maybe(Int) {
    for [var index <- 1..length(array)] {
        if (test!(array[index])) { return Some(index) }
    }
    return None
}

// The first item that passes the test.
export func find(array : Array('t), test : func('t) uses 'r -> Bool) uses 'r -> Maybe('t) {
    return Some(array[find_index!(array, test)?])
}

// Whether some item passes the test. It stops at the first that does.
export func any(array : Array('t), test : func('t) uses 'r -> Bool) uses 'r -> Bool {
    return find_index!(array, test) != None
}

// Whether every item passes the test. It stops at the first that does not.
export func all(array : Array('t), test : func('t) uses 'r -> Bool) uses 'r -> Bool {
    return not any!(array, \item -> not test!(item))
}

// In a sorted array, the first index whose item is not less than `wanted`. That is one past the
// end if all are less. It takes O(log n) time.
export func lower_bound(sorted : Array('t), wanted : 't) -> Int {
    func between(low : Int, high : Int) -> Int {
        if (low == high) { return low }
        var middle = (low + high) / 2
        return if compare(sorted[middle], wanted) < 0 then between(middle + 1, high)
            else between(low, middle)
    }
    return between(1, length(sorted) + 1)
}

// The items from least to greatest.
export func sort(array : Array('t)) -> Array('t) { return sort_with(array, compare) }

// The items in the order of their keys. Those with equal keys keep their order.
export func sort_by(array : Array('t), key : func('t) -> 'k) -> Array('t) {
    return sort_with(array, \a, b -> compare(key(a), key(b)))
}

// Sorts by a function that is negative, zero or positive as `compare` is. Items that are equal by
// it keep their order. It takes O(n log n) time.
export func sort_with(array : Array('t), order : func('t, 't) -> Int) -> Array('t) {
    var sorted = copy(array, length(array))
    merge_sort(sorted, copy(array, length(array)), 1, length(array), order)
    return freeze(sorted)
}

// Both arrays start with the same items from `low` to `high`, and swap roles at each level.
func merge_sort(
    target : Array('t),
    spare : Array('t),
    low : Int,
    high : Int,
    order : func('t, 't) -> Int,
) {
    if (low >= high) { return }
    var middle = (low + high) / 2
    merge_sort(spare, target, low, middle, order)
    merge_sort(spare, target, middle + 1, high, order)
    for [var index <- low..high] {
        accumulator left next_left initial low
        var right = middle + 1 + index - left
        if (right > high
            or (left <= middle and order(read(spare, left), read(spare, right)) <= 0)) {
            write(target, index, read(spare, left))
            next_left = left + 1
        } else {
            write(target, index, read(spare, right))
            next_left = left
        }
    }
}

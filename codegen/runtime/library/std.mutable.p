// Arrays that are updated in place, indexed from 1. An index that is out of bounds ends the
// program.
module Std.Mutable

// The contents of all mutable arrays, flags and tables.
export resource Memory from IO

// A fixed number of places, each holding an item that can be replaced. It cannot be compared or
// shown, since that would read it without `Memory`.
export type Array('t) foreign(ref)

// An array with `item` in each of so many places.
export func make(size : Int, item : 't) uses Memory -> Array('t) foreign(array_make)

// The number of places.
export func length(array : Array('t)) -> Int foreign(array_length)

// The item at an index.
export func get(array : Array('t), index : Int) observes Memory -> 't foreign(array_read)

// Replaces the item at an index.
export func set(array : Array('t), index : Int, item : 't) uses Memory foreign(array_write)

// Replaces the item at an index by what `change` gives for it.
export func update(array : Array('t), index : Int, change : func('t) -> 't) uses Memory {
    var item = get!(array, index)
    set!(array, index, change(item))
}

// Exchanges the items at two indices.
export func swap(array : Array('t), a : Int, b : Int) uses Memory {
    var at_a = get!(array, a)
    var at_b = get!(array, b)
    set!(array, a, at_b)
    set!(array, b, at_a)
}

// Copies `amount` items of `source`, from `first` on, into `target` from `at` on. The two ranges
// may overlap.
export func copy(
    target : Array('t),
    at : Int,
    source : Array('t),
    first : Int,
    amount : Int,
) uses Memory foreign(array_move)

// A mutable copy of an ordinary array.
export func from_array(array : Builtin.Array('t)) uses Memory -> Array('t) {
    return thawed_copy!(array, Builtin.array_length(array))
}

// An ordinary array of the items as they are now.
export func to_array(array : Array('t)) observes Memory -> Builtin.Array('t) {
    return freeze(private_copy!(array, length(array)))
}

func thawed_copy(array : Builtin.Array('t), size : Int) uses Memory -> Array('t) foreign(array_copy)
func private_copy(array : Array('t), size : Int) observes Memory -> Array('t) foreign(array_copy)
func freeze(array : Array('t)) -> Builtin.Array('t) foreign(array_freeze)

// Hash tables that are updated in place. A key may be of any type that `==` and `hash` work on.
// One that holds a NaN equals no key, so it is never found again. `Std.Map` is slower, but pure and
// sorted.
module Std.Table

import Std.Int as Int
import Std.Mutable as Mutable
import Std.Mutable.Memory

// Finding, adding and removing a key take constant time on average.
export opaque type Table('k, 'v) = Table(
    store : Mutable.Array(Store('k, 'v)),
    used : Mutable.Array(Int),
)

// Entries lie side by side in `keys` and `values`, and are found through `slots` by linear probing.
// A slot is 0, or has 32 bits of a key's hash above the index of its entry. At most half are taken.
type Store('k, 'v) = Store(
    slots : Mutable.Array(Int),
    keys : Mutable.Array('k),
    values : Mutable.Array('v),
)

func code_of(key : 'k) -> Int { return Int.bit_and(hash(key), 0xFFFFFFFF) }

func slot_for(code : Int, entry : Int) -> Int { return Int.shift_left(code, 32) + entry }

func code_in(slot : Int) -> Int { return Int.shift_right_unsigned(slot, 32) }

func entry_in(slot : Int) -> Int { return Int.bit_and(slot, 0xFFFFFFFF) }

// The place where a search for a code starts. Given a place, it gives the next.
func place_after(slots : Mutable.Array(Int), number : Int) -> Int {
    return Int.bit_and(number, Mutable.length(slots) - 1) + 1
}

// A new table with nothing in it.
export func make() uses Memory -> Table('k, 'v) {
    var slots = Mutable.make!(1, 0)
    var no_keys = Mutable.from_array!([: :])
    var no_values = Mutable.from_array!([: :])
    var store = Mutable.make!(1, Store(slots, no_keys, no_values))
    return Table(store, Mutable.make!(1, 0))
}

// The number of keys.
export func size(table : Table('k, 'v)) observes Memory -> Int {
    return Mutable.get!(table.used, 1)
}

// The value of a key.
export func get(table : Table('k, 'v), key : 'k) observes Memory -> Maybe('v) {
    var store = Mutable.get!(table.store, 1)
    _, var entry = search!(store, key, code_of(key))
    return if entry == 0 then None else Some(Mutable.get!(store.values, entry))
}

// Whether the key has a value.
export func contains(table : Table('k, 'v), key : 'k) observes Memory -> Bool {
    var store = Mutable.get!(table.store, 1)
    _, var entry = search!(store, key, code_of(key))
    return entry != 0
}

// Gives a key a value, in place of any that it had.
export func insert(table : Table('k, 'v), key : 'k, value : 'v) uses Memory {
    update!(table, key, value, \_ -> value)
}

// Replaces a key's value by what `change` gives for it. A new key is taken to have had `default`.
export func update(
    table : Table('k, 'v),
    key : 'k,
    default : 'v,
    change : func('v) -> 'v,
) uses Memory {
    var store = Mutable.get!(table.store, 1)
    var code = code_of(key)
    _, var entry = search!(store, key, code)
    if (entry == 0) {
        add!(table, key, change(default), code)
    } else {
        Mutable.update!(store.values, entry, change)
    }
}

// Removes a key, if it is there. The newest key takes its place in the order of `to_list`.
export func remove(table : Table('k, 'v), key : 'k) uses Memory {
    var store = Mutable.get!(table.store, 1)
    var place, var entry = search!(store, key, code_of(key))
    if (entry == 0) { return }
    close_gap!(store.slots, place, place_after(store.slots, place))

    var newest = size!(table)
    Mutable.set!(table.used, 1, newest - 1)
    if (entry == newest) { return }
    var code = code_of(Mutable.get!(store.keys, newest))
    var moved = place_of!(store.slots, slot_for(code, newest), code)
    Mutable.set!(store.slots, moved, slot_for(code, entry))
    Mutable.swap!(store.keys, entry, newest)
    Mutable.swap!(store.values, entry, newest)
}

// The keys with their values, in the order in which they were added.
export func to_list(table : Table('k, 'v)) observes Memory -> List(('k, 'v)) {
    var store = Mutable.get!(table.store, 1)
    var used = size!(table)
    for [var entry <- 1..used] {
        var key = Mutable.get!(store.keys, entry)
        output entries = list of (key, Mutable.get!(store.values, entry))
    }
    return entries
}

// Gives the place of a key's slot, and its entry. The entry is 0 if the key is absent.
func search(store : Store('k, 'v), key : 'k, code : Int) observes Memory -> (Int, Int) {
    return search_after!(store, key, code, code)
}

func search_after(
    store : Store('k, 'v),
    key : 'k,
    code : Int,
    previous : Int,
) observes Memory -> (Int, Int) {
    var place = place_after(store.slots, previous)
    var slot = Mutable.get!(store.slots, place)
    if (slot == 0) { return place, 0 }
    if (code_in(slot) == code) {
        if (Mutable.get!(store.keys, entry_in(slot)) == key) { return place, entry_in(slot) }
    }
    return search_after!(store, key, code, place)
}

// The first place after `previous` that holds exactly `slot`.
func place_of(slots : Mutable.Array(Int), slot : Int, previous : Int) observes Memory -> Int {
    var place = place_after(slots, previous)
    if (Mutable.get!(slots, place) == slot) { return place }
    return place_of!(slots, slot, place)
}

func add_slot(slots : Mutable.Array(Int), slot : Int) uses Memory {
    var free = place_of!(slots, 0, code_in(slot))
    Mutable.set!(slots, free, slot)
}

func add(table : Table('k, 'v), key : 'k, value : 'v, code : Int) uses Memory {
    var entry = size!(table) + 1
    var old = Mutable.get!(table.store, 1)
    var store = if entry <= Mutable.length(old.keys) then old else grow!(table, old, key, value)
    Mutable.set!(store.keys, entry, key)
    Mutable.set!(store.values, entry, value)
    add_slot!(store.slots, slot_for(code, entry))
    Mutable.set!(table.used, 1, entry)
}

// `key` and `value` only fill the places that are not yet used.
func grow(
    table : Table('k, 'v),
    old : Store('k, 'v),
    key : 'k,
    value : 'v,
) uses Memory -> Store('k, 'v) {
    var used = Mutable.length(old.keys)
    var room = Int.max(8, 2 * used)
    var keys = Mutable.make!(room, key)
    Mutable.copy!(keys, 1, old.keys, 1, used)
    var values = Mutable.make!(room, value)
    Mutable.copy!(values, 1, old.values, 1, used)
    var slots = Mutable.make!(2 * room, 0)
    for [var place <- 1..Mutable.length(old.slots)] {
        var slot = Mutable.get!(old.slots, place)
        if (slot != 0) { add_slot!(slots, slot) }
    }
    var store = Store(slots, keys, values)
    Mutable.set!(table.store, 1, store)
    return store
}

// Frees the slot at `gap`, and moves back any later one that a search would otherwise not reach.
func close_gap(slots : Mutable.Array(Int), gap : Int, place : Int) uses Memory {
    func distance(start : Int) -> Int { return place_after(slots, place - start) }
    var slot = Mutable.get!(slots, place)
    if (slot == 0) {
        Mutable.set!(slots, gap, 0)
    } else if (distance(place_after(slots, code_in(slot))) >= distance(gap)) {
        Mutable.set!(slots, gap, slot)
        close_gap!(slots, place, place_after(slots, place))
    } else {
        close_gap!(slots, gap, place_after(slots, place))
    }
}

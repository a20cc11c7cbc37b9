// Arrays of Bool that are updated in place, and take one bit for each. They are indexed from 1, and
// an index that is out of bounds ends the program.
module Std.Flags

import Std.Int as Int
import Std.Mutable as Mutable
import Std.Mutable.Memory

// A fixed number of flags.
export opaque type Flags = Flags(size : Int, words : Mutable.Array(Int))

// So many flags, all with this value.
export func make(size : Int, value : Bool) uses Memory -> Flags {
    if (size < 0) { die($"Flags.make needs a size of 0 or more, not {size}") }
    return Flags(size, Mutable.make!(size / 64 + 1, if value then -1 else 0))
}

// The number of flags.
export func length(flags : Flags) -> Int { return flags.size }

// The flag at an index.
export func get(flags : Flags, index : Int) observes Memory -> Bool {
    var word = Mutable.get!(flags.words, word_of(flags, index))
    return Int.bit_and(word, bit_of(index)) != 0
}

// Replaces the flag at an index.
export func set(flags : Flags, index : Int, value : Bool) uses Memory {
    Mutable.update!(flags.words, word_of(flags, index), \word -> with_bit(word, index, value))
}

func with_bit(word : Int, index : Int, value : Bool) -> Int {
    return if value then Int.bit_or(word, bit_of(index))
        else Int.bit_and(word, Int.bit_not(bit_of(index)))
}

// A shift is taken modulo 64.
func bit_of(index : Int) -> Int { return Int.shift_left(1, index) }

func word_of(flags : Flags, index : Int) -> Int {
    if (index < 1 or index > flags.size) { out_of_bounds(index, flags.size) }
    return Int.shift_right(index, 6) + 1
}

func out_of_bounds(index : Int, size : Int) {
    die($"index {index} is out of bounds for {size} flags")
}

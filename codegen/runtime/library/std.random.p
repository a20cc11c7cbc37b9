// Pseudo-random values. Each function gives a value and the generator to use next, so the same seed
// gives the same values everywhere. They are not fit for secrets.
module Std.Random

import Std.Float as Float
import Std.Int as Int
import Std.List as List

// The state of Steele, Lea and Flood's SplitMix64.
export opaque type Generator = Generator(state : Int)

// The generator for a seed.
export func seed(number : Int) -> Generator { return Generator(number) }

// A generator that differs from one run of the program to the next.
export func from_clock() observes Time -> Generator { return Generator(nanoseconds!()) }

func nanoseconds() observes Time -> Int foreign(clock_wall)

// Any Int, all equally likely.
export func bits(generator : Generator) -> (Int, Generator) {
    var state = generator.state + 0x9E3779B97F4A7C15
    var mixed = stir(stir(state, 30) * 0xBF58476D1CE4E5B9, 27) * 0x94D049BB133111EB
    return stir(mixed, 31), Generator(state)
}

func stir(value : Int, shift : Int) -> Int {
    return Int.bit_xor(value, Int.shift_right_unsigned(value, shift))
}

// An Int from `low` to `high`, both included and all equally likely.
export func int(generator : Generator, low : Int, high : Int) -> (Int, Generator) {
    if (low > high) {
        die($"Random.int has no number from {low} to {high}")
    }
    var drawn, var next = bits(generator)
    var span = high - low
    if (span < 0 or span == Int.greatest) {
        // At least half of all Ints are in the range.
        if (drawn < low or drawn > high) { return int(next, low, high) }
        return drawn, next
    }
    var positive = Int.shift_right_unsigned(drawn, 1)
    var offset = positive % (span + 1)
    // The last, incomplete round of offsets would favour the small ones.
    if (positive - offset + span < 0) { return int(next, low, high) }
    return low + offset, next
}

// A Float that is at least 0 and less than 1.
export func float(generator : Generator) -> (Float, Generator) {
    var drawn, var next = bits(generator)
    return Float.from_int(Int.shift_right_unsigned(drawn, 11)) / 9007199254740992.0, next
}

// True or False, equally likely.
export func bool(generator : Generator) -> (Bool, Generator) {
    var drawn, var next = bits(generator)
    return drawn < 0, next
}

// One of the items, of which there must be some.
export func choose(generator : Generator, items : Array('t)) -> ('t, Generator) {
    if (Builtin.array_length(items) == 0) {
        die("Random.choose has no items to choose from")
    }
    var index, var next = int(generator, 1, Builtin.array_length(items))
    return items[index], next
}

// So many values of `draw`.
export func list(
    generator : Generator,
    size : Int,
    draw : func(Generator) uses 'r -> ('t, Generator),
) uses 'r -> (List('t), Generator) {
    for [_ <- 1..size] {
        accumulator before after initial generator
        var item, after = draw!(before)
        output items = list of item
        output next = value of after
    }
    return items, next
}

// The items in a random order.
export func shuffle(generator : Generator, items : List('t)) -> (List('t), Generator) {
    var keys, var next = list(generator, List.length(items), bits)
    var sorted = List.sort_by(List.zip(keys, items), \(var key, _) -> key)
    return List.map(sorted, \(_, var item) -> item), next
}

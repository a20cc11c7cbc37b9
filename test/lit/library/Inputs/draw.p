// Random values for `Test.for_all`. Each function takes a generator and a size.
module Draw

import Std.Int as Int
import Std.Random as Random
import Std.Random.Generator
import Std.String as String

// Often the same as another, so that lists have duplicates and maps have keys in common.
export func small(generator : Generator, size : Int) -> (Int, Generator) {
    return Random.int(generator, -size, size)
}

// Of any number of bits, and often at a limit.
export func int(generator : Generator, _ : Int) -> (Int, Generator) {
    var bits, var second = Random.bits(generator)
    var shift, var third = Random.int(second, 0, 63)
    var value = Int.shift_right(bits, shift)
    return Random.choose(third, [: value, value, value, value, Int.least, Int.greatest :])
}

export func list(
    generator : Generator,
    size : Int,
    item : func(Generator, Int) -> ('t, Generator),
) -> (List('t), Generator) {
    var length, var next = Random.int(generator, 0, size)
    return Random.list(next, length, \before -> item(before, size))
}

export func ints(generator : Generator, size : Int) -> (List(Int), Generator) {
    return list(generator, size, small)
}

// Its code points are of one to four bytes.
export func text(generator : Generator, size : Int) -> (String, Generator) {
    var alphabet = [: "a", "a", "b", "B", ",", " ", "\t", "\r", "\n", "é", "€", "𝄞" :]
    var pieces, var next = list(generator, size, \before, _ -> Random.choose(before, alphabet))
    return String.join(pieces, ""), next
}

export func short_text(generator : Generator, _ : Int) -> (String, Generator) {
    return text(generator, 2)
}

export func pair(
    first : func(Generator, Int) -> ('a, Generator),
    second : func(Generator, Int) -> ('b, Generator),
) -> func(Generator, Int) -> (('a, 'b), Generator) {
    return \generator, size -> {
        var a, var between = first(generator, size)
        var b, var next = second(between, size)
        return (a, b), next
    }
}

// Assertions, for the `test_` functions that `plasma test` runs. One that fails ends the test with
// the values at fault.
module Std.Test

import Std.Float as Float
import Std.Random as Random

// Fails with `message` unless the condition holds.
export func check(condition : Bool, message : String) {
    if (not condition) { die(message) }
}

// Fails unless the two values are equal.
export func equal(actual : 't, expected : 't) {
    if (actual != expected) { die($"expected {show(expected)}, but got {show(actual)}") }
}

// Fails if the two values are equal.
export func not_equal(actual : 't, unwanted : 't) {
    if (actual == unwanted) { die($"expected anything but {show(unwanted)}") }
}

// Fails unless the two numbers differ by at most `tolerance`.
export func near(actual : Float, expected : Float, tolerance : Float) {
    if (not (actual == expected or Float.abs(actual - expected) <= tolerance)) {
        die($"expected {expected} to within {tolerance}, but got {actual}")
    }
}

// Fails unless the property holds for so many drawn values, which are the same in every run.
// `draw` is also given a size that grows from 0 to 100, so that a small value fails first.
export func for_all(
    cases : Int,
    draw : func(Random.Generator, Int) -> ('t, Random.Generator),
    holds : func('t) uses 'r -> Bool,
) uses 'r {
    for [var index <- 1..cases] {
        accumulator before after initial Random.seed(cases)
        var value, after = draw(before, (index - 1) * 101 / cases)
        if (not holds!(value)) { die($"the property fails for {show(value)}") }
    }
}

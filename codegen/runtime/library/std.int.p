// Whole numbers of 64 bits. Arithmetic wraps around. `String.to_int` reads one.
module Std.Int

// The least Int, -2 to the power 63.
export const least : Int = -9223372036854775808
// The greatest Int.
export const greatest : Int = 9223372036854775807

// The lesser of two numbers.
export func min(a : Int, b : Int) -> Int { return if a <= b then a else b }

// The greater of two numbers.
export func max(a : Int, b : Int) -> Int { return if a >= b then a else b }

// The number from `low` to `high` that is nearest to `value`.
export func clamp(value : Int, low : Int, high : Int) -> Int { return max(low, min(value, high)) }

// The distance from zero. That of `least` wraps around to itself.
export func abs(value : Int) -> Int { return if value < 0 then -value else value }

// Division that rounds down, where `/` rounds toward zero.
export func floor_div(value : Int, divisor : Int) -> Int {
    return if modulo(value, divisor) == value % divisor then value / divisor
        else value / divisor - 1
}

// The remainder of `floor_div`, which has the divisor's sign: `modulo(-1, 7)` is 6.
export func modulo(value : Int, divisor : Int) -> Int {
    var remainder = value % divisor
    return if remainder != 0 and bit_xor(remainder, divisor) < 0 then remainder + divisor
        else remainder
}

// `base` to the power `exponent`, which must not be negative.
export func pow(base : Int, exponent : Int) -> Int {
    if (exponent < 0) {
        die($"Int.pow needs an exponent of 0 or more, not {exponent}")
    }
    return times_power(1, base, exponent)
}

func times_power(factor : Int, base : Int, exponent : Int) -> Int {
    return if exponent == 0 then factor
        else
            times_power(
                if exponent % 2 == 1 then factor * base else factor,
                base * base,
                exponent / 2,
            )
}

// The greatest number whose square is at most `value`, which must not be negative.
export func sqrt(value : Int) -> Int {
    if (value < 0) {
        die($"Int.sqrt needs a number of 0 or more, not {value}")
    }
    // A Float has too few bits for a large Int, so the guess may be one too many.
    var guess = float_to_int(float_sqrt(int_to_float(value)))
    return if guess * guess > value then guess - 1 else guess
}

func int_to_float(value : Int) -> Float foreign(int_to_float)
func float_sqrt(value : Float) -> Float foreign(float_sqrt)
func float_to_int(value : Float) -> Int foreign(float_to_int)

// The greatest common divisor. `gcd(0, 0)` is 0.
export func gcd(a : Int, b : Int) -> Int { return if b == 0 then abs(a) else gcd(b, a % b) }

// The digits in a base from 2 to 36: `to_base(-255, 16)` is "-ff".
export func to_base(value : Int, base : Int) -> String {
    if (base < 2 or base > 36) {
        die($"Int.to_base needs a base from 2 to 36, not {base}")
    }
    var digit = abs(value % base)
    var code =
        if digit < 10 then codepoint_to_number("0") + digit
        else codepoint_to_number("a") + digit - 10
    var leading =
        if value / base != 0 then to_base(value / base, base) else if value < 0 then "-" else ""
    return leading ++ codepoint_to_string(Builtin.int_to_codepoint(code))
}

// The bits that are set in both.
export func bit_and(a : Int, b : Int) -> Int foreign(int_and)
// The bits that are set in either.
export func bit_or(a : Int, b : Int) -> Int foreign(int_or)
// The bits that are set in just one.
export func bit_xor(a : Int, b : Int) -> Int foreign(int_xor)
// Every bit flipped.
export func bit_not(value : Int) -> Int foreign(int_comp)
// Moves the bits left by `count`, modulo 64.
export func shift_left(value : Int, count : Int) -> Int foreign(int_lshift)
// Moves the bits right by `count`, modulo 64, and keeps the sign.
export func shift_right(value : Int, count : Int) -> Int foreign(int_ashift)
// Moves the bits right by `count`, modulo 64, and fills with zeros.
export func shift_right_unsigned(value : Int, count : Int) -> Int foreign(int_rshift)

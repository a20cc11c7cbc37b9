// IEEE 754 numbers of double precision, and maths. Angles are in radians. An operation with no
// answer gives NaN. `String.to_float` reads a number, and `show` writes one.
module Std.Float

// Half a turn.
export const pi : Float = 3.141592653589793
// The base of natural logarithms.
export const e : Float = 2.718281828459045
// More than every number.
export const infinity : Float = 1.0 / 0.0

// The nearest Float.
export func from_int(value : Int) -> Float foreign(int_to_float)
// Drops the fraction. A number out of range gives the nearest Int, and NaN gives 0.
export func to_int(value : Float) -> Int foreign(float_to_int)
// Text with so many decimal places: `to_fixed(pi, 2)` is "3.14".
export func to_fixed(value : Float, places : Int) -> String foreign(float_to_fixed)

// Whether this is NaN, the one value that does not equal itself.
export func is_nan(value : Float) -> Bool { return value != value }

// Whether this is neither infinite nor NaN.
export func is_finite(value : Float) -> Bool { return abs(value) < infinity }

// The lesser of two numbers, or NaN if either is.
export func min(a : Float, b : Float) -> Float { return if a <= b or is_nan(a) then a else b }

// The greater of two numbers, or NaN if either is.
export func max(a : Float, b : Float) -> Float { return if a >= b or is_nan(a) then a else b }

// The number from `low` to `high` that is nearest to `value`.
export func clamp(value : Float, low : Float, high : Float) -> Float {
    return max(low, min(value, high))
}

// The distance from zero.
export func abs(value : Float) -> Float foreign(float_abs)
// Rounds down to a whole number.
export func floor(value : Float) -> Float foreign(float_floor)
// Rounds up to a whole number.
export func ceil(value : Float) -> Float foreign(float_ceil)
// Rounds to the nearest whole number. Halves go away from zero.
export func round(value : Float) -> Float foreign(float_round)
// What is left after dividing. It has the sign of `value`, as `%` does for an Int.
export func remainder(value : Float, divisor : Float) -> Float foreign(float_mod)

// The square root.
export func sqrt(value : Float) -> Float foreign(float_sqrt)
// `base` to the power `exponent`.
export func pow(base : Float, exponent : Float) -> Float foreign(float_pow)
// `e` to the power `exponent`.
export func exp(exponent : Float) -> Float foreign(float_exp)
// The natural logarithm.
export func log(value : Float) -> Float foreign(float_log)

// The sine.
export func sin(angle : Float) -> Float foreign(float_sin)
// The cosine.
export func cos(angle : Float) -> Float foreign(float_cos)
// The tangent.
export func tan(angle : Float) -> Float foreign(float_tan)
// The angle that has this sine, from `-pi / 2.0` to `pi / 2.0`.
export func asin(value : Float) -> Float foreign(float_asin)
// The angle that has this cosine, from 0 to `pi`.
export func acos(value : Float) -> Float foreign(float_acos)
// The angle from the x axis to the point (x, y), from `-pi` to `pi`.
export func atan2(y : Float, x : Float) -> Float foreign(float_atan2)

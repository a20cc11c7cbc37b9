// RUN: run-both %s -I %S/Inputs --warnings-as-errors
module NumberLaws

import Draw
import Std.CodePoint as CodePoint
import Std.Float as Float
import Std.Int as Int
import Std.List as List
import Std.Map as Map
import Std.Maybe as Maybe
import Std.Random as Random
import Std.String as String
import Std.Test as Test

func division() {
    Test.for_all(500, Draw.pair(Draw.int, Draw.int), \(var a, var b) -> {
        if (b == 0) { return True }
        var left_over, var common = Int.modulo(a, b), Int.gcd(a, b)
        return Int.floor_div(a, b) * b + left_over == a
            and (if b > 0 then 0 <= left_over and left_over < b
                else b < left_over and left_over <= 0)
            and a % common == 0
            and b % common == 0
            and Int.gcd(a / common, b / common) == 1
    })
}

func powers() {
    Test.for_all(200, Draw.pair(Draw.int, Draw.small), \(var base, var n) -> {
        for [_ <- 1..Int.abs(n)] {
            output expected = product of base
        }
        return Int.pow(base, Int.abs(n)) == expected
    })
    Test.for_all(
        500,
        \generator, _ -> Random.int(generator, 1, 3037000499),
        \root -> Int.sqrt(root * root) == root and Int.sqrt(root * root - 1) == root - 1,
    )
    Test.equal(Int.sqrt(Int.greatest), 3037000499)
}

func digits_and_bits() {
    Test.for_all(300, Draw.pair(Draw.int, Draw.small), \(var n, var other) -> {
        var base = Int.clamp(other, 2, 36)
        var size = String.fold(
            String.replace(Int.to_base(n, base), "-", ""),
            0,
            \so_far, c ->
                so_far * base + Maybe.expect(CodePoint.digit_value(c, base), "not a digit"),
        )
        return Int.to_base(n, 10) == show(n)
            and size == Int.abs(n)
            and Int.bit_and(n, other) + Int.bit_or(n, other) == n + other
            and Int.bit_xor(n, -1) == Int.bit_not(n)
            and Int.shift_left(n, 3) == n * 8
            and Int.shift_right(n, 3) == Int.floor_div(n, 8)
    })
    Test.equal(Int.shift_right_unsigned(-1, 1), Int.greatest)
}

func maths() {
    Test.for_all(300, \generator, _ -> Random.float(generator), \x -> {
        Test.near(Float.asin(Float.sin(x)), x, 1.0e-12)
        Test.near(Float.cos(Float.acos(x)), x, 1.0e-12)
        Test.near(Float.atan2(Float.tan(x), 1.0), x, 1.0e-12)
        Test.near(Float.log(Float.exp(x)), x, 1.0e-12)
        Test.near(Float.pow(x, 0.5), Float.sqrt(x), 1.0e-12)
        return x >= 0.0 and x < 1.0 and String.to_float(show(x)) == Some(x)
    })
    Test.equal(
        List.map([Float.floor, Float.ceil, Float.round, Float.abs], \f -> f(-2.5)),
        [-3.0, -2.0, -3.0, 2.5],
    )
    Test.equal(List.map([-2.9, Float.infinity, 0.0 / 0.0], Float.to_int), [-2, Int.greatest, 0])
    Test.equal(List.map([1.0, -Float.infinity, 0.0 / 0.0], Float.is_finite), [True, False, False])
    Test.equal(Float.remainder(-7.5, 2.0), -1.5)
    Test.equal(List.map([-1.0, 0.5, 2.0], \x -> Float.clamp(x, 0.0, 1.0)), [0.0, 0.5, 1.0])
    Test.check(Float.is_nan(Float.min(1.0, 0.0 / 0.0)), "min lost a NaN")
    Test.check(Float.is_nan(Float.max(0.0 / 0.0, 1.0)), "max lost a NaN")
    Test.equal((Float.to_fixed(Float.pi, 2), Float.log(Float.e)), ("3.14", 1.0))
}

func randomness() {
    var first_three, _ = Random.list(Random.seed(0), 3, Random.bits)
    Test.equal(first_three, [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F])
    Test.for_all(500, Draw.pair(Draw.int, Draw.int), \(var a, var b) -> {
        var n, _ = Random.int(Random.seed(a + b), Int.min(a, b), Int.max(a, b))
        return Int.min(a, b) <= n and n <= Int.max(a, b)
    })
    var orders, var next = Random.list(Random.seed(1), 6000, \g -> Random.shuffle(g, [1, 2, 3]))
    var groups = Map.group_by(orders, \order -> order)
    Test.equal(List.map(Map.keys(groups), List.sort), List.repeat([1, 2, 3], 6))
    for [var group <- Map.values(groups)] {
        Test.near(Float.from_int(List.length(group)), 1000.0, 120.0)
    }
    var tosses, _ = Random.list(next, 2000, Random.bool)
    Test.near(Float.from_int(List.count(tosses, \heads -> heads)), 1000.0, 90.0)
}

func beside_letters(first : Int, last : Int) -> List(Int) {
    for [_ <- ["a", "b"], var number <- first..last] {
        output numbers = list of number
    }
    return numbers
}

func ranges_at_the_ends() {
    Test.equal(beside_letters(Int.least, Int.greatest - 1), [Int.least, Int.least + 1])
    Test.equal(beside_letters(Int.greatest, Int.greatest), [Int.greatest])
    Test.equal(beside_letters(Int.greatest, Int.least), [])
}

entrypoint
func main() -> Int {
    division()
    powers()
    digits_and_bits()
    maths()
    randomness()
    ranges_at_the_ends()
    return 0
}

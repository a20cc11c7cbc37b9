// RUN: run-both %s -I %S/Inputs --warnings-as-errors
module StringLaws

import Draw
import Std.CodePoint as CodePoint
import Std.Int as Int
import Std.List as List
import Std.Maybe as Maybe
import Std.String as String
import Std.Test as Test

func agrees_with_lists() {
    Test.for_all(300, Draw.pair(Draw.text, Draw.small), \(var text, var n) -> {
        var characters = String.code_points(text)
        var agree = \actual, expected -> String.code_points(actual) == expected
        var unindented = List.drop_while(characters, CodePoint.is_space)
        var trimmed = List.reverse(List.drop_while(List.reverse(unindented), CodePoint.is_space))
        return String.from_code_points(characters) == text
            and String.length(text) == List.length(characters)
            and agree(String.take(text, n), List.take(characters, n))
            and agree(String.drop(text, n), List.drop(characters, n))
            and agree(String.slice(text, 3, n), List.drop(List.take(characters, n), 2))
            and agree(String.trim_start(text), unindented)
            and agree(String.trim(text), trimmed)
            and agree(String.repeat(text, n % 7), List.concat(List.repeat(characters, n % 7)))
            and String.fold(text, [], \earlier, c -> [c | earlier]) == List.reverse(characters)
            and String.all(text, CodePoint.is_letter) == List.all(characters, CodePoint.is_letter)
            and String.length(String.pad_end(text, n, "é")) == Int.max(n, String.length(text))
    })
}

func searching() {
    Test.for_all(500, Draw.pair(Draw.text, Draw.short_text), \(var text, var part) -> {
        var size = String.length(part)
        var is_at = \position -> String.slice(text, position, position + size - 1) == part
        var found = List.find(List.range(1, String.length(text) + 1), is_at)
        var pieces = String.split(text, part)
        return String.find(text, part) == found
            and String.contains(text, part) == Maybe.is_some(found)
            and String.starts_with(text, part) == is_at(1)
            and String.ends_with(text, part) == is_at(String.length(text) - size + 1)
            and String.strip_prefix(part ++ text, part) == Some(text)
            and String.strip_suffix(text ++ part, part) == Some(text)
            and String.split_once(text, part)
                == Maybe.map(
                    found,
                    \position -> (
                        String.take(text, position - 1),
                        String.drop(text, position + size - 1),
                    ),
                )
            and String.join(pieces, part) == text
            and (size == 0 or not List.any(pieces, \piece -> String.contains(piece, part)))
            and compare(text, part) == compare(String.code_points(text), String.code_points(part))
    })
}

func lines_and_words() {
    Test.for_all(300, Draw.text, \text -> {
        var spaced = List.fold(
            ["\t", "\r", "\n"],
            text,
            \so_far, gap -> String.replace(so_far, gap, " "),
        )
        return String.words(text) == List.filter(String.split(spaced, " "), \word -> word != "")
            and String.lines(text ++ "x")
                == String.split(String.replace(text, "\r\n", "\n") ++ "x", "\n")
    })
    Test.equal(String.lines(""), [])
    Test.equal(String.lines("a\r\n\nb\n"), ["a", "", "b"])
    Test.equal(String.split("a,,b,", ","), ["a", "", "b", ""])
    Test.equal(String.split("né", ""), ["n", "é"])
    Test.equal(String.runs("a1 23", CodePoint.is_digit), ["1", "23"])
    Test.equal(String.pad_start("7", 3, "0"), "007")
    Test.equal(String.byte_size("aé€𝄞"), 10)
}

func numbers() {
    Test.for_all(500, Draw.int, \n -> String.to_int(show(n)) == Some(n))
    Test.equal(String.to_int("+007"), Some(7))
    var too_large = ["9223372036854775808", "-9223372036854775809", "18446744073709551617"]
    for [var text <- ["", "-", "--1", " 1", "1 ", "1.0", "1e3", "0x1", "٣" | too_large]] {
        Test.equal((text, String.to_int(text)), (text, None))
    }
    Test.equal(
        List.map(["12", "-.5", "6.02e23"], String.to_float),
        [Some(12.0), Some(-0.5), Some(6.02e23)],
    )
    // An exponent takes the reading off its quick path.
    Test.for_all(1000, Draw.pair(Draw.int, Draw.small), \(var n, var point) -> {
        var digits = show(Int.shift_right_unsigned(n, 1))
        var text = String.take(digits, point % 16) ++ "." ++ String.drop(digits, point % 16)
        return Maybe.is_some(String.to_float(text))
            and String.to_float(text) == String.to_float(text ++ "e0")
    })
    for [var text <- ["", ".", "1.2.3", "1e", "1,5", "nan", "inf", "1e999", " 1"]] {
        Test.equal((text, String.to_float(text)), (text, None))
    }
}

func letters() {
    Test.equal(String.to_lower("AZ@[ ÉCOLE Ⱥ ДА"), "az@[ école ⱥ да")
    Test.equal(String.to_upper("az`{ straße ɐ"), "AZ`{ STRAßE Ɐ")
    Test.equal(
        String.runs("l’e\u{301}té, 中文 x2", CodePoint.is_letter),
        ["l", "e\u{301}té", "中文", "x"],
    )
    Test.equal(String.runs("ب٠٩ｘ０９𝟿ж", CodePoint.is_letter), ["ب", "ｘ", "ж"])
    var digits = List.map(String.code_points("09aFg "), \c -> CodePoint.digit_value(c, 16))
    Test.equal(digits, [Some(0), Some(9), Some(10), Some(15), None, None])
    Test.equal(Maybe.map(CodePoint.from_int(0x20AC), CodePoint.to_string), Some("€"))
    Test.equal(List.filter_map([-1, 0xD800, 0xDFFF, 0x110000], CodePoint.from_int), [])
}

entrypoint
func main() -> Int {
    agrees_with_lists()
    searching()
    lines_and_words()
    numbers()
    letters()
    return 0
}

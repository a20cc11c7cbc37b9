// Single Unicode characters. A literal of one character, such as `"a"`, is a CodePoint wherever one
// is wanted.
module Std.CodePoint

// The character's number in Unicode.
export func to_int(character : CodePoint) -> Int foreign(small_to_int)

// The character with this number. Surrogates, from 0xD800 to 0xDFFF, are not characters.
export func from_int(number : Int) -> Maybe(CodePoint) {
    var is_valid = (number >= 0 and number < 0xD800) or (number > 0xDFFF and number <= 0x10FFFF)
    return if is_valid then Some(Builtin.int_to_codepoint(number)) else None
}

// A string of just this character.
export func to_string(character : CodePoint) -> String foreign(codepoint_to_string)

// Whether it is one of `0` to `9`.
export func is_digit(character : CodePoint) -> Bool { return is_between(character, "0", "9") }

// The value of a digit in a base of up to 36, where `a` or `A` is 10.
export func digit_value(character : CodePoint, base : Int) -> Maybe(Int) {
    var value =
        if is_digit(character) then to_int(character) - to_int("0")
        else if is_between(character, "a", "z") then to_int(character) - to_int("a") + 10
        else if is_between(character, "A", "Z") then to_int(character) - to_int("A") + 10
        else base
    return if value < base then Some(value) else None
}

// Whether it is a letter of any script, or a mark that combines with one, such as an accent.
export func is_letter(character : CodePoint) -> Bool {
    return if to_int(character) >= 128 then is_unicode_letter(character)
        else is_between(character, "a", "z") or is_between(character, "A", "Z")
}

// Whether it is a space, a tab, or one of ASCII's four line and page breaks.
export func is_space(character : CodePoint) -> Bool {
    return match (codepoint_category(character)) {
        Whitespace -> True
        Other -> False
    }
}

func is_unicode_letter(character : CodePoint) -> Bool foreign(codepoint_is_letter)

func is_between(character : CodePoint, low : CodePoint, high : CodePoint) -> Bool {
    return to_int(character) >= to_int(low) and to_int(character) <= to_int(high)
}

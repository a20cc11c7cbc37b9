// Unicode text. Lengths and positions count code points, from 1, and take linear time to find. The
// language itself has `++`, `==`, `<` and `$"{…}"`; strings are ordered by code point.
module Std.String

import Std.CodePoint as CodePoint
import Std.Int as Int

// Within this module, an offset counts bytes from 0. Only a flat string can be read at one.
func flatten(text : String) -> String foreign(string_flat)
func byte_at(flat : String, offset : Int) -> Int foreign(string_byte)
func decode(flat : String, offset : Int) -> CodePoint foreign(string_decode)
func next(flat : String, offset : Int) -> Int foreign(string_next)
func between(text : String, start : Int, stop : Int) -> String foreign(string_slice)
func search(text : String, part : String, start : Int) -> Int foreign(string_find)
func join_array(pieces : Array(String), separator : String) -> String foreign(string_join)
func float_or_nan(text : String) -> Float foreign(float_parse)

func onward(text : String, start : Int) -> String { return between(text, start, byte_size(text)) }

// The number of code points.
export func length(text : String) -> Int foreign(string_length)

// The number of bytes in UTF-8, in constant time.
export func byte_size(text : String) -> Int foreign(string_size)

// Whether this is `""`.
export func is_empty(text : String) -> Bool { return byte_size(text) == 0 }

// The pieces, with the separator between each and the next.
export func join(pieces : List(String), separator : String) -> String {
    return join_array(Builtin.array_from_list(pieces), separator)
}

// So many copies of the text.
export func repeat(text : String, times : Int) -> String {
    if (times <= 0) { return "" }
    var half = repeat(text, times / 2)
    return if times % 2 == 0 then half ++ half else half ++ half ++ text
}

// Puts `filler` before the text until it is `width` code points long.
export func pad_start(text : String, width : Int, filler : CodePoint) -> String {
    return padding(text, width, filler) ++ text
}

// Puts `filler` after the text until it is `width` code points long.
export func pad_end(text : String, width : Int, filler : CodePoint) -> String {
    return text ++ padding(text, width, filler)
}

func padding(text : String, width : Int, filler : CodePoint) -> String {
    return repeat(CodePoint.to_string(filler), Int.max(width, 0) - length(text))
}

// Each letter in lower case, whatever the user's locale.
export func to_lower(text : String) -> String foreign(string_lower)

// Each letter in upper case. One that has no single capital, such as `ß`, stays as it is.
export func to_upper(text : String) -> String foreign(string_upper)

// The first so many code points, or all if there are fewer.
export func take(text : String, amount : Int) -> String {
    return between(text, 0, advance(flatten(text), 0, amount))
}

// What `take` leaves.
export func drop(text : String, amount : Int) -> String {
    return onward(text, advance(flatten(text), 0, amount))
}

// The code points from position `first` to `last`, both included, as far as the text has them.
export func slice(text : String, first : Int, last : Int) -> String {
    return drop(take(text, last), Int.max(first, 1) - 1)
}

func advance(flat : String, offset : Int, amount : Int) -> Int {
    return if amount <= 0 or offset == byte_size(flat) then offset
        else advance(flat, next(flat, offset), amount - 1)
}

// The text without spaces, tabs and line breaks at either end.
export func trim(text : String) -> String { return trim_end(trim_start(text)) }

// The text without spaces, tabs and line breaks at its start.
export func trim_start(text : String) -> String {
    return onward(text, skip(flatten(text), 0, CodePoint.is_space))
}

// The text without spaces, tabs and line breaks at its end.
export func trim_end(text : String) -> String {
    return between(text, 0, before_spaces(flatten(text), byte_size(text)))
}

func before_spaces(flat : String, offset : Int) -> Int {
    // Every space is one byte, and no byte of a longer code point looks like one.
    return if offset > 0
        and CodePoint.is_space(Builtin.int_to_codepoint(byte_at(flat, offset - 1))) then
            before_spaces(flat, offset - 1)
        else offset
}

// The offset of the first code point, from `offset` on, that fails the test.
func skip(flat : String, offset : Int, test : func(CodePoint) uses 'r -> Bool) uses 'r -> Int {
    if (offset == byte_size(flat)) { return offset }
    if (not test!(decode(flat, offset))) { return offset }
    return skip!(flat, next(flat, offset), test)
}

// Whether `part` is somewhere in the text.
export func contains(text : String, part : String) -> Bool { return search(text, part, 0) >= 0 }

// The position at which `part` first starts.
export func find(text : String, part : String) -> Maybe(Int) {
    var offset = search(text, part, 0)
    return if offset < 0 then None else Some(length(between(text, 0, offset)) + 1)
}

// Whether the text begins with `prefix`.
export func starts_with(text : String, prefix : String) -> Bool { return has_at(text, 0, prefix) }

// Whether the text ends with `suffix`.
export func ends_with(text : String, suffix : String) -> Bool {
    return has_at(text, byte_size(text) - byte_size(suffix), suffix)
}

// What follows `prefix`, if the text begins with it.
export func strip_prefix(text : String, prefix : String) -> Maybe(String) {
    return if starts_with(text, prefix) then Some(onward(text, byte_size(prefix))) else None
}

// What comes before `suffix`, if the text ends with it.
export func strip_suffix(text : String, suffix : String) -> Maybe(String) {
    return if ends_with(text, suffix) then
        Some(between(text, 0, byte_size(text) - byte_size(suffix)))
        else None
}

func has_at(text : String, start : Int, part : String) -> Bool {
    if (start < 0 or start + byte_size(part) > byte_size(text)) { return False }
    var flat, var wanted = flatten(text), flatten(part)
    for [var offset <- 0..byte_size(part) - 1] {
        if (byte_at(flat, start + offset) != byte_at(wanted, offset)) { return False }
    }
    return True
}

// Puts `new` for every `old`, from left to right. An empty `old` is found between code points.
export func replace(text : String, old : String, new : String) -> String {
    return join(split(text, old), new)
}

// The pieces between separators: `split("a,,b", ",")` is `["a", "", "b"]`. An empty separator
// gives each code point alone.
export func split(text : String, separator : String) -> List(String) {
    if (not is_empty(separator)) { return split_from(text, 0, separator) }
    for [var character <- code_points(text)] {
        output pieces = list of CodePoint.to_string(character)
    }
    return pieces
}

func split_from(text : String, start : Int, separator : String) -> List(String) {
    var stop = search(text, separator, start)
    return if stop < 0 then [onward(text, start)]
        else [between(text, start, stop) | split_from(text, stop + byte_size(separator), separator)]
}

// The text before and after the first separator.
export func split_once(text : String, separator : String) -> Maybe((String, String)) {
    var stop = search(text, separator, 0)
    return if stop < 0 then None
        else Some((between(text, 0, stop), onward(text, stop + byte_size(separator))))
}

// The lines, without their LF or CRLF. The last needs neither.
export func lines(text : String) -> List(String) { return lines_from(flatten(text), 0) }

func lines_from(flat : String, start : Int) -> List(String) {
    if (start == byte_size(flat)) { return [] }
    var feed = search(flat, "\n", start)
    if (feed < 0) { return [onward(flat, start)] }
    var has_return = feed > start and byte_at(flat, feed - 1) == CodePoint.to_int("\r")
    return [
        between(flat, start, if has_return then feed - 1 else feed)
        | lines_from(flat, feed + 1)
    ]
}

// The pieces between spaces, tabs and line breaks. None is empty.
export func words(text : String) -> List(String) {
    return runs(text, \character -> not CodePoint.is_space(character))
}

// The longest stretches of code points that pass the test: `runs("a1 23", CodePoint.is_digit)` is
// `["1", "23"]`.
export func runs(text : String, test : func(CodePoint) -> Bool) -> List(String) {
    return runs_from(flatten(text), 0, test)
}

func runs_from(flat : String, offset : Int, test : func(CodePoint) -> Bool) -> List(String) {
    var start = skip(flat, offset, \character -> not test(character))
    if (start == byte_size(flat)) { return [] }
    var stop = skip(flat, next(flat, start), test)
    return [between(flat, start, stop) | runs_from(flat, stop, test)]
}

// The code points, in order.
export func code_points(text : String) -> List(CodePoint) {
    return code_points_from(flatten(text), 0)
}

func code_points_from(flat : String, offset : Int) -> List(CodePoint) {
    return if offset == byte_size(flat) then []
        else [decode(flat, offset) | code_points_from(flat, next(flat, offset))]
}

// The string of these code points.
export func from_code_points(characters : List(CodePoint)) -> String {
    for [var character <- characters] {
        output pieces = array of CodePoint.to_string(character)
    }
    return join_array(pieces, "")
}

// Combines the code points, from the first.
export func fold(
    text : String,
    start : 's,
    step : func('s, CodePoint) uses 'r -> 's,
) uses 'r -> 's {
    return fold_from!(flatten(text), 0, start, step)
}

func fold_from(
    flat : String,
    offset : Int,
    state : 's,
    step : func('s, CodePoint) uses 'r -> 's,
) uses 'r -> 's {
    if (offset == byte_size(flat)) { return state }
    var stepped = step!(state, decode(flat, offset))
    return fold_from!(flat, next(flat, offset), stepped, step)
}

// Whether every code point passes the test. It stops at the first that does not.
export func all(text : String, test : func(CodePoint) uses 'r -> Bool) uses 'r -> Bool {
    return skip!(flatten(text), 0, test) == byte_size(text)
}

// Moves a position past the code points that pass the test. With `string_begin`, `strpos_next` and
// `string_substring`, this lets a parser walk a string without copying it.
export func skip_while(position : StringPos, test : func(CodePoint) -> Bool) -> StringPos {
    return match (strpos_next(position)) {
        Some(var character) if test(character) -> skip_while(strpos_forward(position), test)
        _ -> position
    }
}

// Reads decimal digits, with an optional sign and nothing else. A number that is too large for an
// Int gives `None`.
export func to_int(text : String) -> Maybe(Int) {
    var is_negative = starts_with(text, "-")
    var start = if is_negative or starts_with(text, "+") then 1 else 0
    if (start == byte_size(text)) { return None }
    var flat = flatten(text)
    // The total is kept negative, since the least Int has no positive twin.
    for [var offset <- start..byte_size(flat) - 1] {
        accumulator before after initial 0
        var digit = byte_at(flat, offset) - CodePoint.to_int("0")
        if (digit < 0 or digit > 9 or before < Int.least / 10) { return None }
        after = before * 10 - digit
        if (after > 0) { return None }
        output negated = value of after
    }
    return if is_negative then Some(negated)
        else if negated == Int.least then None
        else Some(-negated)
}

// Reads a decimal number such as `12`, `-0.5` or `6.02e23`, and nothing else. A number that is too
// large for a Float gives `None`.
export func to_float(text : String) -> Maybe(Float) {
    var value = float_or_nan(text)
    // Only a finite number less itself is zero.
    return if value - value == 0.0 then Some(value) else None
}

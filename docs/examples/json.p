// Prints JSON with indentation, or says where it goes wrong.
//
//     plasma run json.p < FILE
module Json

import Std.CodePoint as CodePoint
import Std.IO as IO
import Std.Int as Int
import Std.List as List
import Std.Maybe as Maybe
import Std.String as String

// A number is kept as it was written, so that no digit is lost.
type Json
    = Null
    | Boolean(truth : Bool)
    | Number(digits : String)
    | Text(text : String)
    | Items(items : List(Json))
    | Object(members : List((String, Json)))

type Fault = Fault(at : StringPos, expected : String)

// A value, and the position after it.
type alias Parsed('t) = Result(('t, StringPos), Fault)

func parse(text : String) -> Result(Json, Fault) {
    (var json, var after) = parse_value(string_begin(text))?
    var end = skip_space(after)
    return if strpos_next(end) == None then Ok(json) else Error(Fault(end, "the end"))
}

func skip_space(at : StringPos) -> StringPos {
    return String.skip_while(at, \c -> c == " " or c == "\n" or c == "\r" or c == "\t")
}

// The position after one character, if that is next.
func accept(at : StringPos, wanted : CodePoint) -> Maybe(StringPos) {
    return if strpos_next(at) == Some(wanted) then Some(strpos_forward(at)) else None
}

func expect(at : StringPos, wanted : CodePoint) -> Result(StringPos, Fault) {
    return match (accept(at, wanted)) {
        Some(var after) -> Ok(after)
        None -> Error(Fault(at, show(wanted)))
    }
}

func parse_value(before : StringPos) -> Parsed(Json) {
    var at = skip_space(before)
    match (strpos_next(at)) {
        Some("{") -> {
            (var members, var after) = parse_sequence(strpos_forward(at), parse_member, "}")?
            return Ok((Object(members), after))
        }
        Some("[") -> {
            (var items, var after) = parse_sequence(strpos_forward(at), parse_value, "]")?
            return Ok((Items(items), after))
        }
        Some("\"") -> {
            (var text, var after) = parse_text(strpos_forward(at), "")?
            return Ok((Text(text), after))
        }
        Some(var c) if c == "-" or CodePoint.is_digit(c) -> { return parse_number(at) }
        _ -> {
            var after = String.skip_while(at, CodePoint.is_letter)
            return match (string_substring(at, after)) {
                "null" -> Ok((Null, after))
                "true" -> Ok((Boolean(True), after))
                "false" -> Ok((Boolean(False), after))
                _ -> Error(Fault(at, "a value"))
            }
        }
    }
}

func parse_member(at : StringPos) -> Parsed((String, Json)) {
    (var name, var after_name) = parse_text(expect(skip_space(at), "\"")?, "")?
    (var value, var after) = parse_value(expect(skip_space(after_name), ":")?)?
    return Ok(((name, value), after))
}

func parse_sequence(
    start : StringPos,
    parse_item : func(StringPos) -> Parsed('t),
    close : CodePoint,
) -> Parsed(List('t)) {
    func items_from(at : StringPos, earlier : List('t)) -> Parsed(List('t)) {
        (var item, var after_item) = parse_item(at)?
        var next = skip_space(after_item)
        return match (strpos_next(next)) {
            Some(",") -> items_from(strpos_forward(next), [item | earlier])
            Some(var c) if c == close -> Ok((List.reverse([item | earlier]), strpos_forward(next)))
            _ -> Error(Fault(next, $"\",\" or {show(close)}"))
        }
    }
    return match (accept(skip_space(start), close)) {
        Some(var after) -> Ok(([], after))
        None -> items_from(start, [])
    }
}

func parse_number(start : StringPos) -> Parsed(Json) {
    func digits(at : StringPos) -> Result(StringPos, Fault) {
        return match (strpos_next(at)) {
            Some(var c) if CodePoint.is_digit(c) -> Ok(String.skip_while(at, CodePoint.is_digit))
            _ -> Error(Fault(at, "a digit"))
        }
    }
    func skip_sign(at : StringPos) -> StringPos {
        return match (strpos_next(at)) {
            Some("-" | "+") -> strpos_forward(at)
            _ -> at
        }
    }
    var whole = skip_sign(start)
    var fraction = match (accept(whole, "0")) {
        Some(var after_zero) -> after_zero
        None -> digits(whole)?
    }
    var exponent = match (accept(fraction, ".")) {
        Some(var after_point) -> digits(after_point)?
        None -> fraction
    }
    var stop = match (strpos_next(exponent)) {
        Some("e" | "E") -> digits(skip_sign(strpos_forward(exponent)))?
        _ -> exponent
    }
    return Ok((Number(string_substring(start, stop)), stop))
}

func is_plain(c : CodePoint) -> Bool { return c >= " " and c != "\"" and c != "\\" }

// It starts after the opening quote.
func parse_text(start : StringPos, so_far : String) -> Parsed(String) {
    var stop = String.skip_while(start, is_plain)
    var text = so_far ++ string_substring(start, stop)
    match (accept(stop, "\\")) {
        Some(var escape) -> {
            (var character, var after) = parse_escape(escape)?
            return parse_text(after, text ++ CodePoint.to_string(character))
        }
        None -> { return Ok((text, expect(stop, "\"")?)) }
    }
}

// Each letter that may follow a backslash, with what the two stand for.
const escapes : List((CodePoint, CodePoint)) = [
    ("\"", "\""),
    ("\\", "\\"),
    ("n", "\n"),
    ("t", "\t"),
    ("r", "\r"),
    ("b", "\b"),
    ("f", "\f"),
    ("/", "/"),
]

func parse_escape(at : StringPos) -> Parsed(CodePoint) {
    match (List.find(escapes, \escape -> strpos_next(at) == Some(escape.first))) {
        Some((_, var character)) -> { return Ok((character, strpos_forward(at))) }
        None -> {
            var character = Maybe.and_then(accept(at, "u"), parse_code_point)
            return Maybe.to_result(character, Fault(at, "a valid escape"))
        }
    }
}

// One beyond 0xFFFF is written as a pair of UTF-16 surrogates.
func parse_code_point(at : StringPos) -> Maybe((CodePoint, StringPos)) {
    (var high, var between) = parse_hex(at, 4, 0)?
    if (high < 0xD800 or high > 0xDBFF) { return Some((CodePoint.from_int(high)?, between)) }
    (var low, var after) = parse_hex(accept(accept(between, "\\")?, "u")?, 4, 0)?
    if (low < 0xDC00 or low > 0xDFFF) { return None }
    return Some((CodePoint.from_int(0x10000 + (high - 0xD800) * 0x400 + low - 0xDC00)?, after))
}

func parse_hex(at : StringPos, digits : Int, so_far : Int) -> Maybe((Int, StringPos)) {
    if (digits == 0) { return Some((so_far, at)) }
    var digit = CodePoint.digit_value(strpos_next(at)?, 16)?
    return parse_hex(strpos_forward(at), digits - 1, so_far * 16 + digit)
}

func escape(character : CodePoint) -> String {
    if (is_plain(character)) { return CodePoint.to_string(character) }
    return match (List.find(escapes, \(_, var meaning) -> meaning == character)) {
        Some((var letter, _)) -> $"\\{letter}"
        None -> "\\u" ++ String.pad_start(Int.to_base(CodePoint.to_int(character), 16), 4, "0")
    }
}

func print_text(text : String) uses IO {
    print!("\"")
    print!(
        if String.all(text, is_plain) then text
        else String.fold(text, "", \escaped, c -> escaped ++ escape(c)),
    )
    print!("\"")
}

// `margin` is a line break and the indentation after it.
func print_json(json : Json, margin : String) uses IO {
    match (json) {
        Null -> { print!("null") }
        Boolean(var truth) -> { print!(if truth then "true" else "false") }
        Number(var digits) -> { print!(digits) }
        Text(var text) -> { print_text!(text) }
        Items(var items) -> { print_sequence!("[", items, "]", margin, print_json) }
        Object(var members) -> { print_sequence!("{", members, "}", margin, print_member) }
    }
}

func print_member(member : (String, Json), margin : String) uses IO {
    print_text!(member.first)
    print!(": ")
    print_json!(member.second, margin)
}

func print_sequence(
    open : String,
    items : List('t),
    close : String,
    margin : String,
    print_item : func('t, String) uses IO,
) uses IO {
    var inner = margin ++ "  "
    print!(open)
    for [var item <- items] {
        accumulator is_first next_is_first initial True
        if (not is_first) { print!(",") }
        print!(inner)
        print_item!(item, inner)
        next_is_first = False
    }
    if (not List.is_empty(items)) { print!(margin) }
    print!(close)
}

func describe(text : String, fault : Fault) -> String {
    var lines = String.split(string_substring(string_begin(text), fault.at), "\n")
    var column = String.length(Maybe.or_default(List.last(lines), "")) + 1
    return $"line {List.length(lines)}, column {column}: expected {fault.expected}"
}

entrypoint
func main() uses IO -> Int {
    var text = IO.read_input!()
    match (parse(text)) {
        Ok(var json) -> {
            print_json!(json, "\n")
            print!("\n")
            return 0
        }
        Error(var fault) -> {
            IO.print_error!(describe(text, fault))
            return 1
        }
    }
}

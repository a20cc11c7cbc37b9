// What every module can use without an import.
module Builtin

pragma global("Int", "Float", "String", "CodePoint", "StringPos", "Array", "List",
    "Bool", "False", "True", "Maybe", "None", "Some", "Result", "Error", "IOResult", "Ok", "EOF",
    "CodepointCategory", "Whitespace", "Other", "IO", "Environment", "Time",
    "print", "readline", "setenv", "int_to_string", "bool_to_string", "float_to_string",
    "codepoint_category", "codepoint_to_string", "codepoint_to_number",
    "string_begin", "string_end", "string_substring", "string_equals",
    "strpos_forward", "strpos_backward", "strpos_next", "strpos_prev",
    "compare", "hash", "show", "die")

// A whole number of 64 bits. Arithmetic wraps around.
export type Int foreign(word)
// An IEEE 754 number of double precision.
export type Float foreign(float)
// Unicode text.
export type String foreign(ref)
// One Unicode character.
export type CodePoint foreign(small)
// A sequence that never changes, indexed from 1 in constant time.
export type Array('t) foreign(ref)

export type Bool = False | True
export type List('t) = list_nil | list_cons(head : 't, tail : List('t))
export type Maybe('v) = None | Some(value : 'v)
export type Result('t, 'e) = Ok(value : 't) | Error(error : 'e)
export type IOResult('v) = Ok(value : 'v) | EOF
export type CodepointCategory = Whitespace | Other

export type Tuple2('a, 'b) = tuple2(first : 'a, second : 'b)
export type Tuple3('a, 'b, 'c) = tuple3(first : 'a, second : 'b, third : 'c)
export type Tuple4('a, 'b, 'c, 'd) = tuple4(first : 'a, second : 'b, third : 'c, fourth : 'd)
export type Tuple5('a, 'b, 'c, 'd, 'e) =
    tuple5(first : 'a, second : 'b, third : 'c, fourth : 'd, fifth : 'e)
export type Tuple6('a, 'b, 'c, 'd, 'e, 'f) =
    tuple6(first : 'a, second : 'b, third : 'c, fourth : 'd, fifth : 'e, sixth : 'f)
export type Tuple7('a, 'b, 'c, 'd, 'e, 'f, 'g) =
    tuple7(first : 'a, second : 'b, third : 'c, fourth : 'd, fifth : 'e, sixth : 'f, seventh : 'g)
export type Tuple8('a, 'b, 'c, 'd, 'e, 'f, 'g, 'h) =
    tuple8(first : 'a, second : 'b, third : 'c, fourth : 'd, fifth : 'e, sixth : 'f, seventh : 'g,
        eighth : 'h)

// The world outside the program. Every other resource is a part of it.
export resource IO from IO
export resource Environment from IO
export resource Time from IO

// Ends the program with exit code 1, after printing the message to standard error.
export func die(message : String) foreign(die)
func fail(message : String) foreign(fail)

// These four work on any type that has no functions in it.
export func equal(a : 't, b : 't) -> Bool foreign(equal)
// Gives -1, 0 or 1 as `a` comes before, with or after `b`.
export func compare(a : 't, b : 't) -> Int foreign(compare)
export func hash(value : 't) -> Int foreign(hash)
// The value as it would be written in a program.
export func show(value : 't) -> String foreign(show)

export func bool_not(a : Bool) -> Bool foreign(bool_not)
export func bool_and(a : Bool, b : Bool) -> Bool foreign(bool_and)
export func bool_or(a : Bool, b : Bool) -> Bool foreign(bool_or)

export func bool_to_string(value : Bool) -> String {
    return if value then "True" else "False"
}

export func int_add(a : Int, b : Int) -> Int foreign(int_add)
export func int_sub(a : Int, b : Int) -> Int foreign(int_sub)
export func int_mul(a : Int, b : Int) -> Int foreign(int_mul)
export func int_div(a : Int, b : Int) -> Int foreign(int_div)
export func int_mod(a : Int, b : Int) -> Int foreign(int_mod)
export func int_minus(a : Int) -> Int foreign(int_minus)
export func int_lt(a : Int, b : Int) -> Bool foreign(int_lt)
export func int_gt(a : Int, b : Int) -> Bool foreign(int_gt)
export func int_lteq(a : Int, b : Int) -> Bool foreign(int_lteq)
export func int_gteq(a : Int, b : Int) -> Bool foreign(int_gteq)
export func int_eq(a : Int, b : Int) -> Bool foreign(int_eq)
export func int_neq(a : Int, b : Int) -> Bool foreign(int_neq)
export func int_and(a : Int, b : Int) -> Int foreign(int_and)
export func int_or(a : Int, b : Int) -> Int foreign(int_or)
export func int_xor(a : Int, b : Int) -> Int foreign(int_xor)
export func int_comp(a : Int) -> Int foreign(int_comp)
export func int_lshift(a : Int, count : Int) -> Int foreign(int_lshift)
export func int_rshift(a : Int, count : Int) -> Int foreign(int_rshift)
export func int_to_string(value : Int) -> String foreign(int_to_string)
export func int_to_codepoint(number : Int) -> CodePoint foreign(int_to_small)

export func float_add(a : Float, b : Float) -> Float foreign(float_add)
export func float_sub(a : Float, b : Float) -> Float foreign(float_sub)
export func float_mul(a : Float, b : Float) -> Float foreign(float_mul)
export func float_div(a : Float, b : Float) -> Float foreign(float_div)
export func float_minus(a : Float) -> Float foreign(float_minus)
export func float_lt(a : Float, b : Float) -> Bool foreign(float_lt)
export func float_gt(a : Float, b : Float) -> Bool foreign(float_gt)
export func float_lteq(a : Float, b : Float) -> Bool foreign(float_lteq)
export func float_gteq(a : Float, b : Float) -> Bool foreign(float_gteq)
export func float_eq(a : Float, b : Float) -> Bool foreign(float_eq)
export func float_neq(a : Float, b : Float) -> Bool foreign(float_neq)
export func float_to_string(value : Float) -> String foreign(float_to_string)

export func codepoint_to_number(character : CodePoint) -> Int foreign(small_to_int)
export func codepoint_to_string(character : CodePoint) -> String foreign(codepoint_to_string)

// Whitespace is the space, the tab, and ASCII's four line and page breaks.
export func codepoint_category(character : CodePoint) -> CodepointCategory {
    var number = codepoint_to_number(character)
    return if number <= 32 and (number == 32 or (number >= 9 and number <= 13))
        then Whitespace else Other
}

export func string_concat(a : String, b : String) -> String foreign(string_concat)
export func string_equals(a : String, b : String) -> Bool foreign(string_equals)
func string_size(text : String) -> Int foreign(string_size)
func string_flat(text : String) -> String foreign(string_flat)
func string_decode(flat : String, offset : Int) -> CodePoint foreign(string_decode)
func string_next(flat : String, offset : Int) -> Int foreign(string_next)
func string_previous(flat : String, offset : Int) -> Int foreign(string_previous)
func string_slice(text : String, start : Int, stop : Int) -> String foreign(string_slice)
func same_string(a : String, b : String) -> Bool foreign(ref_same)

// A place in a string: before, between or after its code points.
export opaque type StringPos = StringPos(flat : String, offset : Int)

export func string_begin(text : String) -> StringPos {
    return StringPos(string_flat(text), 0)
}

export func string_end(text : String) -> StringPos {
    return StringPos(string_flat(text), string_size(text))
}

// The code point after a position.
export func strpos_next(position : StringPos) -> Maybe(CodePoint) {
    StringPos(var flat, var offset) = position
    return if offset >= string_size(flat) then None else Some(string_decode(flat, offset))
}

// The code point before a position.
export func strpos_prev(position : StringPos) -> Maybe(CodePoint) {
    StringPos(var flat, var offset) = position
    return if offset > 0 then Some(string_decode(flat, string_previous(flat, offset))) else None
}

export func strpos_forward(position : StringPos) -> StringPos {
    StringPos(var flat, var offset) = position
    if (offset >= string_size(flat)) {
        fail("StringPos already at end")
    }
    return StringPos(flat, string_next(flat, offset))
}

export func strpos_backward(position : StringPos) -> StringPos {
    StringPos(var flat, var offset) = position
    if (offset <= 0) {
        fail("StringPos already at beginning")
    }
    return StringPos(flat, string_previous(flat, offset))
}

// The text between two positions in one string. It is empty if they are out of order.
export func string_substring(start : StringPos, stop : StringPos) -> String {
    StringPos(var flat, var first) = start
    StringPos(var other, var last) = stop
    if (not (same_string(flat, other) or string_equals(flat, other))) {
        fail("Substring for two different strings")
    }
    return if first < last then string_slice(flat, first, last) else ""
}

export func array_length(array : Array('t)) -> Int foreign(array_length)
export func array_get(array : Array('t), index : Int) -> 't foreign(array_get)
// The elements from `first` to `last`, both included.
export func array_slice(array : Array('t), first : Int, last : Int) -> Array('t)
    foreign(array_slice)

// Nothing else can see an array between its making and its freezing, so these need no resource.
func array_empty() -> Array('t) foreign(array_empty)
func array_make(length : Int, element : 't) -> Array('t) foreign(array_make)
func array_write(array : Array('t), index : Int, element : 't) foreign(array_write)
func array_freeze(array : Array('t)) -> Array('t) foreign(array_freeze)

export func array_from_list(list : List('t)) -> Array('t) {
    return match (list) {
        [] -> array_empty()
        [var first | var rest] -> fill_array(array_make(count_onto(rest, 1), first), 2, rest)
    }
}

func count_onto(list : List('t), count : Int) -> Int {
    return match (list) {
        [] -> count
        [_ | var rest] -> count_onto(rest, count + 1)
    }
}

func fill_array(array : Array('t), index : Int, list : List('t)) -> Array('t) {
    match (list) {
        [] -> { return array_freeze(array) }
        [var element | var rest] -> {
            array_write(array, index, element)
            return fill_array(array, index + 1, rest)
        }
    }
}

export func print(text : String) uses IO foreign(print)
func print_error(text : String) foreign(print_error)
func input_ended() uses IO -> Bool foreign(input_ended)
func input_line() uses IO -> String foreign(input_line)

// The next line of standard input, without its line ending.
export func readline() uses IO -> IOResult(String) {
    if (input_ended!()) {
        return EOF
    }
    var line = input_line!()
    return Ok(line)
}

func argument_count() -> Int foreign(argument_count)
func argument(index : Int) -> String foreign(argument)

func arguments() -> List(String) {
    return arguments_onto(argument_count(), [])
}

func arguments_onto(count : Int, later : List(String)) -> List(String) {
    return if count == 0 then later else arguments_onto(count - 1, [argument(count) | later])
}

func environment_set(name : String, value : String) uses Environment foreign(environment_set)
func last_error() -> Int foreign(last_error)

// Sets an environment variable, and says whether that worked.
export func setenv(name : String, value : String) uses Environment -> Bool {
    environment_set!(name, value)
    return last_error() == 0
}

func clock_wall() observes Time -> Int foreign(clock_wall)

// Gives True, the seconds since 1970, and the microseconds within that second.
export func gettimeofday() observes Time -> (Bool, Int, Int) {
    var nanoseconds = clock_wall!()
    return True, nanoseconds / 1000000000, nanoseconds / 1000 % 1000000
}

func heap_usage() observes IO -> Int foreign(heap_usage)
func heap_collections() observes IO -> Int foreign(heap_collections)

// Reads "heap_usage", in bytes, or "heap_collections". Gives False for any other name.
export func get_parameter(name : String) observes IO -> (Bool, Int) {
    if (string_equals(name, "heap_usage")) {
        var bytes = heap_usage!()
        return True, bytes
    } else if (string_equals(name, "heap_collections")) {
        var count = heap_collections!()
        return True, count
    }
    print_error("No such parameter '" ++ name ++ "'.\n")
    return False, 0
}

// No parameter can be set, so this gives False.
export func set_parameter(name : String, _ : Int) uses IO -> Bool {
    print_error("No such parameter '" ++ name ++ "'\n")
    return False
}

// `equal`, `compare`, `hash` and `show` at the builtin types. The compiler finds these by their
// names, and writes those of other types from their constructors.

func equal_Int(a : Int, b : Int) -> Bool foreign(int_eq)
func equal_Float(a : Float, b : Float) -> Bool foreign(float_eq)
func equal_String(a : String, b : String) -> Bool foreign(string_equals)
func equal_CodePoint(a : CodePoint, b : CodePoint) -> Bool foreign(small_eq)

func equal_List(a : List('t), b : List('t)) -> Bool {
    return match (a) {
        [] -> match (b) {
            [] -> True
            _ -> False
        }
        [var x | var xs] -> match (b) {
            [] -> False
            [var y | var ys] -> if equal(x, y) then equal_List(xs, ys) else False
        }
    }
}

func equal_Array(a : Array('t), b : Array('t)) -> Bool {
    func equal_from(index : Int) -> Bool {
        return index > array_length(a) or
            (equal(array_get(a, index), array_get(b, index)) and equal_from(index + 1))
    }
    return array_length(a) == array_length(b) and equal_from(1)
}

func compare_Int(a : Int, b : Int) -> Int {
    return if a < b then -1 else if a > b then 1 else 0
}

// NaN comes last, so that the order is total.
func compare_Float(a : Float, b : Float) -> Int {
    return if float_lt(a, b) then -1
        else if float_gt(a, b) then 1
        else compare(float_neq(a, a), float_neq(b, b))
}

func compare_String(a : String, b : String) -> Int foreign(string_compare)

func compare_CodePoint(a : CodePoint, b : CodePoint) -> Int {
    return compare_Int(codepoint_to_number(a), codepoint_to_number(b))
}

func compare_List(a : List('t), b : List('t)) -> Int {
    return match (a) {
        [] -> match (b) {
            [] -> 0
            _ -> -1
        }
        [var x | var xs] -> match (b) {
            [] -> 1
            [var y | var ys] -> match (compare(x, y)) {
                0 -> compare_List(xs, ys)
                var order -> order
            }
        }
    }
}

func compare_Array(a : Array('t), b : Array('t)) -> Int {
    func compare_from(index : Int) -> Int {
        if (index > array_length(a) or index > array_length(b)) {
            return compare_Int(array_length(a), array_length(b))
        }
        var order = compare(array_get(a, index), array_get(b, index))
        return if order == 0 then compare_from(index + 1) else order
    }
    return compare_from(1)
}

// Lets every bit of the number bear on the low bits of the result.
func hash_Int(value : Int) -> Int {
    var spread = int_xor(value, int_rshift(value, 32)) * 2685821657736338717
    return int_xor(spread, int_rshift(spread, 29))
}

func float_pattern(value : Float) -> Int foreign(float_bits)

// The two zeros are equal, but have different bits.
func hash_Float(value : Float) -> Int {
    return if float_eq(value, float_minus(value)) then 0 else hash_Int(float_pattern(value))
}

func hash_String(value : String) -> Int foreign(string_hash)

func hash_CodePoint(value : CodePoint) -> Int {
    return hash_Int(codepoint_to_number(value))
}

func hash_List(list : List('t)) -> Int {
    func hash_onto(sum : Int, rest : List('t)) -> Int {
        return match (rest) {
            [] -> sum
            [var x | var xs] -> hash_onto(hash_Int(sum * 31 + hash(x)), xs)
        }
    }
    return hash_onto(1, list)
}

func hash_Array(array : Array('t)) -> Int {
    func hash_onto(sum : Int, index : Int) -> Int {
        return if index > array_length(array) then sum
            else hash_onto(hash_Int(sum * 31 + hash(array_get(array, index))), index + 1)
    }
    return hash_onto(1, 1)
}

func show_Int(value : Int) -> String foreign(int_to_string)
func show_Float(value : Float) -> String foreign(float_to_string)
func show_String(value : String) -> String foreign(string_quote)

func show_CodePoint(value : CodePoint) -> String {
    return show_String(codepoint_to_string(value))
}

func show_List(list : List('t)) -> String {
    func show_onto(text : String, rest : List('t)) -> String {
        return match (rest) {
            [] -> text ++ "]"
            [var x | var xs] -> show_onto(text ++ ", " ++ show(x), xs)
        }
    }
    return match (list) {
        [] -> "[]"
        [var x | var xs] -> show_onto("[" ++ show(x), xs)
    }
}

func show_Array(array : Array('t)) -> String {
    func show_onto(text : String, index : Int) -> String {
        return if index > array_length(array) then text ++ " :]"
            else show_onto(text ++ ", " ++ show(array_get(array, index)), index + 1)
    }
    return if array_length(array) == 0 then "[: :]"
        else show_onto("[: " ++ show(array_get(array, 1)), 2)
}

// The rest is what the compiler writes for operators, interpolation, subscripts, `?` and `for`.

func not_equal(a : 't, b : 't) -> Bool { return not equal(a, b) }
func less(a : 't, b : 't) -> Bool { return compare(a, b) < 0 }
func less_or_equal(a : 't, b : 't) -> Bool { return compare(a, b) <= 0 }
func greater(a : 't, b : 't) -> Bool { return compare(a, b) > 0 }
func greater_or_equal(a : 't, b : 't) -> Bool { return compare(a, b) >= 0 }

func string_itself(text : String) -> String { return text }

func array_index_from_end(array : Array('t), negated : Int) -> Int {
    return array_length(array) + 1 + negated
}

func try_maybe(value : Maybe('t)) -> Maybe('t) { return value }
func try_result(value : Result('t, 'e)) -> Result('t, 'e) { return value }
func pass_on_none(_ : Maybe('a)) -> Maybe('b) { return None }

func pass_on_error(result : Result('a, 'e)) -> Result('b, 'e) {
    return match (result) {
        Error(var error) -> Error(error)
        Ok(_) -> die("only an error is passed on")
    }
}

// The first Int past a range. For the range of all Ints that would be its start, so that one stops
// at its last Int instead, which no program lives to reach.
func range_stop(first : Int, last : Int) -> Int {
    return if first > last then first
        else if first == -9223372036854775808 and last + 1 == first then last
        else last + 1
}

func list_cursor(list : List('t)) -> List('t) { return list }

func list_is_done(list : List('t)) -> Bool {
    return match (list) {
        [] -> True
        _ -> False
    }
}

func list_item(list : List('t)) -> 't {
    return match (list) {
        [var item | _] -> item
        [] -> die("a loop went past the end of a list")
    }
}

func list_rest(list : List('t)) -> List('t) {
    return match (list) {
        [_ | var rest] -> rest
        [] -> list
    }
}

type ArrayCursor('t) = ArrayCursor(array : Array('t), index : Int)

func array_cursor(array : Array('t)) -> ArrayCursor('t) { return ArrayCursor(array, 1) }
func array_is_done(at : ArrayCursor('t)) -> Bool { return at.index > array_length(at.array) }
func array_item(at : ArrayCursor('t)) -> 't { return at.array[at.index] }
func array_rest(at : ArrayCursor('t)) -> ArrayCursor('t) { return at with (index = at.index + 1) }

func gather(reversed : List('t), item : 't) -> List('t) { return [item | reversed] }

func gather_all(reversed : List('t), items : List('t)) -> List('t) {
    return match (items) {
        [] -> reversed
        [var item | var rest] -> gather_all([item | reversed], rest)
    }
}

func reverse(list : List('t)) -> List('t) { return gather_all([], list) }

func array_from_reversed(reversed : List('t)) -> Array('t) {
    match (reversed) {
        [] -> { return array_empty() }
        [var last | var earlier] -> {
            var length = count_onto(earlier, 1)
            var array = array_make(length, last)
            for [var item <- earlier, var back <- 1..length] {
                array_write(array, length - back, item)
            }
            return array_freeze(array)
        }
    }
}

func int_zero() -> Int { return 0 }
func int_one() -> Int { return 1 }
func float_zero() -> Float { return 0.0 }
func float_one() -> Float { return 1.0 }

func keep_least(so_far : Maybe('t), item : 't) -> Maybe('t) {
    return match (so_far) {
        Some(var least) if least <= item -> so_far
        _ -> Some(item)
    }
}

func keep_greatest(so_far : Maybe('t), item : 't) -> Maybe('t) {
    return match (so_far) {
        Some(var greatest) if greatest >= item -> so_far
        _ -> Some(item)
    }
}

// The source of version1_primitives.pz, which uses every primitive of the first release.
module Primitives

import Std.Array as Array
import Std.CodePoint as CodePoint
import Std.Float as Float
import Std.IO as IO
import Std.Int as Int
import Std.List as List
import Std.Mutable as Mutable
import Std.String as String

func say(values : List('t)) uses IO { IO.print_line!(show(values)) }

func integers(a : Int, b : Int) uses IO {
    say!([a + b, a - b, a * b, a / b, a % b, -a, Int.least / -1, Int.greatest + 1])
    say!([Int.bit_and(a, b), Int.bit_or(a, b), Int.bit_xor(a, b), Int.bit_not(a)])
    say!([Int.shift_left(a, 65), Int.shift_right(a, 1), Int.shift_right_unsigned(a, 60)])
    say!([a < b, a > b, a <= a, a >= b, a == b, a != b, Builtin.int_neq(a, a)])
    say!([Builtin.bool_not(True), Builtin.bool_and(True, False), Builtin.bool_or(True, False)])
}

func floats(x : Float, y : Float, nan : Float) uses IO {
    say!([x + y, x - y, x * y, x / y, -x, Float.abs(x), Float.sqrt(y), Float.from_int(3)])
    say!([x < y, x > y, x <= x, nan >= nan, nan == nan, Builtin.float_neq(nan, nan)])
    say!([Float.floor(x), Float.ceil(x), Float.round(x), Float.remainder(x, 2.0)])
    say!([Float.to_int(x), Float.to_int(nan), Float.to_int(1.0e300)])
    var powers = [Float.pow(y, 1.5), Float.exp(x), Float.log(y)]
    var ratios = [Float.sin(x), Float.cos(x), Float.tan(x)]
    var angles = [Float.asin(0.5), Float.acos(0.5), Float.atan2(x, y)]
    say!(List.map(List.concat([powers, ratios, angles]), \value -> Float.to_fixed(value, 3)))
    say!([String.to_float("-1.5e3"), String.to_float("1.5x")])
    say!([hash(nan) == hash(-nan), hash(x) == hash(y)])
}

func strings(text : String, letter : CodePoint) uses IO {
    var rope = String.repeat(text, 100)
    say!([String.byte_size(text), String.length(rope), compare(text, rope), compare("é", "z")])
    say!([text == rope, hash(rope) == hash(String.join(List.repeat(text, 100), ""))])
    say!([String.to_lower(text), String.to_upper(text), String.slice(rope, 4, 7), "\t\"\u{0}"])
    say!([String.find(rope, "ßÉ"), String.find(text, "x")])
    say!([String.ends_with(rope, "ß"), CodePoint.is_letter(letter), letter == "é"])
    say!([CodePoint.from_int(0x1F600), strpos_prev(string_end(text))])
    say!([string_substring(strpos_forward(string_begin(text)), string_end(text))])
}

func arrays(numbers : Array(Int)) uses IO {
    var words = Mutable.from_array!([: "a", "b", "c" :])
    Mutable.copy!(words, 2, words, 1, 2)
    Mutable.swap!(words, 1, 3)
    var frozen = Mutable.to_array!(words)
    say!([frozen, [: :]])
    say!([Array.append(numbers[2..3], numbers)])
    var pairs = Mutable.make!(2, (1, 0.5))
    Mutable.update!(pairs, 2, \(var whole, var part) -> (whole + 1, part / 2.0))
    var in_line = Mutable.to_array!(pairs)
    say!([in_line])
}

func files() uses IO -> Result(IO.Done, IO.Failure) {
    IO.make_folder!("folder")?
    IO.write_file!("folder/a", "one")?
    IO.append_file!("folder/a", " two")?
    IO.rename!("folder/a", "folder/b")?
    var text = IO.read_file!("folder/b")?
    var names = IO.list_folder!("folder")?
    var is_folder = IO.is_folder!("folder")
    say!([(text, names, is_folder)])
    IO.remove!("folder/b")?
    IO.remove!("folder")?
    return IO.remove!("folder")
}

func surroundings() uses IO {
    _ = IO.set_env!("GREETING", "hello")
    var greeting = IO.get_env!("GREETING")
    var line = IO.read_line!()
    var rest = IO.read_input!()
    say!([greeting, line, Some(rest)])
    var now = IO.now!()
    var clock = IO.clock!()
    _, var usage = Builtin.get_parameter!("heap_usage")
    _, var collections = Builtin.get_parameter!("heap_collections")
    say!([now > 1.0e9, clock >= 0.0, usage > 0, collections >= 0])
    IO.flush!()
}

entrypoint
func main(arguments : List(String)) uses IO -> Int {
    match (arguments) {
        ["die"] -> { die("as asked") }
        ["fail"] -> { _ = strpos_forward(string_end("")) }
        ["exit"] -> {
            IO.print_error!("leaving")
            IO.exit!(7)
        }
        _ -> { }
    }
    integers!(-7, 2)
    floats!(-2.5, 4.0, 0.0 / 0.0)
    strings!("Éa ß", "é")
    arrays!([: 10, 20, 30 :])
    var outcome = files!()
    say!([outcome])
    surroundings!()
    return 0
}

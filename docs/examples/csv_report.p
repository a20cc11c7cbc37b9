// Totals sales by region. The input is CSV with the columns `region`, `units` and `price`, among
// any others and in any order.
//
//     plasma run csv_report.p < SALES
module CsvReport

import Std.Array as Array
import Std.Float as Float
import Std.IO as IO
import Std.List as List
import Std.Map as Map
import Std.Maybe as Maybe
import Std.Result as Result
import Std.String as String

// Gives the fields of one row, and the start of the next.
func read_row(start : StringPos) -> Result((List(String), StringPos), String) {
    (var field, var stop) = read_field(start)?
    match (strpos_next(stop)) {
        None -> { return Ok(([field], stop)) }
        Some("\n") -> { return Ok(([field], strpos_forward(stop))) }
        Some(",") -> {
            (var fields, var next) = read_row(strpos_forward(stop))?
            return Ok(([field | fields], next))
        }
        Some(_) -> { return Error("there is text after a closing quote") }
    }
}

func read_field(start : StringPos) -> Result((String, StringPos), String) {
    if (strpos_next(start) == Some("\"")) { return read_quoted(strpos_forward(start), "") }
    var stop = String.skip_while(start, \c -> c != "," and c != "\n")
    return Ok((String.trim(string_substring(start, stop)), stop))
}

// Within quotes, two quotes stand for one.
func read_quoted(start : StringPos, so_far : String) -> Result((String, StringPos), String) {
    var quote = String.skip_while(start, \c -> c != "\"")
    if (strpos_next(quote) == None) { return Error("a quote is never closed") }
    var text = so_far ++ string_substring(start, quote)
    var after = strpos_forward(quote)
    return if strpos_next(after) == Some("\"") then read_quoted(strpos_forward(after), text ++ "\"")
        else Ok((text, String.skip_while(after, \c -> c == "\r")))
}

type Columns = Columns(count : Int, region : Int, units : Int, price : Int)
type Total = Total(orders : Int, units : Int, revenue : Float)
type alias Totals = Map.Map(String, Total)

func find_columns(header : Array(String)) -> Result(Columns, String) {
    func find(name : String) -> Result(Int, String) {
        var index = Array.find_index(header, \title -> String.to_lower(title) == name)
        return Maybe.to_result(
            index,
            $"there is no column named {name} among {Array.to_list(header)}",
        )
    }
    return Ok(Columns(Array.length(header), find("region")?, find("units")?, find("price")?))
}

func add_sale(totals : Totals, columns : Columns, row : Array(String)) -> Result(Totals, String) {
    if (Array.all(row, String.is_empty)) { return Ok(totals) }
    if (Array.length(row) != columns.count) {
        return Error($"expected {columns.count} fields, but found {Array.length(row)}")
    }
    return match (String.to_int(row[columns.units]), String.to_float(row[columns.price])) {
        (None, _) -> Error($"the units, {show(row[columns.units])}, are not a whole number")
        (_, None) -> Error($"the price, {show(row[columns.price])}, is not a number")
        (Some(var units), Some(var price)) ->
            Ok(
                Map.update(
                    totals,
                    row[columns.region],
                    Total(0, 0, 0.0),
                    \t ->
                        Total(
                            t.orders + 1,
                            t.units + units,
                            t.revenue + Float.from_int(units) * price,
                        ),
                ),
            )
    }
}

func total_by_region(text : String) -> Result(Totals, String) {
    func in_row(number : Int, result : Result('t, String)) -> Result('t, String) {
        return Result.map_error(result, \why -> $"row {number}: {why}")
    }
    (var header, var body) = in_row(1, read_row(string_begin(text)))?
    var columns = in_row(1, find_columns(Array.from_list(header)))?

    func add_rows(totals : Totals, number : Int, start : StringPos) -> Result(Totals, String) {
        if (strpos_next(start) == None) { return Ok(totals) }
        (var fields, var next) = in_row(number, read_row(start))?
        var added = in_row(number, add_sale(totals, columns, Array.from_list(fields)))?
        return add_rows(added, number + 1, next)
    }
    return add_rows(Map.empty(), 2, body)
}

func print_row(region : String, figures : List(String)) uses IO {
    var cells = List.map(figures, \figure -> String.pad_start(figure, 14, " "))
    IO.print_line!(String.join([String.pad_end(region, 20, " ") | cells], " "))
}

entrypoint
func main() uses IO -> Int {
    match (total_by_region(IO.read_input!())) {
        Ok(var totals) -> {
            print_row!("Region", ["Orders", "Units", "Revenue"])
            for [
                (var region, var t) <- List.sort_by(Map.to_list(totals), \(_, var t) -> -t.revenue),
            ] {
                print_row!(region, [show(t.orders), show(t.units), Float.to_fixed(t.revenue, 2)])
            }
            return 0
        }
        Error(var why) -> {
            IO.print_error!(why)
            return 1
        }
    }
}

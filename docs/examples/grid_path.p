// Finds the cheapest way across a grid, from its top left to its bottom right, by Dijkstra's
// method. Entering a square costs its digit, and `#` is a wall.
//
//     plasma run grid_path.p < GRID
module GridPath

import Std.Array as Array
import Std.CodePoint as CodePoint
import Std.IO as IO
import Std.List as List
import Std.Mutable as Mutable
import Std.Result as Result
import Std.Set as Set
import Std.String as String

// The squares go row by row.
type Grid = Grid(width : Int, squares : Array(Square))
type Square = Wall | Floor(cost : Int)

func parse_square(character : CodePoint) -> Result(Square, String) {
    return match (CodePoint.digit_value(character, 10)) {
        Some(var cost) -> Ok(Floor(cost))
        None if character == "#" -> Ok(Wall)
        None -> Error($"{show(character)} is neither a digit nor a wall")
    }
}

func parse(text : String) -> Result(Grid, String) {
    var lines = Array.from_list(String.lines(String.trim_end(text)))
    if (Array.is_empty(lines)) { return Error("the grid is empty") }
    var width = String.length(lines[1])
    for [var line <- lines, var number <- 1..Array.length(lines)] {
        if (String.length(line) != width) {
            return Error($"line {number} is not as long as line 1")
        }
        var row = List.try_map(String.code_points(line), parse_square)
        output squares = concat_list of Result.map_error(row, \why -> $"line {number}: {why}")?
    }
    return Ok(Grid(width, Array.from_list(squares)))
}

func neighbours(grid : Grid, index : Int) -> List(Int) {
    var left = if (index - 1) % grid.width == 0 then 0 else index - 1
    var right = if index % grid.width == 0 then 0 else index + 1
    return [index - grid.width, left, right, index + grid.width]
}

// The frontier holds (cost so far, index). A square costs the same from every side, so the first
// way to reach it is the cheapest.
func search(
    grid : Grid,
    reached : Mutable.Array(Bool),
    frontier : Set.Set((Int, Int)),
) uses Mutable.Memory -> Maybe(Int) {
    (var so_far, var index) = Set.first(frontier)?
    if (index == Array.length(grid.squares)) { return Some(so_far) }
    for [var next <- neighbours(grid, index)] {
        accumulator before after initial Set.remove_first(frontier)
        match (Array.get(grid.squares, next)) {
            Some(Floor(var cost)) if not Mutable.get!(reached, next) -> {
                Mutable.set!(reached, next, True)
                after = Set.insert(before, (so_far + cost, next))
            }
            _ -> { after = before }
        }
        output widened = value of after
    }
    return search!(grid, reached, widened)
}

func cheapest(grid : Grid) uses Mutable.Memory -> Maybe(Int) {
    if (grid.squares[1] == Wall) { return None }
    var reached = Mutable.make!(Array.length(grid.squares), False)
    Mutable.set!(reached, 1, True)
    return search!(grid, reached, Set.from_list([(0, 1)]))
}

entrypoint
func main() uses IO -> Int {
    match (parse(IO.read_input!())) {
        Ok(var grid) -> {
            match (cheapest!(grid)) {
                Some(var cost) -> { IO.print_line!($"The cheapest way costs {cost}") }
                None -> { IO.print_line!("There is no way") }
            }
            return 0
        }
        Error(var why) -> {
            IO.print_error!(why)
            return 1
        }
    }
}

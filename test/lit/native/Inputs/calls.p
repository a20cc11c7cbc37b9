// Calls with more arguments and results than there are registers, of every kind.
module Calls

func narrow(n : Int, text : String) -> (Int, String, Float, Int, List(Int), String, Float) {
    if (n == 0) { return 1, text, 2.5, 3, [4, n], "five", 6.5 }
    return wide(n - 1, 1, 2, 3, 4, 5, 6, 7, 8, 0.5, [n], text, narrow)
}

func wide(n : Int, a : Int, b : Int, c : Int, d : Int, e : Int, f : Int, g : Int, h : Int, x : Float,
    list : List(Int), text : String,
    next : func(Int, String) -> (Int, String, Float, Int, List(Int), String, Float))
    -> (Int, String, Float, Int, List(Int), String, Float)
{
    if (n == 7) { return next(n, text ++ show((a + b + c + d, e + f + g + h, x, list))) }
    return next(n, text)
}

func count_down(n : Int) -> List(Int) { return if n == 0 then [] else [n | count_down(n - 1)] }

// Each frame keeps a young object through the call.
func total(list : List(Int)) -> String {
    match (list) {
        [] -> { return "0" }
        [var head | var tail] -> {
            var mine = int_to_string(head)
            var rest = total(tail)
            return if head % 100000 == 0 then mine ++ " " ++ rest else rest
        }
    }
}

entrypoint
func main() uses IO -> Int {
    var a, var b, var c, var d, var e, var f, var g = narrow(2000000, "at 7: ")
    print!($"{a} {b} {c} {d} {e} {f} {g}\n")
    print!(total(count_down(300000)) ++ "\n")
    return 0
}

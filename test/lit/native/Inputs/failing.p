module Failing

func divide(a : Int, b : Int) -> Int {
    return a / b
}

func ratio(n : Int) -> Int {
    return 1 + divide(10, n)
}

func runaway(n : Int) -> Int {
    return 1 + runaway(n + 1) % 7
}

func hoard(n : Int, kept : List(Int)) -> List(Int) {
    return if n < 0 then kept else hoard(n + 1, [n | kept])
}

entrypoint
func main(arguments : List(String)) uses IO -> Int {
    print!("started\n")
    match (arguments) {
        ["divide" | var rest] -> { print!(show(ratio(if rest == [] then 0 else 1))) }
        ["recurse"] -> { print!(show(runaway(0))) }
        _ -> { print!(show(hoard(0, []))) }
    }
    return 0
}

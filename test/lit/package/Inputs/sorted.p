module Sorted
import Std.List as List

entrypoint
func main() uses IO -> Int {
    print!(show(List.sort([3, 1, 2])) ++ "\n")
    return 0
}

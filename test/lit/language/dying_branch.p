// RUN: run-both %s | FileCheck %s --match-full-lines
// A branch that dies initialises nothing, and has no say in the types of the variables.
module DyingBranch

func halve(n : Int) -> String {
    var half
    var label
    if (n < 0) {
        die("negative")
    } else if (n > 100) {
        die("too large")
        label = half
    } else {
        half = (n / 2, 0.5)
        label = (0, 1.5)
    }
    return $"{half} {label}"
}

entrypoint
func main() uses IO -> Int {
    print!(halve(8) ++ "\n")
    return 0
}
// CHECK: (4, 0.5) (0, 1.5)

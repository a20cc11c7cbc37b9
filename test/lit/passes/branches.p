// RUN: plasma dump branches %s | FileCheck %s
// A branch that returns or dies need not initialise anything.
module Branches
export func check(n : Int) -> Int {
    var half
    if (n < 0) {
        die("negative")
    } else if (n % 2 == 1) {
        return 0
    } else {
        half = n / 2
    }
    return half
}
export func implicit() uses IO { print!("") }

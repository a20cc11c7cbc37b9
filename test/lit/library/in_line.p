// RUN: run-both %s | FileCheck %s --match-full-lines
// RUN: PLASMA_GC_STRESS=1 run-both %s | FileCheck %s --match-full-lines
// RUN: not run-both %s -- read 2>&1 | grep 'index 4 .* length 3'
// RUN: not run-both %s -- write 2>&1 | grep 'index 0 .* length 3'
// RUN: plasma dump specialise %s | FileCheck %s --check-prefix=CORE
// Elements of several registers lie in their array, unless they hold a reference.
module InLine

import Std.Array as Array
import Std.Mutable as Mutable

type Square = Wall | Floor(cost : Int, slope : Float, is_lit : Bool)

// CORE-NOT: Element<small+word
// CORE:     Element<word+ref>
// CORE-NOT: Element<small+word
entrypoint
func main(arguments : List(String)) uses IO -> Int {
    var squares = Mutable.make!(3, Floor(-1, 0.5, True))
    Mutable.set!(squares, 2, Wall)
    Mutable.copy!(squares, 3, squares, 2, 1)
    Mutable.set!(squares, 2, Floor(7, -2.0, False))
    match (arguments) {
        ["read"] -> { _ = Mutable.get!(squares, 4) }
        ["write"] -> { Mutable.set!(squares, 0, Wall) }
        _ -> { }
    }
    var frozen = Mutable.to_array!(squares)
    print!($"{frozen}\n{Array.append(frozen[3..3], Array.append([: :], frozen[1..1]))}\n")
    // CHECK:      [: Floor(-1, 0.5, True), Floor(7, -2.0, False), Wall :]
    // CHECK-NEXT: [: Wall, Floor(-1, 0.5, True) :]
    var none = Mutable.make!(0, (1, 2))
    var empty = Mutable.to_array!(none)
    print!($"{empty} {[: (1, "boxed") :]}\n")
    // CHECK-NEXT: [: :] [: (1, "boxed") :]
    return 0
}

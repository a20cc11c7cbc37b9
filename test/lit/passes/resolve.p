// RUN: plasma dump resolve %s | FileCheck %s
// A statement's sets leave out the variables that are local to it.
module Resolve
export func pick(flag : Bool, a : Int, b : Int) -> Int {
    var result
    if (flag) {
        var local = a + 1
        result = local
    } else {
        result = b
    }
    return result
}

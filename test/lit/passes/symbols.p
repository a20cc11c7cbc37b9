// RUN: plasma dump symbols %s | FileCheck %s
// Blocks, imports and dotted names are all spaces, and every mention is recorded.
module Symbols
import Std.List
export func count(items : List(Int)) -> Int {
    import Std.List.length as size
    var total = size(items)
    return total + Std.List.length(items)
}

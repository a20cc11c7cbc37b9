// RUN: plasma dump symbols %s | FileCheck %s
// Blocks, imports and dotted names are all spaces, and every mention is recorded.
module Symbols
import Std.List
export func count(items : List(Int)) -> Int {
    import Std.List.length as size
    var total = size(items)
    return total + Std.List.length(items)
}

// CHECK:      members of Symbols
// CHECK-NEXT:   count = function Symbols.count at 5:13
// CHECK-NEXT: space 0 module
// CHECK-NEXT:   parent members of Symbols, priority 3
// CHECK-NEXT:   parent globals of Builtin, priority 1
// CHECK-NEXT:   parent 2, priority 0
// CHECK-NEXT:   Std = prefix, with space 5 below
// CHECK-NEXT: space 1 fields
// CHECK-NEXT:   parent members of Symbols, priority 0
// CHECK-NEXT:   parent exports of Std.List, priority 0
// CHECK-NEXT:   parent exports of Builtin, priority 0
// CHECK-NEXT: space 2 prelude
// CHECK-NEXT:   Symbols = module Symbols, with space 3 below
// CHECK-NEXT:   Builtin = module Builtin, with space 4 below
// CHECK-NEXT: space 3 modules
// CHECK-NEXT: space 4 modules
// CHECK-NEXT: space 5 modules
// CHECK-NEXT:   List = module Std.List, with space 6 below at 4:8, mentioned at 8:24
// CHECK-NEXT: space 6 modules
// CHECK-NEXT: space 7 function at 5:1
// CHECK-NEXT:   parent 8, priority 2
// CHECK-NEXT:   parent 0, priority 0
// CHECK-NEXT:   items = variable at 5:19, mentioned at 7:22 8:36
// CHECK-NEXT:   total = variable at 7:9, mentioned at 8:12
// CHECK-NEXT: space 8 import
// CHECK-NEXT:   size = function Std.List.length at 6:12, mentioned at 6:21 7:17 8:29

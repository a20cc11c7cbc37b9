// RUN: plasma dump declare %s | FileCheck %s
// A module's names are entered without looking at its imports or at any type.
module Declare
import Std.List as List
export opaque type Stack('t) = Empty | Stack(top : 't, rest : Stack('t))
export resource Log from IO
export const limit = 3
export func size(items : List(Int)) -> Int { return List.length(items) }

// CHECK:      module Declare
// CHECK-NEXT: import Std.List
// CHECK-NEXT: export opaque type Stack/1
// CHECK-NEXT:   constructor Empty
// CHECK-NEXT:   constructor Stack/2
// CHECK-NEXT:   field top
// CHECK-NEXT:   field rest
// CHECK-NEXT: export resource Log
// CHECK-NEXT: export constant limit
// CHECK-NEXT: export function size

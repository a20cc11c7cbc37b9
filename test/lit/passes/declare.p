// RUN: plasma dump declare %s | FileCheck %s
// A module's names are entered without looking at its imports or at any type.
module Declare
import Std.List as List
export opaque type Stack('t) = Empty | Stack(top : 't, rest : Stack('t))
export resource Log from IO
export const limit = 3
export func size(items : List(Int)) -> Int { return List.length(items) }

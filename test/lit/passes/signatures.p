// RUN: plasma dump signatures %s | FileCheck %s
// Aliases are expanded, and a type records whether it gives or takes each parameter.
module Signatures
export type alias Predicate('t) = func('t) -> Bool
export type Filter('t, 'u) = Filter(test : Predicate('t), fallback : 'u)
export resource Log from IO
export const limit = 3
export func run(_ : Predicate(Int), _ : func() uses 'r) uses (Log, 'r) observes Time {}
type Outer('t) = Outer(inner : Inner('t))
type Inner('t) = Inner(outer : Maybe(Outer('t)), filter : Filter('t, 't))

// CHECK:      module Signatures
// CHECK-NEXT: export alias Predicate : func('t) -> Bool
// CHECK-NEXT: export type Filter('t contravariant, 'u covariant)
// CHECK-NEXT:   export constructor Filter : func(func('t) -> Bool, 'u) -> Filter('t, 'u)
// CHECK-NEXT:   export field test : func(Filter('t, 'u)) -> func('t) -> Bool
// CHECK-NEXT:   export field fallback : func(Filter('t, 'u)) -> 'u
// CHECK-NEXT: export resource Log from IO
// CHECK-NEXT: export constant limit : func() -> Int
// CHECK-NEXT: export function run : func(func(Int) -> Bool, func() uses 'r) uses ('r, Log) observes Time
// CHECK-NEXT: type Outer('t invariant)

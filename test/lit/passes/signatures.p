// RUN: plasma dump signatures %s | FileCheck %s
// Aliases are expanded, and a type records whether it gives or takes each parameter.
module Signatures
export type alias Predicate('t) = func('t) -> Bool
export type Filter('t, 'u) = Filter(test : Predicate('t), fallback : 'u)
export resource Log from IO
export const limit = 3
export func run(_ : Predicate(Int), _ : func() uses 'r) uses (Log, 'r) observes Time {}

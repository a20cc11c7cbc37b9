// RUN: run-both %s --warnings-as-errors | FileCheck %s --match-full-lines
module Outcomes

import Std.Array as Array
import Std.List as List
import Std.Map as Map
import Std.Maybe as Maybe
import Std.Result as Result
import Std.Test as Test

func half(n : Int) -> Result(Int, String) {
    return if n % 2 == 0 then Ok(n / 2) else Error($"{n} is odd")
}

func maybe_half(n : Int) -> Maybe(Int) { return Result.to_maybe(half(n)) }

func maybes() {
    var both = [Some(6), None]
    Test.equal(List.map(both, Maybe.is_some), [True, False])
    Test.equal(List.map(both, \m -> Maybe.or_default(m, 0)), [6, 0])
    Test.equal(List.map(both, \m -> Maybe.map(m, show)), [Some("6"), None])
    Test.equal(
        List.map([Some(3) | both], \m -> Maybe.and_then(m, maybe_half)),
        [None, Some(3), None],
    )
    Test.equal(List.map(both, \m -> Maybe.to_result(m, False)), [Ok(6), Error(False)])
}

func results() {
    var both = [half(6), half(1)]
    Test.equal(List.map(both, Result.is_ok), [True, False])
    Test.equal(List.map(both, \r -> Result.or_default(r, 0)), [3, 0])
    Test.equal(List.map(both, \r -> Result.map(r, \n -> -n)), [Ok(-3), Error("1 is odd")])
    Test.equal(List.map(both, \r -> Result.map_error(r, \_ -> 0)), [Ok(3), Error(0)])
    Test.equal(
        List.map(both, \r -> Result.and_then(r, half)),
        [Error("3 is odd"), Error("1 is odd")],
    )
    Test.equal(Result.expect(half(8), "no half"), 4)
}

func noisy(n : Int) uses IO -> Bool {
    print!(show(n))
    return n < 2
}

// A function with effects is called in order, once for each item, and no further than need be.
func effects() uses IO {
    var items = [1, 2, 3]
    _ = List.map!(items, noisy)
    _ = List.filter!(items, noisy)
    _ = List.count!(items, noisy)
    _ = List.all!(items, noisy)
    _ = List.take_while!(items, noisy)
    _ = List.find!(items, noisy)
    print!("\n")
    // CHECK: 12312312312121
    _ = Array.build!(3, noisy)
    _ = Array.all!(Array.from_list(items), noisy)
    Array.each!(Array.from_list(items), \n -> { _ = noisy!(n) })
    print!("\n")
    // CHECK-NEXT: 12312123
    var entries = Map.from_list(List.zip(items, items))
    _ = Map.map!(entries, \key, _ -> noisy!(key))
    _ = Map.filter!(entries, \key, _ -> noisy!(key))
    print!("\n")
    // CHECK-NEXT: 123123
}

entrypoint
func main() uses IO -> Int {
    maybes()
    results()
    effects!()
    return 0
}

// What groups with what.
// RUN: plasma dump resolve %s | FileCheck %s
module Grouping

export func operators(a : Int, s : String, p : Bool) {
    // CHECK: = (s ++ (p or (p and (a == (a + (a * (- a)))))))
    _ = s ++ p or p and a == a + a * -a
    // CHECK: = (a - a + (a / a % a))
    _ = a - a + a / a % a
    // CHECK: = ((not p) and p)
    _ = not p and p
}

// A call's arguments are never swallowed.
// CHECK: Grouping.two(choose { if p -> 1; else -> 2; }, 3)
export func two(a : Int, p : Bool) -> Int { return two(if p then 1 else 2, 3) }

// A line that could go on the last value is a new arm if `->` follows.
// CHECK: match a { 0 -> a; -1 -> a; [_] -> (a - 1); }
export func arms(a : Int) -> Int {
    return match (a) {
        0 -> a
        -1 -> a
        [_] -> a - 1
    }
}

// The newer keywords are still names.
// CHECK: output = (for + with)
export func words(for : Int, with : Int) -> Int {
    var output = for + with
    return output
}

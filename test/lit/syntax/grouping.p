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

// Nor are the values after an `if` that is not the first.
// CHECK: return 1, choose { if p -> Grouping.two(1, p); else -> 2; }, 3
export func three(p : Bool) -> (Int, Int, Int) { return 1, if p then two(1, p) else 2, 3 }

// A line that could go on the last value is a new arm if `->` follows.
// CHECK: match a { 0 -> a; -1 -> a; [_] -> (a - 1); }
export func arms(a : Int) -> Int {
    return match (a) {
        0 -> a
        -1 -> a
        [_] -> a - 1
    }
}

// A line that starts with a bracketed pattern is a new statement.
// CHECK-LABEL: patterns(
// CHECK: b = a //
// CHECK: , d = b, 1
export func patterns(a : (Int, Int)) -> Int {
    var b = a
    (_, var c), var d = b, 1
    return c + d
}

// CHECK: match (a, a) { (0, _) -> a, a; (_, _) -> 1, 2; }
export func tuple_arms(a : Int) -> (Int, Int) {
    return match (a, a) {
        (0, _) -> a, a
        (_, _) -> 1, 2
    }
}

// The newer keywords are still names.
// CHECK: output = (for + with)
export func words(for : Int, with : Int) -> Int {
    var output = for + with
    return output
}

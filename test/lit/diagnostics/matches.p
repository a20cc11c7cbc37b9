// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Matches

export type Day = Mon | Tue | Wed | Thu | Fri | Sat | Sun | Holiday(name : String)

export func days(day : Day) -> Int {
    return match (day) {
    // CHECK: :[[@LINE-1]]:12: error[E0601]: this match does not cover `Sat`
    // CHECK: hint: it also misses `Sun`, `Holiday(_)`
        Mon | Tue | Wed | Thu | Fri -> 1
    }
}

export func nested(m : Maybe(Maybe(Int))) -> Int {
    return match (m) {
    // CHECK: :[[@LINE-1]]:12: error[E0601]: this match does not cover `Some(None)`
        None -> 0
        Some(Some(var n)) -> n
    }
}

export func lists(xs : List(Int)) -> Int {
    return match (xs) {
    // CHECK: :[[@LINE-1]]:12: error[E0601]: this match does not cover `[_, _ | _]`
        [] -> 0
        [_] -> 1
    }
}

export func pairs(a : Bool, b : Bool) -> Int {
    return match (a, b) {
    // CHECK: :[[@LINE-1]]:12: error[E0601]: this match does not cover `(False, False)`
        (True, _) -> 0
        (_, True) -> 1
    }
}

export func numbers(n : Int) -> Int {
    return match (n) {
    // CHECK: :[[@LINE-1]]:12: error[E0601]: this match does not cover `2`
        0 -> 0
        1 -> 1
    }
}

export func guarded(m : Maybe(Int)) -> Int {
    return match (m) {
    // CHECK: :[[@LINE-1]]:12: error[E0601]: this match does not cover `Some(_)`
    // CHECK: hint: an arm with a guard covers nothing, since the guard may fail
        None -> 0
        Some(var n) if n > 0 -> n
    }
}

export func assigned(m : Maybe(Int)) -> Int {
    Some(var n) = m
    // CHECK: :[[@LINE-1]]:5: error[E0601]: this pattern does not cover `None`
    // CHECK: hint: use `match`, with an arm for each case
    return n
}

export func after_everything(n : Int) -> Int {
    return match (n) {
        _ -> 0
        1 -> 1
        // CHECK: :[[@LINE-1]]:9: error[E0602]: this arm is never reached
    }
}

export func covered_together(a : Bool, b : Bool) -> Int {
    return match (a, b) {
        (True, _) -> 0
        (False, True) -> 1
        (_, True) -> 2
        // CHECK: :[[@LINE-1]]:9: error[E0602]: this arm is never reached
        (False, False) -> 3
    }
}

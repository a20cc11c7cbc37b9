// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Variables

type Token = word | number(value : Int) | pair(left : Int, right : Int)

export func shadow(count : Int) -> Int {
    var count = 2
    // CHECK: :[[@LINE-1]]:9: error[E0301]: there is already a variable named `count`
    return count
}

export func hide() -> Int {
    var word = 1
    // CHECK: :[[@LINE-1]]:9: warning[W0302]: `word` hides a constructor
    return word
}

export func twice() -> Int {
    var total = 1
    total = 2
    // CHECK: :[[@LINE-1]]:5: error[E0303]: `total` already has a value
    // CHECK: hint: variables never change: declare a new one with `var`, or compare with `==`
    return total
}

export func early() -> Int {
    var later
    var copy = later
    // CHECK: :[[@LINE-1]]:16: error[E0304]: `later` has no value yet
    later = 1
    return copy
}

export func captured_early() -> Int {
    var later
    func get() -> Int { return later }
    // CHECK: :[[@LINE-1]]:10: error[E0305]: this function needs `later`, which has no value yet
    later = 1
    return get()
}

export func partly(flag : Bool) -> Int {
    var value
    if (flag) {
        value = 1
    } else {
    // CHECK: :[[@LINE-1]]:12: error[E0306]: not every branch initialises `value`
    }
    return value
}

export func from_inside() -> Int {
    var value
    func set() { value = 1 }
    // CHECK: :[[@LINE-1]]:18: error[E0307]: `value` is declared outside this function, and cannot be initialised in it
    set()
    value = 2
    return value
}

export func falls_off(flag : Bool) -> Int {
// CHECK: :[[@LINE-1]]:13: error[E0308]: `falls_off` can end without returning a value
    if (flag) {
        return 1
    }
}

func next() uses IO -> Int { return 1 }

export func two_effects() uses IO -> Int {
    return next!() + next!()
    // CHECK: :[[@LINE-1]]:22: error[E0309]: a statement can make only one `!` call
    // CHECK: hint: give the result of the first to a variable, in a statement of its own
}

export func uneven() -> Int {
    return match (number(1)) {
        number(var n) | pair(_, _) -> n
        // CHECK: :[[@LINE-1]]:25: error[E0310]: `n` must be bound once in every alternative
        _ -> 0
    }
}

export func as_what() -> Int {
    return match (1) {
        _ as 1 -> 0
        // CHECK: :[[@LINE-1]]:14: error[E0315]: `as` must be followed by a variable
    }
}

export func as_a_test(wanted : Int) -> Bool {
    return match (3) {
        wanted -> True
        // CHECK: :[[@LINE-1]]:9: error[E0303]: `wanted` already has a value
        // CHECK: hint: variables never change: declare a new one with `var`, or compare with `==`
        _ -> False
    }
}

export func changed_in_loop() {
    var sum = 0
    for [var x <- 1..3] { sum = sum + x }
    // CHECK: :[[@LINE-1]]:27: error[E0303]: `sum` already has a value
    // CHECK: hint: variables never change: carry a value from round to round in an `accumulator`
}

export func misspelt(flag : Bool) -> Int {
    return match (flag) { False -> 0 true -> 1 }
    // CHECK: :[[@LINE-1]]:38: error[E0201]
    // CHECK: hint: did you mean `True`?
}

export func bracketed_parameters() {
    _ = \(a, _) -> a
    // CHECK: :[[@LINE-1]]:11: error[E0201]
    // CHECK: hint: several parameters take no parentheses
}

export func ends_in_call() -> Int { bracketed_parameters() }
// CHECK: :[[@LINE-1]]:13: error[E0308]
// CHECK: hint: any call but one of `die` needs a `return` after it

// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Loops

export func never_set(xs : List(Int)) -> Int {
    for [_ <- xs] {
        accumulator total0 total initial 0
        // CHECK: :[[@LINE-1]]:28: error[E0311]: the loop never initialises `total`
        // CHECK: hint: write `total = …` in the loop, for the next round's `total0`
        output result = value of total
    }
    return result
}

export func no_such_reduction(xs : List(Int)) -> Int {
    for [var x <- xs] {
        output result = mean of x
        // CHECK: :[[@LINE-1]]:25: error[E0312]: there is no reduction named `mean`
        // CHECK: hint: there are list, array, concat_list, sum, product, min, max, value
    }
    return result
}

export func not_an_accumulator(xs : List(Int)) -> Int {
    for [var x <- xs] {
        output result = value of x
        // CHECK: :[[@LINE-1]]:34: error[E0313]: `value of` takes just the name of one of this loop's accumulators
    }
    return result
}

export func over_a_string(text : String) {
    for [_ <- text] {}
    // CHECK: :[[@LINE-1]]:15: error[E0403]: what a loop goes over should be `List(_)` or `Array(_)`, but this is `String`
}

export func float_range() {
    for [_ <- 1..2.5] {}
    // CHECK: :[[@LINE-1]]:18: error[E0403]: what a loop goes over should be `Int`, but this is `Float`
    // CHECK: hint: a Float literal has a point, as in `1.0`, and `Std.Float` converts either way
}

export func changes_type(xs : List(Int)) -> Int {
    for [var x <- xs] {
        accumulator total0 total initial 0
        total = int_to_string(total0 + x)
        // CHECK: :[[@LINE-1]]:17: error[E0404]: the first and later values of `total0` have different types: `Int` and `String`
        output result = value of total
    }
    return result
}

export func sums_text(xs : List(String)) -> Int {
    for [var x <- xs] {
        output result = sum of x
        // CHECK: :[[@LINE-1]]:32: error[E0403]: what this output gathers should be `Int` or `Float`, but this is `String`
    }
    return result
}

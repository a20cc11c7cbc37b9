// RUN: run-both %s | FileCheck %s --match-full-lines
// `for` over lists, arrays and ranges.
module Loops

func find(items : List(Int), wanted : Int) -> Maybe(Int) {
    for [var item <- items, var index <- 1..1000] {
        if (item == wanted) {
            return Some(index)
        }
    }
    return None
}

func total(texts : List(Maybe(Int))) -> Maybe(Int) {
    for [var text <- texts] {
        output sum = sum of text?
    }
    return Some(sum)
}

entrypoint
func main() uses IO -> Int {
    for [var x <- [3, 1, 2], var y <- [: 0.5, 1.5, 2.5, 3.5 :]] {
        output list = list of x
        output array = array of y where x > 1
        output twice = concat_list of [x, x]
        output sum = sum of y
        output product = product of x
        output least = min of x
        output greatest = max of y where x > 5
    }
    print!($"{list} {array} {twice} {sum} {product} {least} {greatest}\n")

    for [_ <- 1..10] {
        accumulator a0 a initial 0
        accumulator b0 b initial 1
        a = b0
        b = a0 + b0
        output fibonacci = value of a
    }
    for [var row <- 1..3] {
        for [var column <- row..2] {
            output cells = list of \-> row * 10 + column
        }
        output table = concat_list of cells
    }
    for [var cell <- table] {
        output values = list of cell()
    }
    print!($"{fibonacci} {values}\n")

    for [var n <- 9223372036854775806..9223372036854775807] {
        print!($"{n}\n")
    }
    for [var n <- -9223372036854775808..9223372036854775807, _ <- [1, 2]] {
        print!($"{n}\n")
    }
    print!($"{find([5, 6, 7], 7)} {find([], 7)} {total([Some(1), Some(2)])} {total([None])}\n")
    return 0
}

// CHECK:      [3, 1, 2] [: 0.5, 2.5 :] [3, 3, 1, 1, 2, 2] 4.5 6 Some(1) None
// CHECK-NEXT: 55 [11, 12, 22]
// CHECK-NEXT: 9223372036854775806
// CHECK-NEXT: 9223372036854775807
// CHECK-NEXT: -9223372036854775808
// CHECK-NEXT: -9223372036854775807
// CHECK-NEXT: Some(3) None Some(3) None

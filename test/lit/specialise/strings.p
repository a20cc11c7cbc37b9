// RUN: plasma dump specialise --function kind %s | FileCheck %s --check-prefix CORE
// RUN: run-both %s | FileCheck %s
module Strings

// CORE:      let [[SIZE:.*]]: word = %string_size(word)
// CORE-NEXT: switch [[SIZE]]
// CORE-NEXT:   0 =>
// CORE-NEXT:   2 =>
// CORE-NEXT:   4 =>
// CORE-NEXT:   _ =>
func kind(word : String) -> Int {
    return match (word) {
        "if" -> 1
        "then" | "else" -> 2
        "é" -> 3
        "" -> 4
        _ -> 0
    }
}

// CHECK: [1, 2, 2, 3, 4, 0, 0]
entrypoint func main() uses IO -> Int {
    for [var word <- ["if", "then", "el" ++ "se", "é", "", "of", "other"]] {
        output kinds = list of kind(word)
    }
    print!(show(kinds))
    return 0
}

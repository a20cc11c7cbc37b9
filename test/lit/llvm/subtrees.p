// RUN: plasma dump llvm %s --function find | FileCheck %s --check-prefix=SEARCH
// RUN: plasma dump llvm %s --function total | FileCheck %s --check-prefix=WALK
module Subtrees

type Tree = Leaf | Node(left : Tree, key : Int, right : Tree)

// A search fetches both children while it decides between them.
// SEARCH-COUNT-2: @llvm.prefetch
func find(tree : Tree, wanted : Int) -> Tree {
    return match (tree) {
        Leaf -> Node(Leaf, wanted, Leaf)
        Node(var left, var key, var right) ->
            if wanted < key then Node(find(left, wanted), key, right)
            else Node(left, key, find(right, wanted))
    }
}

// With one child to follow, there is nothing to overlap.
// WALK:     define
// WALK-NOT: prefetch
func total(tree : Tree) -> Int {
    return match (tree) {
        Leaf -> 0
        Node(var left, var key, _) -> if key > 2 then key else key - 3 * total(left)
    }
}

func grow(tree : Tree, count : Int) -> Tree {
    return if count == 0 then tree else find(grow(find(tree, count), count - 1), count * 7 % 5)
}

entrypoint
func main(arguments : List(String)) uses IO -> Int {
    return total(grow(Leaf, if arguments == [] then 3 else 4))
}

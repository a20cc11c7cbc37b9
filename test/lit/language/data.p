// RUN: run-both %s | FileCheck %s --match-full-lines
// Records, tuples, arrays, constants, aliases, and the operations on all data.
module Data

type alias Grid('t) = Array(Array('t))
type Animal = Dog(name : String, age : Int) | Fish(depth : Float, name : String)
type Tree('t) = Leaf | Node(left : Tree('t), value : 't, right : Tree('t))

const identity : Grid(Int) = [: [: 1, 0 :], [: 0, 1 :] :]
const greeting = "hello"

func swap(pair : ('a, 'b)) -> (('b, 'a)) {
    (var a, var b) = pair
    return (b, a)
}

func largest(a : 't, b : 't) -> 't { return if a < b then b else a }

func half(n : Int) -> Result(Int, String) {
    return if n % 2 == 0 then Ok(n / 2) else Error($"{n} is odd")
}

func quarter(n : Int) -> Result(String, String) { return Ok(show(half(half(n)?)?)) }

entrypoint
func main() uses IO -> Int {
    var fish = Fish(2.5, "Wanda")
    print!($"{fish.name} {fish with (name = "Nemo")} {Dog("Rex", 3).name}\n")
    var letters = [: "a", "b", "c", "d" :]
    print!($"{identity[2][2]} {letters[-1]} {letters[2..-2]} {greeting} {swap((1, "x"))}\n")
    var tree = Node(Leaf, (1, [0.5]), Leaf)
    print!($"{tree == tree} {tree != Leaf} {largest(tree, Leaf)} {largest("ab", "b")}\n")
    print!($"{compare([1, 2], [1])} {hash(tree) == hash(Node(Leaf, (1, [0.5]), Leaf))}\n")
    print!($"{quarter(12)} {quarter(6)} {show("a\"\n")} \{}\n")
    var n = if greeting == "" then die("no greeting") else 0x10
    print!($"{n} {-7 / 2} {-7 % 2} {1e3} {not True or 1 < 2 and 2.0 >= 2.0}\n")
    return 0
}

// CHECK:      Wanda Fish(2.5, "Nemo") Rex
// CHECK-NEXT: 1 d [: "b", "c" :] hello ("x", 1)
// CHECK-NEXT: True True Node(Leaf, (1, [0.5]), Leaf) b
// CHECK-NEXT: 1 True
// CHECK-NEXT: Ok("3") Error("3 is odd") "a\"\n" {}
// CHECK-NEXT: 16 -3 -1 1000.0 True

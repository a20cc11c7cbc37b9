// RUN: run-both %s | FileCheck %s --match-full-lines
// A lambda that only calls a function value gives as many results as that turns out to.
module LambdaResults

type Task = Task(run : func() uses IO, split : func(Int) -> (Int, Int))

func each(items : List('t), action : func('t) uses IO) uses IO {
    for [var item <- items] { action!(item) }
}

entrypoint
func main() uses IO -> Int {
    var task = Task(\-> print!("ran\n"), \n -> { return n / 10, n % 10 })
    each!([task.run], \action -> action!())
    each!([task], \t -> if True then t.run!() else die("never"))
    each!([], \_ -> die("no items"))
    var call = \f, n -> f(n)
    var again = \n -> call(task.split, n)
    var tens, var units = again(42)
    var apply = \f -> f()
    print!($"{tens} {units} {apply(\-> "one")}\n")
    return 0
}
// CHECK:      ran
// CHECK-NEXT: ran
// CHECK-NEXT: 4 2 one

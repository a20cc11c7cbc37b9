// RUN: not plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Names

type Colour = Red | Green
type Point = Point(x : Int, y : Int)

export func misspelt(length : Int) -> Int {
    return lenght + 1
    // CHECK: :[[@LINE-1]]:12: error[E0201]: there is no variable or function named `lenght` here
    // CHECK: hint: did you mean `length`?
}

export func unknown_function() -> String {
    return int_to_strnig(1)
    // CHECK: :[[@LINE-1]]:12: error[E0201]: there is no function named `int_to_strnig` here
    // CHECK: hint: did you mean `int_to_string`?
}

export func unknown_constructor() -> Int {
    return match (Red) {
        Rde -> 1
        // CHECK: :[[@LINE-1]]:9: error[E0201]: there is no constructor named `Rde` here
        // CHECK: hint: did you mean `Red`?
        _ -> 2
    }
}

export func unknown_type(_ : Strnig) {}
// CHECK: :[[@LINE-1]]:30: error[E0201]: there is no type named `Strnig` here
// CHECK: hint: did you mean `String`?

export func unknown_resource() uses Io {}
// CHECK: :[[@LINE-1]]:37: error[E0201]: there is no resource named `Io` here
// CHECK: hint: did you mean `IO`?

export func unknown_field() -> Int {
    return Point(1, 2).z
    // CHECK: :[[@LINE-1]]:24: error[E0201]: there is no field named `z` here
    // CHECK: hint: there are no methods: a function is called as `{{[a-z]+}}(value)`
    // CHECK: hint: a type's fields can be read only where its module is imported
}

export func function_as_field(n : Int) -> String {
    return n.int_to_string
    // CHECK: :[[@LINE-1]]:14: error[E0201]: there is no field named `int_to_string` here
    // CHECK: hint: to call a function, write `Builtin.int_to_string(…)`
}

export func out_of_scope(flag : Bool) -> Int {
    if (flag) {
        var inner = 1
        _ = inner
    }
    return inner
    // CHECK: :[[@LINE-1]]:12: error[E0201]: there is no variable or function named `inner` here
}

export func not_imported() -> Int {
    return Std.List.length([])
    // CHECK: :[[@LINE-1]]:12: error[E0202]: the module `Std.List` is not imported
    // CHECK: hint: add `import Std.List`
}

export func no_member() -> Int {
    return Builtin.int_ad(1, 2)
    // CHECK: :[[@LINE-1]]:20: error[E0203]: `Builtin` has no function named `int_ad`
    // CHECK: hint: did you mean `int_and`?
}

export func private_member() -> Int {
    return Builtin.int_zero()
    // CHECK: :[[@LINE-1]]:20: error[E0204]: `int_zero` is private to `Builtin`
    // CHECK: hint: write `export` before the declaration of `int_zero`
}

export func twice() {}
export func twice() {}
// CHECK: :[[@LINE-1]]:13: error[E0206]: `twice` is declared twice
export func generic(_ : T) {}
// CHECK: :[[@LINE-1]]:25: error[E0201]: there is no type named `T` here
// CHECK: hint: a type variable is written `'T`

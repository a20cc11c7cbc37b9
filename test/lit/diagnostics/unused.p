// RUN: plasma check %s 2>&1 | FileCheck %s --implicit-check-not=]:
module Unused

func helper() {}
// CHECK: :[[@LINE-1]]:6: warning[W0223]: the function `helper` is never used
func _kept() {}
func test_kept() {}
func recursive(n : Int) -> Int { return recursive(n) }
// CHECK: :[[@LINE-1]]:6: warning[W0223]: the function `recursive` is never used
const limit = 10
// CHECK: :[[@LINE-1]]:7: warning[W0223]: the constant `limit` is never used

export func variables(parameter : Int, m : Maybe(Int)) -> Int {
    var idle = 1
    // CHECK: :[[@LINE-1]]:9: warning[W0314]: the variable `idle` is never used
    // CHECK: hint: if that is meant, write `_`, or name it `_idle`
    var _idle = 2
    return match (m) {
        Some(var n) -> 1
        // CHECK: :[[@LINE-1]]:18: warning[W0314]: the variable `n` is never used
        // CHECK: hint: if that is meant, write `_`, or name it `_n`
        None -> 0
    }
}

// RUN: plasma build %s -o %t.pz && plasma build %s --native -o %t --build-dir %t.build
// RUN: not env PLASMA_BACKTRACE=1 plasma run %t.pz 2>&1 | FileCheck %s
// RUN: not env PLASMA_BACKTRACE=1 %t 2>&1 | FileCheck %s
// Without a terminal or the setting there is only the message.
// RUN: not run-both %s 2>&1 | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Trace.
module Trace

// CHECK:      before
// CHECK-NEXT: Error: division by zero
// PLAIN: Error: division by zero
func descend(n : Int) -> Int {
    if (n == 0) {
        // CHECK-NEXT: in Trace.descend at trace.p:[[#@LINE+1]]
        return 1 / n
    }
    // CHECK: in Trace.descend at trace.p:[[#@LINE+2]]
    // CHECK: ...
    return 100 / descend(n - 1)
}

entrypoint
func main() uses IO -> Int {
    print!("before\n")
    return descend(1000)
}

// Both engines name a frame as the source does, whichever instance of a generic function it runs.
// RUN: plasma build %s -O0 --native -o %t --build-dir %t.build
// RUN: not env PLASMA_BACKTRACE=1 plasma run -O0 %s 2>&1 | FileCheck %s --match-full-lines
// RUN: not env PLASMA_BACKTRACE=1 %t 2>&1 | FileCheck %s --match-full-lines
module TraceNames

func twice(item : 't, measure : func('t) -> Int) -> Int {
    return 2 * measure(item)
}

entrypoint
func main() uses IO -> Int {
    return 1 + twice(0, \n -> 1 / n)
}
// CHECK:      Error: division by zero
// CHECK-NEXT: in TraceNames.main at trace_names.p:13
// CHECK-NEXT: in TraceNames.twice at trace_names.p:8
// CHECK-NEXT: in TraceNames.main at trace_names.p:13
// CHECK-NOT:  {{.+}}

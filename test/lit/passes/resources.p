// RUN: plasma dump resources %s | FileCheck %s
module Resources
export resource Log from IO
func log() uses Log {}
func tick() observes Time {}
func both(f : func() uses 'r, g : func() uses 's) -> func() uses ('r, 's) {
    return \-> {
        f!()
        g!()
    }
}
// CHECK: func Resources.both.lambda#1({{.*}}) uses ('r, 's) in

// A value that may be either of two functions has the effects of both.
export func either(flag : Bool) uses IO {
    var action = if flag then log else tick
    action!()
}
// CHECK-LABEL: func Resources.either(
// CHECK:       (action: func() uses Resources.Log observes Time):

// A resource variable stands for something else at each call.
export func combined() uses Log {
    var quiet = both(\-> {}, \-> {})
    var loud = both(quiet, log)
    quiet()
    loud!()
}
// CHECK-LABEL: func Resources.combined(
// CHECK:       let quiet: func() =
// CHECK:       let loud: func() uses Resources.Log =

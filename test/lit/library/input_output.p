// RUN: %{scratch}
// RUN: printf '\xef\xbb\xbfcaf\xc3\xa9\r\n' > windows.txt && printf 'caf\xe9' > latin1.txt
// RUN: printf 'one\r\ntwo\nthree' > typed
// RUN: GREETING=hi run-both %s --warnings-as-errors < typed > out 2> err || echo "exit $?" >> err
// RUN: cat out err | FileCheck %s --match-full-lines
module InputOutput

import Std.IO as IO
import Std.Random as Random
import Std.Test as Test

func files() uses IO -> Result(IO.Done, IO.Failure) {
    IO.make_folder!("née d")?
    IO.write_file!("née d/b", "old")?
    IO.write_file!("née d/b", "x")?
    IO.append_file!("née d/b", "y")?
    IO.append_file!("née d/c", "")?
    IO.rename!("née d/c", "née d/a")?
    Test.equal(IO.read_file!("née d/b"), Ok("xy"))
    Test.equal(IO.read_file!("windows.txt"), Ok("café\r\n"))
    Test.equal(IO.list_folder!("née d"), Ok(["a", "b"]))
    Test.equal(IO.is_folder!("née d"), True)
    Test.equal(IO.is_folder!("née d/a"), False)
    Test.equal(IO.exists!("née d/a"), True)
    Test.equal(IO.exists!("née d/c"), False)

    report!(\ -> IO.make_folder!("née d"))
    // CHECK: AlreadyExists née d: File exists
    report!(\ -> IO.remove!("née d"))
    // CHECK-NEXT: OtherCause née d: Directory not empty
    IO.remove!("née d/a")?
    IO.remove!("née d/b")?
    return IO.remove!("née d")
}

func report(attempt : func() uses IO -> Result('t, IO.Failure)) uses IO {
    match (attempt!()) {
        Ok(_) -> { IO.print_line!("done") }
        Error(var failure) -> { IO.print_line!($"{failure.cause} {failure.message}") }
    }
}

func failures() uses IO {
    report!(\ -> IO.read_file!("missing"))
    // CHECK-NEXT: NotFound missing: No such file or directory
    report!(\ -> IO.read_file!("latin1.txt"))
    // CHECK-NEXT: OtherCause latin1.txt: Not UTF-8 text
    report!(\ -> IO.read_file!("."))
    // CHECK-NEXT: OtherCause .: Is a directory
    report!(\ -> IO.list_folder!("typed"))
    // CHECK-NEXT: OtherCause typed: Not a directory
    report!(\ -> IO.write_file!("/dev/full", "x"))
    // CHECK-NEXT: OtherCause /dev/full: No space left on device
    report!(\ -> IO.rename!("missing", "found"))
    // CHECK-NEXT: NotFound missing to found: No such file or directory
    report!(\ -> IO.set_env!("A=B", ""))
    // CHECK-NEXT: OtherCause A=B: Invalid argument
}

func surroundings() uses IO {
    Test.equal(IO.get_env!("GREETING"), Some("hi"))
    Test.equal(IO.get_env!("FAREWELL"), None)
    Test.equal(IO.set_env!("FAREWELL", ""), Ok(IO.Done))
    Test.equal(IO.get_env!("FAREWELL"), Some(""))

    Test.equal(IO.read_line!(), Some("one"))
    Test.equal(IO.read_input!(), "two\nthree")
    Test.equal(IO.read_line!(), None)

    var start = IO.clock!()
    var generator = Random.from_clock!()
    Test.not_equal(generator, Random.seed(0))
    Test.check(IO.now!() > 1.0e9, "the date is before 2001")
    Test.check(IO.clock!() >= start, "the clock went back")
}

entrypoint
func main() uses IO -> Int {
    Test.equal(files!(), Ok(IO.Done))
    failures!()
    surroundings!()
    IO.flush!()
    IO.print_error!("leaving")
    IO.exit!(7)
    // CHECK-NEXT: leaving
    // CHECK-NEXT: exit 7
    return 0
}

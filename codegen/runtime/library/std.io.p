// Files, folders, the standard streams, the environment and the clock. All text is UTF-8, and a
// byte order mark is dropped on reading. `print` needs no import.
module Std.IO

import Std.Array as Array
import Std.Float as Float

// What went wrong. The message names the path, as in "notes.txt: Permission denied".
export type Failure = Failure(cause : Cause, message : String)

// The failures that programs most often tell apart.
export type Cause = NotFound | AlreadyExists | NotPermitted | OtherCause

// The value of work that has nothing to give but its success.
export type Done = Done

// Writes a line to standard output.
export func print_line(text : String) uses IO {
    print!(text)
    print!("\n")
}

// Writes a line to standard error.
export func print_error(text : String) uses IO { write_error!(text ++ "\n") }

// Sends on what has been printed. This happens anyway before input is awaited, and at the end.
export func flush() uses IO foreign(output_flush)

// The next line of standard input, without its LF or CRLF. An invalid byte becomes U+FFFD.
export func read_line() uses IO -> Maybe(String) {
    return match (readline!()) {
        Ok(var line) -> Some(line)
        EOF -> None
    }
}

// The rest of standard input. An invalid byte becomes U+FFFD.
export func read_input() uses IO -> String foreign(input_rest)

// The text of a file. It is a failure if that is not UTF-8.
export func read_file(path : String) observes IO -> Result(String, Failure) {
    var text = file_read!(path)
    return outcome!(path, text)
}

// Makes a file with this text, in place of any that was there.
export func write_file(path : String, text : String) uses IO -> Result(Done, Failure) {
    file_write!(path, text, False)
    return outcome!(path, Done)
}

// Adds text to the end of a file, which is made if need be.
export func append_file(path : String, text : String) uses IO -> Result(Done, Failure) {
    file_write!(path, text, True)
    return outcome!(path, Done)
}

// Removes a file, or an empty folder.
export func remove(path : String) uses IO -> Result(Done, Failure) {
    file_remove!(path)
    return outcome!(path, Done)
}

// Moves a file or folder. A file that is already at `new_path` is replaced.
export func rename(path : String, new_path : String) uses IO -> Result(Done, Failure) {
    file_rename!(path, new_path)
    return outcome!($"{path} to {new_path}", Done)
}

// Whether a file or folder can be reached at this path.
export func exists(path : String) observes IO -> Bool {
    _ = is_folder!(path)
    return last_error!() == 0
}

// Whether a folder can be reached at this path.
export func is_folder(path : String) observes IO -> Bool foreign(file_is_folder)

// Makes a folder, within one that exists.
export func make_folder(path : String) uses IO -> Result(Done, Failure) {
    folder_make!(path)
    return outcome!(path, Done)
}

// The names in a folder, sorted, without `.` and `..`.
export func list_folder(path : String) observes IO -> Result(List(String), Failure) {
    var names = folder_list!(path)
    return outcome!(path, Array.to_list(names))
}

// The value of an environment variable.
export func get_env(name : String) observes Environment -> Maybe(String) {
    var value = environment_get!(name)
    return if environment_error!() == 0 then Some(value) else None
}

// Sets an environment variable. Its name cannot be empty or hold `=`.
export func set_env(name : String, value : String) uses Environment -> Result(Done, Failure) {
    _ = setenv!(name, value)
    return outcome_of(environment_error!(), name, Done)
}

// Ends the program now, with this exit code. The system keeps its low 8 bits.
export func exit(code : Int) uses IO foreign(exit)

// The seconds since the start of 1970, in UTC.
export func now() observes Time -> Float { return seconds(clock_wall!()) }

// The seconds since some fixed moment. It never goes back, so it suits timing things.
export func clock() observes Time -> Float { return seconds(clock_steady!()) }

func seconds(nanoseconds : Int) -> Float { return Float.from_int(nanoseconds) / 1.0e9 }

// The result of the primitive that has just run.
func outcome(subject : String, value : 't) observes IO -> Result('t, Failure) {
    return outcome_of(last_error!(), subject, value)
}

// These error numbers are the same on every Unix.
func outcome_of(error : Int, subject : String, value : 't) -> Result('t, Failure) {
    if (error == 0) { return Ok(value) }
    var cause = match (error) {
        2 -> NotFound
        17 -> AlreadyExists
        1 | 13 -> NotPermitted
        _ -> OtherCause
    }
    return Error(Failure(cause, $"{subject}: {error_text(error)}"))
}

func write_error(text : String) uses IO foreign(print_error)
func file_read(path : String) observes IO -> String foreign(file_read)
func file_write(path : String, text : String, appends : Bool) uses IO foreign(file_write)
func file_remove(path : String) uses IO foreign(file_remove)
func file_rename(path : String, new_path : String) uses IO foreign(file_rename)
func folder_make(path : String) uses IO foreign(folder_make)
func folder_list(path : String) observes IO -> Array(String) foreign(folder_list)
func environment_get(name : String) observes Environment -> String foreign(environment_get)
func environment_error() observes Environment -> Int foreign(last_error)
func last_error() observes IO -> Int foreign(last_error)
func error_text(error : Int) -> String foreign(error_text)
func clock_wall() observes Time -> Int foreign(clock_wall)
func clock_steady() observes Time -> Int foreign(clock_steady)

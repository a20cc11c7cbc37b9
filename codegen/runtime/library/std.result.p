// The outcomes of work that may fail. `result?` passes an `Error` on to the caller.
module Std.Result

// Whether the work succeeded.
export func is_ok(result : Result('t, 'e)) -> Bool {
    return match (result) {
        Ok(_) -> True
        Error(_) -> False
    }
}

// The value, or `default` after an error.
export func or_default(result : Result('t, 'e), default : 't) -> 't {
    return match (result) {
        Ok(var value) -> value
        Error(_) -> default
    }
}

// The value. After an error, the program dies with `message` and shows the error.
export func expect(result : Result('t, 'e), message : String) -> 't {
    return match (result) {
        Ok(var value) -> value
        Error(var error) -> die(message ++ ": " ++ show(error))
    }
}

// Changes the value, and leaves an error as it is.
export func map(
    result : Result('a, 'e),
    change : func('a) uses 'r -> 'b,
) uses 'r -> Result('b, 'e) {
    return Ok(change!(result?))
}

// Changes the error, and leaves a value as it is.
export func map_error(
    result : Result('t, 'a),
    change : func('a) uses 'r -> 'b,
) uses 'r -> Result('t, 'b) {
    return match (result) {
        Ok(var value) -> Ok(value)
        Error(var error) -> Error(change!(error))
    }
}

// Gives the value, if there is one, to a step that may itself fail.
export func and_then(
    result : Result('a, 'e),
    next : func('a) uses 'r -> Result('b, 'e),
) uses 'r -> Result('b, 'e) {
    return next!(result?)
}

// The value, or `None` after an error.
export func to_maybe(result : Result('t, 'e)) -> Maybe('t) {
    return match (result) {
        Ok(var value) -> Some(value)
        Error(_) -> None
    }
}

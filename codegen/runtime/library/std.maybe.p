// Values that may be absent. `value?` passes a `None` on to the caller.
module Std.Maybe

// Whether there is a value.
export func is_some(maybe : Maybe('t)) -> Bool {
    return match (maybe) {
        Some(_) -> True
        None -> False
    }
}

// The value, or `default` if there is none.
export func or_default(maybe : Maybe('t), default : 't) -> 't {
    return match (maybe) {
        Some(var value) -> value
        None -> default
    }
}

// The value. If there is none, the program dies with `message`.
export func expect(maybe : Maybe('t), message : String) -> 't {
    return match (maybe) {
        Some(var value) -> value
        None -> die(message)
    }
}

// Changes the value, if there is one.
export func map(maybe : Maybe('a), change : func('a) uses 'r -> 'b) uses 'r -> Maybe('b) {
    return Some(change!(maybe?))
}

// Gives the value, if there is one, to a step that may itself give none.
export func and_then(maybe : Maybe('a), next : func('a) uses 'r -> Maybe('b)) uses 'r -> Maybe('b) {
    return next!(maybe?)
}

// The value as `Ok`, or else `Error(error)`.
export func to_result(maybe : Maybe('t), error : 'e) -> Result('t, 'e) {
    return match (maybe) {
        Some(var value) -> Ok(value)
        None -> Error(error)
    }
}

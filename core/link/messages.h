#pragma once

#include <string>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::core {

// A program starts at the function that is marked `entrypoint`, and none of these modules has one.
// Mark a function `func main() uses IO -> Int`, or link the module that has it.
inline constexpr Message<> no_entrypoint{"E0703", "the program has no entrypoint"};

// A program starts in one place. Remove `entrypoint` from all but one of the functions, or choose
// among them with `plzlnk --entrypoint`.
inline constexpr Message<std::string> several_entrypoints{
    "E0704", "the program has several entrypoints: {}"};

// The function that was chosen to start the program does not exist, or is not marked `entrypoint`.
inline constexpr Message<Name> unknown_entrypoint{"E0705", "`{}` is not an entrypoint"};

// An entrypoint takes nothing, or the command line as a `List(String)`, and returns the exit code.
inline constexpr Message<Name> unfit_entrypoint{
    "E0706", "entrypoint `{}` must take nothing or a `List(String)`, and return an `Int`"};

// Two of the linked files hold modules of the same name. Leave one out, or rename it.
inline constexpr Message<Name> duplicate_module{"E0707", "module `{}` is given twice"};

// A module uses something that none of the linked modules defines. Add the module that is missing,
// or compile this one again if the other has changed.
inline constexpr Message<Name, Name> missing_definition{
    "E0708", "module `{}` needs `{}`, which no linked module defines"};

// A module was compiled against one version of another, and is being linked with a different one.
// Compile it again.
inline constexpr Message<Name, Name> mismatched_definition{
    "E0709", "module `{}` was compiled against a different definition of `{}`"};

// A constant is computed when it is first used, so nothing that its definition reaches may use that
// constant. Pass the value that is needed as an argument, or make the constant a function.
inline constexpr Message<std::string_view> circular_constant{
    "E0713", "the value of constant `{}` depends on itself"};

}  // namespace plasma::core

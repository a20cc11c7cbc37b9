// Implements `equal`, `compare`, `hash` and `show`, which `Builtin` declares for every type.
//
// At a data type, each becomes a call of a function such as `Shapes.show_Point`. The library writes
// some of those by hand, and the rest are made here from the type's constructors. At a type
// variable, each becomes a call of a function value that the generic function is passed for the
// purpose, as with Haskell's dictionaries. So this ends under polymorphic recursion, and leaves it
// to the optimiser to make copies for the types that are used.
#pragma once

#include <optional>

#include "ast/diagnostics/diagnostic.h"
#include "core/ir/module.h"

namespace plasma::core {

// Whether a module, or anything in one, is part of `Builtin` or `Std`.
bool is_in_library(Name name);

// The generic operation that `function` would implement by hand for some type, going by its name:
// `Builtin.show` for `Std.Map.show_Map`. Only the library's functions can.
std::optional<Name> operation_implemented_by(Name function);

// `program` must be linked, and so is the result. The diagnostics have no place.
Outcome<Module> derive(Module program);

}  // namespace plasma::core

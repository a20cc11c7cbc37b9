// The parts of the `Builtin` module that the compiler itself refers to.
#pragma once

#include "ast/base/name.h"

namespace plasma::builtin {

inline const Name module_name("Builtin");

inline const Name int_type("Builtin.Int");
inline const Name bool_type("Builtin.Bool");
inline const Name string_type("Builtin.String");
inline const Name code_point_type("Builtin.CodePoint");
inline const Name list_type("Builtin.List");
inline const Name io("Builtin.IO");

inline const Name list_nil("Builtin.list_nil");
inline const Name list_cons("Builtin.list_cons");

}  // namespace plasma::builtin

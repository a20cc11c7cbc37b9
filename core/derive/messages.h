#pragma once

#include <string>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::core {

// `==`, `compare`, `hash` and `show` work on data that never changes and has no functions in it.
// Here one is reached, perhaps through a generic function or an opaque type, at some other type.
// Compare or show a part of the value instead.
inline constexpr Message<Name, std::string_view, std::string> cannot_derive{
    "E0712", "`{}` needs `{}` for the type `{}`, which has none"};

}  // namespace plasma::core

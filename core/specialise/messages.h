#pragma once

#include <cstdint>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::core {

// A generic function is copied for each way in which its type arguments are held in registers. One
// with many type parameters, which calls itself at ever different types, can need too many copies.
// Give it fewer type parameters.
inline constexpr Message<Name, std::uint32_t> too_many_instances{
    "E0710", "`{}` would need more than {} specialised copies"};

// Core declares a primitive that the abstract machine lacks, or gives one the wrong signature.
// docs/pz.md lists them.
inline constexpr Message<Name> unknown_primitive{"E0711",
                                                 "`{}` is not a primitive of this machine"};

}  // namespace plasma::core

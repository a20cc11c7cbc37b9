// Rids a linked program of its type variables and of its small data types.
//
// A type's shape is the sequence of registers that holds one of its values (see shapes.h). Each
// generic function is copied once for each combination of shapes that it is used at, and each
// variable becomes one variable for each register. Shapes are few, so this ends even under
// polymorphic recursion.
#pragma once

#include <cstdint>

#include "ast/base/parallel.h"
#include "ast/diagnostics/diagnostic.h"
#include "core/ir/module.h"

namespace plasma::core {

// Of any one generic function.
inline constexpr std::uint32_t most_instances = 4096;

// The diagnostics have no place.
Outcome<Module> specialise(Module program, const ParallelFor& parallel);

}  // namespace plasma::core

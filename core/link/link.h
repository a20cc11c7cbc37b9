// Joins modules into a program, by the full names of their functions and types.
#pragma once

#include <vector>

#include "ast/base/parallel.h"
#include "ast/diagnostics/diagnostic.h"
#include "core/ir/module.h"

namespace plasma::core {

// The result holds what the entrypoint reaches, in an order that does not depend on that of
// `modules`. Its own entrypoint takes nothing and returns the exit code.
//
// `modules` must have passed `matches`, and include `Builtin`. `entry` is the full name of the
// entrypoint to use, or empty if there should be only one. The diagnostics have no place.
Outcome<Module> link(std::vector<Module> modules, Name entry, const ParallelFor& parallel);

}  // namespace plasma::core

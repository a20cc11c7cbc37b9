// Refuses a constant whose value may need itself.
//
// A constant is computed when it is first used. If its code calls anything, then whatever it names
// may run, so none of that may name the constant. One that only builds data and closures is safe.
#pragma once

#include "ast/diagnostics/diagnostic.h"
#include "core/ir/module.h"

namespace plasma::core {

// Finds the cycles that lie within one module, and shows them in its source.
Outcome<Module> check_constants(Module unit);

// Finds those that go through several modules. The diagnostics have no place.
Diagnostics check_linked_constants(const Module& program);

}  // namespace plasma::core

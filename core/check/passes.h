// The checks on core, in order.
// Each runs whatever the ones before it reported, and reports nothing that follows from that.
#pragma once

#include "ast/diagnostics/diagnostic.h"
#include "core/ir/module.h"

namespace plasma::core {

// Checks how many values each call and branch gives, gives every variable a type, chooses among
// overloads, and fills in type arguments.
Outcome<Module> infer_types(Module unit);

// Checks `uses`, `observes` and `!`, through function values too.
Outcome<Module> check_resources(Module unit);

// Checks that every match covers all values and needs all its arms, and compiles it to a decision
// tree. Drops the blocks that cannot be reached.
Outcome<Module> compile_matches(Module unit);

}  // namespace plasma::core

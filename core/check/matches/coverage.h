#pragma once

#include "ast/diagnostics/diagnostic.h"
#include "core/check/matches/decisions.h"

namespace plasma::core {

// Reports a value that the match in `tail` misses, and each arm that no value reaches.
void check_coverage(const Module& unit, const Body& body, const Tail& tail, const Plan& plan,
                    Diagnostics& diagnostics);

}  // namespace plasma::core

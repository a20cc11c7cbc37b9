// Every change to a specialised program goes through these, so that its summaries stay true.
#pragma once

#include <vector>

#include "core/ir/module.h"

namespace plasma::core {

// Threads may do this together, for different functions.
void set_body(Module& program, FuncId id, Body body);
FuncId add_function(Module& program, Function function);
// For a program that has no summaries yet.
void summarise_all(Module& program);

// The functions whose summaries have that flag set.
std::vector<FuncId> functions_with(const Module& program, bool Summary::* flag);

// The call whose results `block` returns at once, or null.
const Let* tail_call_of(const Body& body, const Block& block);

inline bool is_call_of(const Let& let, FuncId callee) {
  const auto* call = as<Call>(let.operation);
  return call != nullptr && call->callee == callee;
}

}  // namespace plasma::core

// What the passes that edit bodies in place share.
#pragma once

#include <optional>
#include <vector>

#include "core/ir/editor.h"
#include "core/ir/module.h"
#include "core/optimise/batches.h"
#include "core/optimise/tidy.h"

namespace plasma::core {

// Calls `edit` with each of `functions` and its body, and tidies those that it says it changed.
template <class Edit>
void rewrite(Module& program, const std::vector<FuncId>& functions, const ParallelFor& parallel,
             Edit edit) {
  in_batches(parallel, functions, [&](std::span<const FuncId> batch) {
    Tidier tidier;
    for (const FuncId id : batch) {
      Function& function = program[id];
      if (!edit(id, function.body)) continue;
      function.body = tidier.tidy(function.body);
      function.is_simplified = false;
    }
  });
}

// The let that binds each variable, if one does.
IdMap<Variable, Id<Let>> find_bindings(const Body& body);

// Where the parts of a copied body went.
struct Offsets {
  std::uint32_t blocks, lets, variables;

  BlockId operator()(BlockId id) const { return {id.index + blocks}; }
  Id<Let> operator()(Id<Let> id) const { return {id.index + lets}; }
  VarId operator()(VarId id) const { return {id.index + variables}; }
};
// Adds a copy of all of `from`, which nothing leads to.
Offsets append_copy(Body& to, const Body& from);

// Moves the entry's code and parameters to a new block, and leaves the entry empty.
BlockId move_entry(Body& body);

// Whether `callee` takes and gives just these kinds. Code that can never run may apply a closure
// that does not, since the constructors of a flattened type share registers.
bool can_call(const Module& program, FuncId callee, const Body& body, Variables arguments,
              std::span<const Variable> results);

// The arm that a branch takes for a value: none if it cannot have that value.
BlockId arm_for(const Body& body, const Transfer& branch, const CaseLabel& value);

// The label that the result of `operation` is sure to have.
std::optional<CaseLabel> label_of(const Operation& operation);

}  // namespace plasma::core

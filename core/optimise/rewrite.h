// What the passes that edit bodies in place share.
#pragma once

#include <optional>
#include <vector>

#include "core/ir/editor.h"
#include "core/ir/module.h"
#include "core/optimise/batches.h"
#include "core/optimise/summarise.h"
#include "core/optimise/tidy.h"

namespace plasma::core {

// Calls `edit` with each function whose summary has `flag`, and its body, and tidies those that it
// says it changed. It gets up to `rounds` turns at each.
template <class Edit>
void rewrite(Module& program, bool Summary::* flag, const ParallelFor& parallel, Edit edit,
             int rounds = 1) {
  in_batches(parallel, functions_with(program, flag), [&](std::span<const FuncId> batch) {
    Tidier tidier;
    for (const FuncId id : batch) {
      Body& body = program[id].body;
      for (int round = 0; round < rounds && program.summaries[id].*flag && edit(id, body);
           ++round) {
        set_body(program, id, tidier.tidy(body));
      }
    }
  });
}

// The let that binds each of the variables that a body has now.
class Bindings {
 public:
  explicit Bindings(const Body& body);

  // Null for a parameter.
  const Let* operator()(VarId id) const { return lets_[id] ? &(*body_)[lets_[id]] : nullptr; }
  // The operation that makes the variable, if it is a `Wanted`.
  template <class Wanted>
  const Wanted* find(VarId id) const {
    return lets_[id] ? as<Wanted>((*body_)[lets_[id]].operation) : nullptr;
  }
  bool may_have_effect(const Let& let) const {
    return core::may_have_effect(*body_, let, [&](VarId id) { return (*this)(id); });
  }

 private:
  const Body* body_;
  IdMap<Variable, Id<Let>> lets_;
};

// Whether a function gives one result, of that kind.
bool returns_only(const Module& program, FuncId id, Kind kind);

// A call of `self` after which `block` does nothing with an effect, and returns one value.
Id<Let> final_recursion(const Body& body, const Bindings& bindings, const Block& block,
                        FuncId self);

// Puts a literal in the place of a call, and gives the call's arguments.
SmallVector<VarId> replace_call(Body& body, Id<Let> call, const Operation& literal);

// Has a block that returns one value go on to a new one, which it starts. Gives that value.
VarId reopen(Editor& code, BlockId block);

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

// `original<detail>`, with a hash in place of all the details if they grow long.
Name name_of_variant(Name original, std::string_view detail);

// That of a function with this body's parameters.
TypeId signature_of(const Body& body, TypeList results, TypeTable& types);

// Whether `callee` takes and gives just these kinds. Code that can never run may apply a closure
// that does not, since the constructors of a flattened type share registers.
bool can_call(const Module& program, FuncId callee, const Body& body, Variables arguments,
              std::span<const Variable> results);

// The arm that a branch takes for a value: none if it cannot have that value.
BlockId arm_for(const Body& body, const Transfer& branch, const CaseLabel& value);

// The label that the result of `operation` is sure to have.
std::optional<CaseLabel> label_of(const Operation& operation);

}  // namespace plasma::core

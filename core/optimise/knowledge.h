// Writes a draft, and uses what the code so far shows to avoid writing what need not run.
#pragma once

#include <optional>

#include "core/ir/dominators.h"
#include "core/ir/editor.h"

namespace plasma::core {

class Knowledge {
 public:
  // Nothing else may add lets to the draft but through `code`.
  explicit Knowledge(Editor& code) : code_(code), draft_(code.body()) {}

  // Forgets everything, and starts the entry block.
  void reset();
  void start(BlockId block, BlockId dominator);
  const Dominators& dominators() const { return dominators_; }

  // The result of an operation that has no effect, unless to fail. It may be a variable that there
  // is already.
  VarId value(const Variable& result, const Operation& operation, Variables operands);

  // The let that `value` added for a variable, or null.
  const Let* binding_of(VarId id) const;
  // Records that, in the open block and all that it dominates, a variable has or lacks a label.
  void assume(VarId id, const CaseLabel& label, bool holds);
  std::optional<CaseLabel> label(VarId id) const;
  bool lacks(VarId id, const CaseLabel& label) const;
  // A literal if a branch has shown what the variable is, or else the variable.
  VarId sharpen(VarId id) { return facts(id).assumed_in ? literal_for(id) : id; }

 private:
  struct Facts {
    Id<Let> binding;
    BlockId block;  // Of that binding.
    BlockId assumed_in;
    bool holds = false;
    CaseLabel assumed;
  };

  const Facts& facts(VarId id) const { return id.index < facts_.size() ? facts_[id] : no_facts; }
  Facts& facts_to_set(VarId id);
  bool is_in_scope(BlockId block) const;
  VarId literal_for(VarId id);
  VarId shortcut(const Variable& result, const Operation& operation, Variables operands);
  VarId compute(const Variable& result, PrimitiveId primitive, Variables operands);
  VarId original_of(FuncId constructor, Variables fields);
  VarId& twin_slot(const Operation& operation, TypeId type, Variables operands);
  bool is_twin(VarId twin, const Operation& operation, TypeId type, Variables operands) const;

  static const Facts no_facts;

  Editor& code_;
  Body& draft_;
  Dominators dominators_;
  IdMap<Variable, Facts> facts_;
  HashMap<std::uint64_t, VarId> twins_;  // By the hash of their operation and operands.
};

}  // namespace plasma::core

// Lowers the code of one function at a time.
#pragma once

#include <vector>

#include "codegen/lower/plan.h"

namespace plasma::lower {

// Keeps its working memory from one function to the next.
class ProcedureWriter {
 public:
  // `declarations` must hold all of the program but its code and its static objects.
  ProcedureWriter(const core::Module& source, const Plan& plan, const pz::Program& declarations)
      : source_(source), plan_(plan), declarations_(declarations) {}

  // The ids of static objects count from the start of `statics`, to which it adds them.
  void write(core::FuncId id, pz::Procedure& procedure, std::vector<pz::Static>& statics);
  // Code for `closure` that unpacks it and goes on to the function's own procedure.
  void write_forwarder(core::FuncId id, pz::ConstructorId closure, pz::Procedure& procedure);

 private:
  struct Value {
    bool is_static = false;
    bool needs_register = false;
    pz::Literal literal;  // If it is static.
    pz::RegId in_register;
  };

  void begin(core::FuncId id, pz::Procedure& procedure);
  void find_static_values();
  Range<pz::Register> unpack(pz::ConstructorId closure);
  void write_cache_check();
  void write(const core::Let& let);
  pz::Literal literal_of(const core::Let& let);
  pz::ConstructorId constructor_of(const core::Let& let) const;
  pz::Transfer transfer_of(const core::Tail& tail);
  void store_results(const core::Tail& tail);

  Range<pz::Register> bind(Range<core::Variable> ids);
  pz::Operands use(core::Operands operands);
  pz::RegId add(pz::Kind kind, const pz::Operation& operation, pz::RegId operand = {});
  pz::BlockId target(core::BlockId id) const { return {id.index + first_block_}; }
  const pz::Place& place_of(Span span);

  const core::Module& source_;
  const Plan& plan_;
  const pz::Program& declarations_;

  const core::Function* function_ = nullptr;
  const core::Body* body_ = nullptr;
  Range<pz::Global> globals_;
  std::uint32_t first_block_ = 0;
  IdMap<core::Variable, Value> values_;
  pz::Body out_;
  std::vector<pz::Static>* statics_ = nullptr;
  pz::Place place_;
  Span line_;  // The source that `place_` stands for.
};

}  // namespace plasma::lower

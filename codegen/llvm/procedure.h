// Writes one procedure as a function of the IR.
//
// Optimised code allocates first and checks the nursery's limit later, just before it calls,
// returns or loops: by then one check serves several objects, and few references are left that the
// collector would have to be shown.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "codegen/layout/liveness.h"
#include "codegen/llvm/module.h"
#include "codegen/llvm/plan.h"
#include "codegen/llvm/roots.h"

namespace plasma::llvm {

std::string declaration_of(const Plan& plan, pz::ProcId id);
// Where a parameter or a result goes that has no register.
Value extra_address(Module& module, std::size_t index);
// Defines `plasma_main`, which the runtime calls.
void write_entry(const Plan& plan, Module& module);

// Of references, where paths part or meet. No machine has registers for more, and each costs a phi.
inline constexpr std::size_t most_held = 12;

class ProcedureWriter {
 public:
  ProcedureWriter(const Plan& plan, pz::ProcId id, Module& module);

  void write(bool is_exported) &&;

 private:
  // What changes from one point of the code to the next.
  struct State {
    Roots roots;
    Value next;                   // The nursery's cursor.
    std::uint32_t unchecked = 0;  // The most cells that may have been taken since the last check.
    bool has_recursed = false;
  };
  // A way into a block. One that ends in a jump stays open until the others are known.
  struct Edge {
    State state;
    Code::Cursor cursor;
    std::vector<Value> arguments;
  };
  // Returns that need the same done share the code for it.
  enum class Exit : std::uint8_t { plain, check, check_with_frame };
  struct Phi {
    Value result;
    std::string_view type;
    std::string choices;
  };
  struct BlockPlan {
    bool is_join = false;     // Several blocks lead to it.
    bool is_loop = false;     // A later block leads to it.
    bool loop_calls = false;  // Something in its loop may collect, other than by a check.
    std::vector<Edge> edges;
    // Of a loop, for its back edges.
    Roots roots;
    std::vector<Phi> phis;
    std::string* phi_text = nullptr;
  };

  // procedure.cpp: blocks, and the ways between them.
  void survey();
  void enter(pz::BlockId id);
  void join(pz::BlockId id);
  std::vector<Value> close(Edge& edge, pz::BlockId target, const Roots& goal);
  void write(const pz::Tail& tail);
  void write_jump(pz::BlockId target, pz::Operands operands);
  void write_switch(const pz::Switch& test, pz::RegId subject);
  void write_branch(std::string_view type, const Value& subject, std::vector<pz::Case> cases,
                    pz::BlockId otherwise);
  void branch_to(std::span<const pz::BlockId> targets);
  std::string way_to(pz::BlockId target) const;
  void locate(const pz::Place& place);

  // operands.cpp: registers.
  pz::Kind kind_of(pz::RegId id) const { return body_[id].kind; }
  bool is_root(pz::RegId id) const { return convention_.collects && kind_of(id) == pz::Kind::ref; }
  Value value_of(pz::RegId id);
  std::size_t pinned_slot(pz::RegId id) const;
  Value literal(const pz::Literal& literal, pz::Kind kind);
  std::vector<Value> values_of(pz::Operands operands);
  std::string typed_list(pz::Operands operands);
  Value cell_of(pz::RegId object);
  Value address(const Value& cell, std::uint32_t offset);
  Value load_field(std::string_view type, pz::RegId object, std::uint32_t offset);
  void define(pz::RegId id, Value value);
  void release(pz::Operands operands);

  // calls.cpp.
  struct Callee {
    Convention convention;
    Value code;
    std::string arguments;
  };
  Callee prepare_call(pz::ProcId callee, pz::Operands operands, std::span<const pz::Kind> results,
                      bool is_tail);
  Value call(std::string_view marker, const Callee& callee);
  std::vector<Value> unpack(const Convention& convention, const Value& packed);
  Value save_roots();
  void write_call(pz::ProcId callee, const pz::Instruction& instruction);
  void write_tail_call(pz::ProcId callee, pz::Operands operands);
  void leave(std::vector<Value> results);
  void write_exit(Exit exit, std::span<const Edge> edges);
  void write_return(std::span<const Value> results);
  Value call_c(std::string_view symbol, std::string_view result_type, const std::string& arguments,
               std::string_view attributes = {});
  void write_c_call(std::string_view symbol, const pz::Instruction& instruction,
                    const std::string& arguments, std::string_view attributes);

  // objects.cpp: the heap.
  void write(const pz::Instruction& instruction);
  Value take_cells(std::uint32_t count);
  Value construct(pz::ConstructorId id, pz::Operands operands);
  void store(const Value& cell, pz::RegId source, std::string_view place);
  void check_nursery();
  Value runtime_variable(std::string_view name, std::string_view type);
  Value global(pz::GlobalId id);

  // primitives.cpp.
  void write_runtime_call(pz::PrimitiveId id, const pz::Instruction& instruction);
  Value open_primitive(pz::PrimitiveId id, const pz::Instruction& instruction);
  Value divide(bool wants_remainder, pz::RegId dividend, pz::RegId divisor);
  Value length_of(pz::RegId string_or_array);
  Value string_byte(pz::RegId flat, pz::RegId offset);
  Value element_position(std::span<const pz::RegId> place);
  Value element_address(pz::RegId array, const Value& position, pz::Kind element);
  void store_element(std::span<const pz::RegId> operands);
  void fail_if(const Value& condition, std::string_view symbol, const std::string& arguments);
  Value choose(const Value& is_usual, std::string_view type, const std::function<Value()>& usual,
               const std::function<Value()>& rare);

  const Plan& plan_;
  pz::ProcId id_;
  const pz::Procedure& procedure_;
  const pz::Body& body_;
  const Convention& convention_;
  Module& module_;

  layout::Liveness liveness_;
  std::vector<pz::RegId> pinned_roots_;  // In order.
  Roots::Lifetimes lifetimes_;
  IdMap<pz::Register, bool> is_subtree_;
  IdMap<pz::Block, BlockPlan> blocks_;
  std::map<Exit, std::vector<Edge>> exits_;
  // Of the registers that the collector cannot change.
  IdMap<pz::Register, Value> values_;
  // Each saves an instruction that has just been written from being written again, or undone.
  std::pair<Value, Value> latest_cell_;  // A reference, and the same in 64 bits.
  std::pair<Value, Value> latest_test_;  // A Bool, and the same in one bit.
  pz::BlockId block_;

  std::deque<std::string> texts_;  // The function, in parts that can each still grow.
  Code code_;
  State state_;
};

}  // namespace plasma::llvm

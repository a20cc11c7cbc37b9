// What the parts of the translation share. Each `translate_*.cpp` has one family of instructions.
#pragma once

#include <optional>
#include <span>

#include "codegen/interpreter/assembler.h"
#include "codegen/interpreter/frame.h"
#include "codegen/interpreter/instructions.h"
#include "codegen/interpreter/translate.h"
#include "codegen/layout/layout.h"

namespace plasma::interpreter {

class Translator {
 public:
  Translator(const pz::Program& program, std::span<const ForeignFunction> foreigns);
  Executable run() &&;

 private:
  struct Arm {
    Word value;
    pz::BlockId target;
  };
  enum class Relation : std::uint8_t;
  struct Condition;

  // translate.cpp: procedures, operands and moves.
  void translate(pz::ProcId id);
  void clear_pinned_references();
  std::vector<pz::BlockId> order_blocks();
  void translate(const pz::Block& block);
  void translate(const pz::Instruction& instruction);
  void translate_global(const pz::Instruction& instruction, pz::GlobalId id);
  void begin_instruction(const pz::Place& place);

  pz::RegId operand(const pz::Instruction& instruction, std::uint32_t index) const {
    return (*body_)[instruction.operands[index]];
  }
  pz::Kind kind_of(pz::RegId id) const { return (*body_)[id].kind; }
  std::optional<Bits> constant(pz::RegId id) const;
  // Sets a scratch slot if it is a constant.
  Slot slot_of(pz::RegId id);
  Slot slot_with(Bits constant);
  // A slot that lasts until the end of this instruction.
  Slot scratch();
  // Frees the operands that die here, and gives a slot for the result, or a spare one.
  Slot result_slot(const pz::Instruction& instruction);
  void add_site();

  // As if all at once. An operand whose target is `nowhere` is dropped.
  static constexpr Slot nowhere{UINT32_MAX};
  void move(pz::Operands operands, std::span<const Slot> targets);
  void move_to_row(pz::Operands operands, Slot first);
  void emit_moves(std::span<const Move> moves);

  // translate_primitives.cpp
  void translate_primitive(const pz::Instruction& instruction, pz::PrimitiveId primitive);
  template <pz::PrimitiveId Primitive, auto Function>
  void translate_function(const pz::Instruction& instruction);
  template <auto Function>
  void translate_binary(const pz::Instruction& instruction, bool commutes);
  bool translate_by_constant(const pz::Instruction& instruction, pz::PrimitiveId primitive);
  void translate_copy(const pz::Instruction& instruction);
  void call_runtime(const pz::Instruction& instruction, Handler handler);

  // translate_objects.cpp
  void translate_construct(const pz::Instruction& instruction, pz::ConstructorId id);
  // Takes as many of the leading instructions as it can, and gives how many.
  std::uint32_t translate_loads(Range<pz::Instruction> instructions);
  void translate_fill(const pz::Instruction& instruction, const pz::Fill& fill);
  void translate_load_element(const pz::Instruction& instruction);
  void translate_store_element(const pz::Instruction& instruction);

  // translate_control.cpp
  void translate_call(const pz::Instruction& instruction, pz::ProcId callee);
  void translate_foreign_call(const pz::Instruction& instruction, pz::ForeignId callee);
  void translate(const pz::Tail& tail);
  // Does the instruction and the tail together, if one is a comparison that only the other uses.
  bool translate_comparison(const pz::Instruction& instruction, const pz::Tail& tail);
  void translate_return(pz::Operands operands);
  void translate_switch(pz::RegId subject, const pz::Switch& test);
  void choose_among(Slot subject, pz::DataId type, std::span<const Arm> arms,
                    pz::BlockId otherwise);
  Condition is_arm(Slot subject, pz::DataId type, Word value) const;
  void branch(const Condition& condition, bool when, Label target);
  void branch(const Condition& condition, pz::BlockId if_true, pz::BlockId if_false);
  void jump(pz::BlockId target);

  Label label_of(pz::ProcId id) const { return id ? procedure_labels_[id.index] : Label(); }
  Label label_of(pz::BlockId id) const { return block_labels_[destinations_[id].index]; }
  bool comes_next(pz::BlockId id) const { return destinations_[id] == next_block_; }

  const pz::Program& program_;
  std::span<const ForeignFunction> foreigns_;
  layout::Layout layout_;
  Executable out_;
  Assembler code_;
  Range<LabelTag> procedure_labels_;

  layout::Liveness liveness_;
  Frame frame_{liveness_, out_.sites};
  const pz::Procedure* procedure_ = nullptr;
  const pz::Body* body_ = nullptr;
  Range<LabelTag> block_labels_;
  IdMap<pz::Block, pz::BlockId> destinations_;  // Where control that reaches each goes on.
  pz::BlockId next_block_;

  const pz::Place* place_ = nullptr;
  std::uint32_t next_scratch_ = 0;
};

}  // namespace plasma::interpreter

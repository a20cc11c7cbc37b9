#include <algorithm>

#include <boost/mp11/algorithm.hpp>

#include "codegen/interpreter/moves.h"
#include "codegen/interpreter/translator.h"

namespace plasma::interpreter {
namespace {

void stop(const std::byte* /*pc*/, Bits* /*frame*/, const std::byte* /*code*/, Cell* /*cells*/,
          Ref /*next*/) {}

}  // namespace

Translator::Translator(const pz::Program& program, std::span<const ForeignFunction> foreigns)
    : program_(program), foreigns_(foreigns), layout_(layout::lay_out(program)) {
  out_.reference_globals.resize(layout_.reference_globals);
  out_.plain_globals.resize(layout_.plain_globals);
  procedure_labels_ = code_.add_labels(program.count<pz::Procedure>());
}

Executable Translator::run() && {
  code_.emit(label_of(program_.entry), Call{{}, {2, Slot{0}}});
  code_.emit(stop, {});
  for (const pz::ProcId id : program_.ids<pz::Procedure>()) translate(id);

  out_.code = code_.finish();
  out_.largest_frame = frame_.largest();
  out_.statics = std::move(layout_.image);
  for (const auto [position, code] : layout_.code_cells) {
    out_.statics[position] = code_.offset_of(label_of(code));
  }
  return std::move(out_);
}

void Translator::translate(pz::ProcId id) {
  procedure_ = &program_[id];
  body_ = &procedure_->body;
  liveness_.compute(*body_);
  frame_.begin_procedure(*body_);
  block_labels_ = code_.add_labels(body_->count<pz::Block>());
  code_.bind(label_of(id));
  clear_pinned_references();
  const std::vector<pz::BlockId> order = order_blocks();
  for (std::size_t index = 0; index < order.size(); ++index) {
    const pz::BlockId block = order[index];
    next_block_ = index + 1 < order.size() ? order[index + 1] : pz::BlockId();
    code_.bind(label_of(block));
    frame_.begin_block(block);
    translate((*body_)[block]);
    frame_.end_block();
  }
  frame_.end_procedure();
}

// The collector looks at their slots from the start.
void Translator::clear_pinned_references() {
  for (const pz::RegId id : liveness_.pinned()) {
    const Slot slot = frame_.slot_of(id);
    if (kind_of(id) == pz::Kind::ref && slot.index >= procedure_->params().size()) {
      code_.emit(Set{{runtime::null}, slot});
    }
  }
}

// Leaves out the blocks that only jump ahead, and puts those that end in failure last, so that the
// others fall into each other.
std::vector<pz::BlockId> Translator::order_blocks() {
  destinations_.reset(body_->count<pz::Block>());
  for (pz::BlockId id{body_->count<pz::Block>()}; id.index-- > 0;) {
    const pz::Block& block = (*body_)[id];
    const auto* jump = as<pz::Jump>(block.tail.transfer);
    const bool is_empty = id != pz::entry_block && block.params.empty() &&
                          block.instructions.empty() && block.tail.operands.empty();
    destinations_[id] =
        is_empty && jump != nullptr && jump->target > id ? destinations_[jump->target] : id;
  }
  std::vector<pz::BlockId> order;
  for (const bool is_cold : {false, true}) {
    for (const pz::BlockId id : body_->ids<pz::Block>()) {
      const bool fails = is<pz::Unreachable>((*body_)[id].tail.transfer);
      if (destinations_[id] == id && fails == is_cold) order.push_back(id);
    }
  }
  return order;
}

void Translator::translate(const pz::Block& block) {
  for (Range<pz::Instruction> rest = block.instructions; !rest.empty();) {
    const pz::Instruction& instruction = (*body_)[rest[0]];
    begin_instruction(instruction.place);
    if (rest.size() == 1 && translate_comparison(instruction, block.tail)) return;
    const std::uint32_t loads = translate_loads(rest);
    if (loads == 0) translate(instruction);
    rest = rest.drop(std::max(loads, 1U));
  }
  begin_instruction(block.tail.place);
  translate(block.tail);
}

void Translator::translate(const pz::Instruction& instruction) {
  match(
      instruction.operation, [](const pz::Constant&) {}, [](const pz::Load&) {},
      [&](const pz::Compute& compute) { translate_primitive(instruction, compute.primitive); },
      [&](const pz::Construct& made) { translate_construct(instruction, made.constructor); },
      [&](const pz::Fill& fill) { translate_fill(instruction, fill); },
      [&](const pz::LoadGlobal& load) { translate_global(instruction, load.global); },
      [&](const pz::StoreGlobal& store) { translate_global(instruction, store.global); },
      [&](const pz::Call& call) { translate_call(instruction, call.callee); },
      [&](const pz::Apply&) { translate_call(instruction, {}); },
      [&](const pz::CallForeign& call) { translate_foreign_call(instruction, call.callee); });
  if (is<pz::Constant>(instruction.operation)) return;
  // Only now, since a result holds nothing while its own instruction collects.
  for (const pz::RegId result : instruction.results) frame_.occupy(result);
  if (is<pz::Construct>(instruction.operation)) add_site();
}

void Translator::translate_global(const pz::Instruction& instruction, pz::GlobalId id) {
  const auto emit = [&]<class Value>(Value* global) {
    if (instruction.operands.empty()) {
      code_.emit(LoadGlobal<Value>{global, result_slot(instruction)});
    } else {
      code_.emit(StoreGlobal<Value>{global, slot_of(operand(instruction, 0))});
      frame_.release(instruction.operands);
    }
  };
  if (program_[id].kind == pz::Kind::ref) {
    emit(&out_.reference_globals[layout_.globals[id]]);
  } else {
    emit(&out_.plain_globals[layout_.globals[id]]);
  }
}

void Translator::begin_instruction(const pz::Place& place) {
  place_ = &place;
  next_scratch_ = frame_.top();
}

std::optional<Bits> Translator::constant(pz::RegId id) const {
  const pz::Literal* literal = liveness_.constant(id);
  return literal != nullptr ? std::optional(layout_.bits_of(*literal)) : std::nullopt;
}

Slot Translator::slot_of(pz::RegId id) {
  const std::optional<Bits> bits = constant(id);
  return bits ? slot_with(*bits) : frame_.slot_of(id);
}

Slot Translator::slot_with(Bits constant) {
  const Slot slot = scratch();
  code_.emit(Set{{constant}, slot});
  return slot;
}

Slot Translator::scratch() {
  frame_.touch(next_scratch_ + 1);
  return {next_scratch_++};
}

Slot Translator::result_slot(const pz::Instruction& instruction) {
  frame_.release(instruction.operands);
  return instruction.results.empty() ? scratch() : frame_.choose(instruction.results[0]);
}

void Translator::add_site() { out_.sites.add(code_.end(), *procedure_, *place_); }

void Translator::move(pz::Operands operands, std::span<const Slot> targets) {
  SmallVector<Move> moves;
  SmallVector<Set> sets;
  for (std::uint32_t index = 0; index < operands.size(); ++index) {
    const pz::RegId from = (*body_)[operands[index]];
    const Slot to = targets[index];
    if (to == nowhere) continue;
    next_scratch_ = std::max(next_scratch_, to.index + 1);
    if (const std::optional<Bits> bits = constant(from)) {
      sets.push_back({{*bits}, to});
    } else if (frame_.slot_of(from) != to) {
      moves.push_back({to, frame_.slot_of(from)});
    }
  }
  next_scratch_ = std::max(next_scratch_, frame_.top());
  const Slot spare = scratch();
  emit_moves(view(in_sequence(view(moves), spare)));
  for (const Set& set : sets) code_.emit(set);
}

void Translator::move_to_row(pz::Operands operands, Slot first) {
  SmallVector<Slot> targets;
  for (std::uint32_t index = 0; index < operands.size(); ++index) {
    targets.push_back({first.index + index});
  }
  move(operands, view(targets));
}

void Translator::emit_moves(std::span<const Move> moves) {
  while (!moves.empty()) {
    boost::mp11::mp_with_index<most_moves>((moves.size() - 1) % most_moves, [&](auto last) {
      Moves<last + 1> group;
      std::copy_n(moves.begin(), last + 1, group.moves.begin());
      code_.emit(group);
      moves = moves.subspan(last + 1);
    });
  }
}

Executable translate(const pz::Program& program, std::span<const ForeignFunction> foreigns) {
  return Translator(program, foreigns).run();
}

}  // namespace plasma::interpreter

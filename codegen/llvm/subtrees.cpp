#include "codegen/llvm/subtrees.h"

#include <algorithm>

namespace plasma::llvm {
namespace {

// For each register, a block that passes it to the procedure itself, or back to a loop.
IdMap<pz::Register, pz::BlockId> find_descents(const pz::Body& body, pz::ProcId self) {
  IdMap<pz::Register, pz::BlockId> descents(body.count<pz::Register>());
  for (const pz::BlockId id : body.ids<pz::Block>()) {
    const auto note = [&](pz::Operands operands) {
      for (const pz::RegId operand : body[operands]) descents[operand] = id;
    };
    for (const pz::Instruction& instruction : body[body[id].instructions]) {
      const auto* call = as<pz::Call>(instruction.operation);
      if (call != nullptr && call->callee == self) note(instruction.operands);
    }
    const auto* jump = as<pz::Jump>(body[id].tail.transfer);
    if (jump != nullptr && jump->target <= id) note(body[id].tail.operands);
  }
  return descents;
}

// Whether neither block leads to the other, short of going round a loop.
bool are_alternatives(const pz::Body& body, pz::BlockId a, pz::BlockId b) {
  const auto [first, last] = std::minmax(a.index, b.index);
  std::vector<bool> is_reached(last - first + 1);
  is_reached[0] = true;
  for (std::uint32_t index = first; index < last; ++index) {
    if (!is_reached[index - first]) continue;
    pz::for_each_successor(body, body[pz::BlockId{index}].tail, [&](pz::BlockId target) {
      if (target.index > index && target.index <= last) is_reached[target.index - first] = true;
    });
  }
  return !is_reached.back();
}

}  // namespace

IdMap<pz::Register, bool> find_subtrees(const pz::Program& program, pz::ProcId id) {
  const pz::Body& body = program[id].body;
  const IdMap<pz::Register, pz::BlockId> descents = find_descents(body, id);
  IdMap<pz::Register, bool> is_subtree(body.count<pz::Register>());
  for (const pz::BlockId block : body.ids<pz::Block>()) {
    pz::RegId parent;
    pz::RegId sibling;
    for (const pz::Instruction& instruction : body[body[block].instructions]) {
      if (!is<pz::Load>(instruction.operation)) continue;
      const pz::RegId child = instruction.results[0];
      if (body[child].kind != pz::Kind::ref || !descents[child] || descents[child] == block)
        continue;
      const pz::RegId object = body[instruction.operands[0]];
      if (object == parent && are_alternatives(body, descents[child], descents[sibling])) {
        is_subtree[child] = is_subtree[sibling] = true;
      }
      parent = object;
      sibling = child;
    }
  }
  return is_subtree;
}

}  // namespace plasma::llvm

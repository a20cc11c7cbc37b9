#include "codegen/layout/liveness.h"

namespace plasma::layout {
namespace {

constexpr std::size_t steps_for_procedure = 1 << 18;
constexpr std::size_t steps_for_register = 32;  // Even once the budget is spent.

}  // namespace

void Liveness::compute(const pz::Body& body) {
  registers_.reset(body.count<pz::Register>());
  blocks_.reset(body.count<pz::Block>());
  is_last_use_.reset(body.count<pz::RegId>());
  uses_.clear();
  pinned_.clear();
  budget_ = steps_for_procedure;
  gather(body);
  for (const pz::RegId id : body.ids<pz::Register>()) {
    if (constant(id) == nullptr) spread(id);
  }
  for (const pz::BlockId id : body.ids<pz::Block>()) find_last_uses(body, id);
}

void Liveness::gather(const pz::Body& body) {
  for (const pz::BlockId id : body.ids<pz::Block>()) {
    const auto define = [&](Range<pz::Register> results) {
      for (const pz::RegId result : results) registers_[result].home = id;
    };
    const auto use = [&](pz::Operands operands) {
      for (const pz::RegId operand : body[operands]) {
        RegisterFacts& facts = registers_[operand];
        ++facts.use_count;
        if (facts.home == id) continue;
        uses_.push_back({id, facts.latest_use});
        facts.latest_use = uses_.size() - 1;
      }
    };
    const pz::Block& block = body[id];
    define(block.params);
    for (const pz::Instruction& instruction : body[block.instructions]) {
      use(instruction.operands);
      define(instruction.results);
      if (const auto* constant = as<pz::Constant>(instruction.operation)) {
        registers_[instruction.results[0]].constant = &constant->value;
      }
    }
    use(block.tail.operands);
    for_each_successor(body, block.tail,
                       [&](pz::BlockId target) { blocks_[target].predecessors.push_back(id); });
  }
}

void Liveness::spread(pz::RegId id) {
  const RegisterFacts& facts = registers_[id];
  for (std::uint32_t use = facts.latest_use; use != no_use; use = uses_[use].earlier) {
    pending_.push_back(uses_[use].block);
  }
  reached_.clear();
  budget_ += steps_for_register;
  while (!pending_.empty()) {
    const pz::BlockId block = pending_.back();
    pending_.pop_back();
    auto& [predecessors, live] = blocks_[block];
    if (block == facts.home || (!live.empty() && live.back() == id)) continue;
    if (predecessors.size() > budget_) return pin(id);
    budget_ -= predecessors.size();
    live.push_back(id);
    reached_.push_back(block);
    pending_.insert(pending_.end(), predecessors.begin(), predecessors.end());
  }
}

void Liveness::pin(pz::RegId id) {
  for (const pz::BlockId block : reached_) blocks_[block].live.pop_back();
  pending_.clear();
  registers_[id].is_pinned = true;
  pinned_.push_back(id);
}

void Liveness::find_last_uses(const pz::Body& body, pz::BlockId id) {
  const auto use = [&](pz::Operands operands) {
    for (const Id<pz::RegId> operand : operands) {
      RegisterFacts& facts = registers_[body[operand]];
      is_last_use_[operand] =
          facts.needed_in != id && facts.constant == nullptr && !facts.is_pinned;
      facts.needed_in = id;
    }
  };
  const pz::Block& block = body[id];
  for_each_successor(body, block.tail, [&](pz::BlockId target) {
    for (const pz::RegId live : into(target)) registers_[live].needed_in = id;
  });
  use(block.tail.operands);
  for (std::uint32_t index = block.instructions.size(); index-- > 0;) {
    use(body[block.instructions[index]].operands);
  }
}

}  // namespace plasma::layout

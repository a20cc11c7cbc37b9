#include "core/optimise/tidy.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/optimise/identity.h"

namespace plasma::core {

Body Tidier::tidy(Body& draft) {
  draft_ = &draft;
  blocks_.reset(draft.count<Block>());
  variables_.reset(draft.count<Variable>());
  for (const VarId id : draft.all<VarId>()) ++variables_[id].uses;
  for (const Id<Let> let : draft.ids<Let>()) {
    for (const VarId result : draft[let].results) {
      variables_[result].let = let;
      variables_[result].is_literal = is_literal(draft[let]);
    }
  }

  order_blocks();
  count_edges();
  for (const BlockId block : order_) merge_params(block);
  // What goes round an outer loop unchanged is seen only once the inner loops are done.
  for (const BlockId block : std::views::reverse(order_)) {
    if (blocks_[block].is_loop) merge_params(block);
  }
  find_needed();

  out_.clear();
  for (const BlockId block : order_) {
    if (!blocks_[block].copy) copy_block(block);
  }
  for (Block& block : out_.all<Block>()) {
    for_each_successor(out_, block.tail, [&](BlockId& target) { target = blocks_[target].copy; });
  }
  return out_;
}

// Reverse postorder, with a branch's first arm first.
void Tidier::order_blocks() {
  using Visit = BlockFacts::Visit;
  order_.clear();
  stack_.assign(1, entry_block);
  while (!stack_.empty()) {
    const BlockId block = stack_.back();
    Visit& visit = blocks_[block].visit;
    if (visit == Visit::never) {
      visit = Visit::under_way;
      for_each_successor(*draft_, (*draft_)[block].tail, [&](BlockId target) {
        if (blocks_[target].visit == Visit::never) stack_.push_back(target);
        if (blocks_[target].visit == Visit::under_way) blocks_[target].is_loop = true;
      });
      continue;
    }
    stack_.pop_back();
    if (std::exchange(visit, Visit::done) == Visit::done) continue;
    skip_trivial_target(block);
    order_.push_back(block);
  }
  std::ranges::reverse(order_);
}

// The target has had its turn, so one step leads past any number of trivial blocks.
void Tidier::skip_trivial_target(BlockId block) {
  Body& draft = *draft_;
  Tail& tail = draft[block].tail;
  const auto* jump = as<Jump>(tail.transfer);
  if (jump == nullptr || blocks_[jump->target].is_loop) return;
  const Block& target = draft[jump->target];
  const Transfer& transfer = target.tail.transfer;
  if (!target.lets.empty() || is<If>(transfer) || is<Switch>(transfer)) return;
  if (is<Jump>(transfer)) {
    // Later blocks may use the parameters too.
    std::int64_t other_uses = 0;
    for (const VarId param : target.params) other_uses += variables_[param].uses;
    for (const VarId id : draft[target.tail.operands]) other_uses -= target.params.contains(id);
    if (other_uses > 0) return;
  }
  const std::uint32_t first = draft.count<VarId>();
  for (const auto operand : target.tail.operands) {
    VarId id = draft[operand];
    if (target.params.contains(id)) id = draft[tail.operands[id.index - target.params.first]];
    ++variables_[id].uses;
    draft.add(id);
  }
  for (const VarId id : draft[tail.operands]) --variables_[id].uses;
  tail = {draft.since<VarId>(first), transfer, tail.span};
}

// Also drops the blocks that were skipped by all that led to them.
void Tidier::count_edges() {
  std::erase_if(order_, [&](BlockId block) {
    if (block != entry_block && blocks_[block].edges == 0) return true;
    const Tail& tail = (*draft_)[block].tail;
    for_each_successor(*draft_, tail, [&](BlockId target) { ++blocks_[target].edges; });
    if (const auto* jump = as<Jump>(tail.transfer)) {
      blocks_[block].next_jump = std::exchange(blocks_[jump->target].first_jump, block);
    }
    return false;
  });
}

// A parameter that only ever gets one value, other than itself, is the same as that value.
void Tidier::merge_params(BlockId block) {
  const Range<Variable> params = (*draft_)[block].params;
  for (const VarId param : params) {
    if (variables_[param].same_as) continue;
    VarId only;
    BlockId from = blocks_[block].first_jump;
    for (; from; from = blocks_[from].next_jump) {
      const VarId argument =
          resolve((*draft_)[(*draft_)[from].tail.operands[param.index - params.first]]);
      if (argument == param) continue;
      if (only && !are_same(only, argument)) break;
      only = argument;
    }
    if (!from) variables_[param].same_as = only;
  }
}

bool Tidier::are_same(VarId a, VarId b) const {
  if (!variables_[a].is_literal || !variables_[b].is_literal) return a == b;
  return is_same_operation((*draft_)[variables_[a].let].operation,
                           (*draft_)[variables_[b].let].operation);
}

VarId Tidier::resolve(VarId id) {
  while (const VarId next = variables_[id].same_as) {
    if (variables_[next].same_as) variables_[id].same_as = variables_[next].same_as;
    id = next;
  }
  return id;
}

// Works back from effects, branches and returns, so values that only feed each other are dropped.
void Tidier::find_needed() {
  const Body& draft = *draft_;
  const auto binding_of = [&](VarId id) {
    const Id<Let> let = variables_[resolve(id)].let;
    return let ? &draft[let] : nullptr;
  };
  is_kept_.assign(draft.count<Let>(), 0);
  for (const BlockId id : order_) {
    const Block& block = draft[id];
    for (const VarId param : block.params) variables_[param].block = id;
    for (const Id<Let> let : block.lets) {
      if (!may_have_effect(draft, draft[let], binding_of)) continue;
      is_kept_[let.index] = 1;
      need(draft[let].operands);
    }
    if (!is<Jump>(block.tail.transfer)) need(block.tail.operands);
  }
  while (!pending_.empty()) {
    const VarId id = pending_.back();
    pending_.pop_back();
    if (const Id<Let> let = variables_[id].let) {
      if (std::exchange(is_kept_[let.index], 1) == 0) need(draft[let].operands);
      continue;
    }
    const BlockId block = variables_[id].block;
    for (BlockId from = blocks_[block].first_jump; from; from = blocks_[from].next_jump) {
      need(draft[draft[from].tail.operands[id.index - draft[block].params.first]]);
    }
  }
}

void Tidier::need(VarId id) {
  id = resolve(id);
  VariableFacts& facts = variables_[id];
  if (!facts.is_literal && !std::exchange(facts.is_needed, true)) pending_.push_back(id);
}

void Tidier::need(Operands operands) {
  for (const VarId id : (*draft_)[operands]) need(id);
}

void Tidier::copy_block(BlockId block) {
  const Body& draft = *draft_;
  const BlockId copy{out_.count<Block>()};
  const Range<Variable> params = copy_variables(draft[block].params, block == entry_block);
  const std::uint32_t first_let = out_.count<Let>();
  const Jump* jump = nullptr;
  for (;; block = jump->target) {
    blocks_[block].copy = copy;
    for (const Id<Let> id : draft[block].lets) {
      if (is_kept_[id.index] == 0) continue;
      const Let& let = draft[id];
      out_.add(Let{copy_variables(let.results, true), copy_operands(let.operands), let.operation,
                   let.span});
    }
    jump = as<Jump>(draft[block].tail.transfer);
    if (jump == nullptr || blocks_[jump->target].edges > 1) break;
  }

  Tail tail = draft[block].tail;
  if (jump != nullptr) {
    const Range<Variable> targets = draft[jump->target].params;
    const std::uint32_t first = out_.count<VarId>();
    for (std::uint32_t index = 0; index < targets.size(); ++index) {
      if (variables_[targets[index]].is_needed) copy_operands(tail.operands.drop(index).take(1));
    }
    tail.operands = out_.since<VarId>(first);
  } else {
    tail.operands = copy_operands(tail.operands);
    if (auto* test = as<Switch>(tail.transfer)) test->cases = out_.add_all(draft[test->cases]);
  }
  out_.add(Block{params, out_.since<Let>(first_let), tail});
}

Range<Variable> Tidier::copy_variables(Range<Variable> ids, bool all) {
  const std::uint32_t first = out_.count<Variable>();
  for (const VarId id : ids) {
    if (all || variables_[id].is_needed) variables_[id].copy = out_.add((*draft_)[id]);
  }
  return out_.since<Variable>(first);
}

Operands Tidier::copy_operands(Operands operands) {
  const std::uint32_t first = out_.count<VarId>();
  for (const VarId id : (*draft_)[operands]) out_.add(copy_of(id));
  return out_.since<VarId>(first);
}

VarId Tidier::copy_of(VarId id) {
  id = resolve(id);
  VariableFacts& facts = variables_[id];
  if (const BlockId open{out_.count<Block>()}; facts.is_literal && facts.block != open) {
    const Let& let = (*draft_)[facts.let];
    facts.block = open;
    out_.add(Let{copy_variables(let.results, true), {}, let.operation, let.span});
  }
  return facts.copy;
}

}  // namespace plasma::core

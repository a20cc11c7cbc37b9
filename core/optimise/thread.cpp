// Jump threading, which is case of case for a control-flow graph.
//
// A junction is a join point that does little but branch. A jump whose arguments decide that branch
// can do the little itself, and go straight to the arm. The junction then no longer dominates what
// follows, so first each block that it immediately dominates takes its variables as parameters, and
// passes them on.

#include <deque>

#include "core/ir/dominators.h"
#include "core/optimise/fold.h"
#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"

namespace plasma::core {
namespace {

// Junctions that follow each other pass on ever more, so a run of them is cut short.
constexpr std::size_t most_passed_on = 24;
constexpr std::size_t most_junction_lets = 6;
// An arm that several jumps are sent to may be a junction in turn.
constexpr int threading_rounds = 4;

bool is_junction(const Body& body, const Block& block) {
  return !block.params.empty() && block.lets.size() <= most_junction_lets &&
         (is<If>(block.tail.transfer) || is<Switch>(block.tail.transfer)) &&
         std::ranges::none_of(body[block.lets],
                              [](const Let& let) { return may_have_effect(let.operation); });
}

class Threader {
 public:
  explicit Threader(Body& body) : body_(body), code_(body), bindings_(body) {}

  bool run() {
    const Range<Block> originals = body_.ids<Block>();
    for (const BlockId block : originals) {
      const auto label = decided_label(block);
      if (!label) continue;
      blocks_.grow(originals.size());
      blocks_[block].label = label;
    }
    if (blocks_.size() == 0 || !choose_junctions()) return false;
    rename_under_junctions();
    for (const BlockId block : originals) {
      if (blocks_[block].label) bypass(block);
    }
    return true;
  }

 private:
  struct Facts {
    std::optional<CaseLabel> label;  // If it jumps to a junction, with an argument that has this.
    bool is_bypassed = false;
    SmallVector<VarId, 4> inherited;  // From its immediate dominator, if that is bypassed.
    SmallVector<VarId, 4> passed_on;
    SmallVector<BlockId, 2> children;
  };

  std::optional<CaseLabel> decided_label(BlockId block) {
    const Tail& tail = body_[block].tail;
    const auto* jump = as<Jump>(tail.transfer);
    if (jump == nullptr || !is_junction(body_, body_[jump->target])) return std::nullopt;
    const Block& junction = body_[jump->target];
    const Let* tested = value_in(junction, tail.operands, body_[junction.tail.operands[0]]);
    return tested != nullptr ? label_of(tested->operation) : std::nullopt;
  }

  // A let that makes what a variable holds when the junction has these arguments, or null.
  const Let* value_in(const Block& junction, Operands arguments, VarId id) {
    if (junction.params.contains(id)) {
      return bindings_(body_[arguments[id.index - junction.params.first]]);
    }
    const Let* let = bindings_(id);
    const auto lets = body_[junction.lets];
    if (let < lets.data() || let >= lets.data() + lets.size() || let->operands.empty()) return let;
    const Let* first = value_in(junction, arguments, body_[let->operands[0]]);
    if (first == nullptr) return nullptr;
    if (const auto* field = as<Field>(let->operation)) {
      const auto* made = as<Construct>(first->operation);
      if (made == nullptr || made->constructor != field->constructor || made->is_unfinished)
        return nullptr;
      return bindings_(body_[first->operands[field->index]]);
    }
    const auto* compute = as<Compute>(let->operation);
    if (compute == nullptr || let->operands.size() > 2) return nullptr;
    const Let* last = value_in(junction, arguments, body_[let->operands.back()]);
    if (last == nullptr) return nullptr;
    const auto folded = fold(compute->primitive, first->operation, last->operation);
    return folded ? &folded_.emplace_back(Let{.operation = *folded}) : nullptr;
  }

  // Settles which junctions are bypassed, and what each must pass on. Says whether there is any.
  bool choose_junctions() {
    // A loop must keep its one way in, and its back edges come last.
    for (const BlockId block : body_.ids<Block>()) {
      const auto* jump = as<Jump>(body_[block].tail.transfer);
      if (jump == nullptr) continue;
      bool& is_bypassed = blocks_[jump->target].is_bypassed;
      is_bypassed = jump->target > block && (is_bypassed || blocks_[block].label);
    }
    IdMap<Variable, std::uint32_t> uses(body_.count<Variable>());
    for (const VarId id : body_.all<VarId>()) ++uses[id];
    Dominators dominators;
    dominators.compute(body_);
    bool has_any = false;
    for (const BlockId block : body_.ids<Block>().drop(1)) {
      Facts& facts = blocks_[block];
      Facts& parent = blocks_[dominators.parent(block)];
      parent.children.push_back(block);
      facts.inherited = parent.passed_on;
      facts.is_bypassed &= facts.inherited.size() <= most_passed_on;
      if (!facts.is_bypassed) continue;
      has_any = true;
      facts.passed_on = facts.inherited;
      const Block& junction = body_[block];
      --uses[body_[junction.tail.operands[0]]];
      SmallVector<VarId> bound = list_of(junction.params);
      for (const Let& let : body_[junction.lets]) {
        for (const VarId operand : body_[let.operands]) --uses[operand];
        bound.push_back(let.results[0]);
      }
      for (const VarId id : bound) {
        if (uses[id] > 0) facts.passed_on.push_back(id);
      }
    }
    return has_any;
  }

  // Walks the dominator tree, so that the latest name of a variable is the one in scope.
  void rename_under_junctions() {
    IdMap<Variable, VarId> names(body_.count<Variable>());
    for (const VarId id : body_.ids<Variable>()) names[id] = id;
    const auto rename = [&](Operands operands) {
      for (VarId& id : body_[operands]) id = names[id];
    };
    const auto pass_to = [&](BlockId target, SmallVector<VarId> arguments) {
      for (const VarId id : blocks_[target].inherited) arguments.push_back(names[id]);
      return code_.operands(arguments);
    };
    for (std::vector<BlockId> pending{entry_block}; !pending.empty();) {
      const BlockId block = pending.back();
      pending.pop_back();
      const Facts& facts = blocks_[block];
      pending.insert(pending.end(), facts.children.begin(), facts.children.end());
      if (!facts.inherited.empty()) {
        SmallVector<VarId> params = list_of(body_[block].params);
        params.insert(params.end(), facts.inherited.begin(), facts.inherited.end());
        const Range<Variable> fresh = body_[block].params = code_.variables_like(params);
        for (std::size_t index = 0; index < params.size(); ++index)
          names[params[index]] = fresh[index];
      }
      for (const Let& let : body_[body_[block].lets]) rename(let.operands);
      Tail tail = body_[block].tail;
      rename(tail.operands);
      if (const auto* jump = as<Jump>(tail.transfer)) {
        tail.operands = pass_to(jump->target, list_of(body_, tail.operands));
      } else if (facts.is_bypassed) {
        // An arm takes no parameters, so a new one jumps to each of the old.
        for_each_successor(body_, tail, [&](BlockId& arm) {
          arm = body_.add(Block{.tail = {pass_to(arm, {}), Jump{arm}, tail.span}});
        });
      }
      body_[block].tail = tail;
    }
  }

  // Has a block do its junction's lets itself, and go to the arm that its label picks.
  void bypass(BlockId block) {
    const Tail tail = body_[block].tail;
    const BlockId target = as<Jump>(tail.transfer)->target;
    if (!blocks_[target].is_bypassed) return;
    const Block junction = body_[target];
    HashMap<VarId, VarId> values;
    for (std::uint32_t index = 0; index < junction.params.size(); ++index) {
      values[junction.params[index]] = body_[tail.operands[index]];
    }
    const auto values_of = [&](Operands operands) {
      SmallVector<VarId> ids = list_of(body_, operands);
      for (VarId& id : ids) id = values.contains(id) ? values[id] : id;
      return ids;
    };
    const BlockId shortcut = code_.block();
    body_[block].tail = {{}, Jump{shortcut}, tail.span};
    code_.start(shortcut);
    for (const Id<Let> id : junction.lets) {
      const Let let = body_[id];
      const Variable result = body_[let.results[0]];
      code_.span = let.span;
      const VarId copy =
          code_.value(result.type, let.operation, values_of(let.operands), result.name);
      values[let.results[0]] = copy;
    }
    code_.span = tail.span;
    const BlockId arm = arm_for(body_, junction.tail.transfer, *blocks_[block].label);
    const Tail onward = arm ? body_[arm].tail : Tail{{}, Unreachable{}, {}};
    code_.end(onward.transfer, values_of(onward.operands));
  }

  Body& body_;
  Editor code_;
  Bindings bindings_;
  std::deque<Let> folded_;
  IdMap<Block, Facts> blocks_;
};

}  // namespace

Module thread_jumps(Module program, const ParallelFor& parallel) {
  rewrite(
      program, &Summary::has_junction, parallel,
      [](FuncId, Body& body) { return Threader(body).run(); }, threading_rounds);
  return program;
}

}  // namespace plasma::core

// Jump threading, which is case of case for a control-flow graph.
//
// A junction is a block that only branches on one of its parameters. A jump that passes it a
// literal or a new object can go straight to the arm. The junction then no longer dominates what
// follows, so first each block that it immediately dominates takes its parameters too, and passes
// them on.

#include "core/ir/dominators.h"
#include "core/optimise/call_graph.h"
#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"

namespace plasma::core {
namespace {

// Junctions that follow each other pass on ever more, so a run of them is cut short.
constexpr std::size_t most_passed_on = 24;

bool is_junction(const Body& body, const Block& block) {
  return block.lets.empty() && (is<If>(block.tail.transfer) || is<Switch>(block.tail.transfer)) &&
         block.params.contains(body[block.tail.operands[0]]);
}

class Threader {
 public:
  explicit Threader(Body& body)
      : body_(body), code_(body), bindings_(find_bindings(body)), blocks_(body.count<Block>()) {}

  bool run() {
    const Range<Block> originals = body_.ids<Block>();
    for (const BlockId block : originals) blocks_[block].label = decided_label(block);
    if (!choose_junctions()) return false;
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

  std::optional<CaseLabel> decided_label(BlockId block) const {
    const Tail& tail = body_[block].tail;
    const auto* jump = as<Jump>(tail.transfer);
    if (jump == nullptr || !is_junction(body_, body_[jump->target])) return std::nullopt;
    const Block& junction = body_[jump->target];
    const std::uint32_t position = body_[junction.tail.operands[0]].index - junction.params.first;
    const Id<Let> binding = bindings_[body_[tail.operands[position]]];
    return binding ? label_of(body_[binding].operation) : std::nullopt;
  }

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
      --uses[body_[body_[block].tail.operands[0]]];
      for (const VarId param : body_[block].params) {
        if (uses[param] > 0) facts.passed_on.push_back(param);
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

  void bypass(BlockId block) {
    Tail& tail = body_[block].tail;
    const BlockId target = as<Jump>(tail.transfer)->target;
    if (!blocks_[target].is_bypassed) return;
    const Block& junction = body_[target];
    const BlockId arm = arm_for(body_, junction.tail.transfer, *blocks_[block].label);
    if (!arm) {
      tail = {{}, Unreachable{}, tail.span};
      return;
    }
    SmallVector<VarId> arguments = list_of(body_, body_[arm].tail.operands);
    for (VarId& id : arguments) id = body_[tail.operands[id.index - junction.params.first]];
    tail = {code_.operands(arguments), body_[arm].tail.transfer, tail.span};
  }

  Body& body_;
  Editor code_;
  IdMap<Variable, Id<Let>> bindings_;
  IdMap<Block, Facts> blocks_;
};

}  // namespace

Module thread_jumps(Module program, const ParallelFor& parallel) {
  rewrite(program, functions_with_code(program), parallel, [](FuncId, Body& body) {
    const auto joins = std::span(body.all<Block>()).subspan(1);
    return std::ranges::any_of(joins,
                               [&](const Block& block) { return is_junction(body, block); }) &&
           Threader(body).run();
  });
  return program;
}

}  // namespace plasma::core

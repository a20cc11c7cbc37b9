#include <algorithm>
#include <utility>

#include "core/check/matches/coverage.h"
#include "core/check/matches/switches.h"
#include "core/check/messages.h"
#include "core/check/passes.h"

namespace plasma::core {
namespace {

// Puts a body's blocks back in order and drops those that nothing reaches. A block without
// parameters that only one jump leads to becomes a part of the block that jumps.
class Straightener {
 public:
  void straighten(Body& body) {
    find_order(body);
    blocks_.clear();
    lets_.clear();
    for (; !postorder_.empty(); postorder_.pop_back()) {
      if (!facts_[postorder_.back()].is_merged) copy(body, postorder_.back());
    }
    for (Block& block : blocks_) {
      for_each_successor(body, block.tail, [&](BlockId& target) { target = facts_[target].copy; });
    }
    body.all<Block>() = blocks_;
    body.all<Let>() = lets_;
  }

 private:
  struct Facts {
    std::uint32_t edges = 0;
    bool is_entered = false;
    bool is_merged = false;
    BlockId copy;
  };

  void find_order(const Body& body) {
    facts_.reset(body.count<Block>());

    for (stack_.emplace_back(entry_block, false); !stack_.empty();) {
      const auto [block, is_finished] = stack_.back();
      stack_.pop_back();
      if (is_finished) postorder_.push_back(block);
      if (std::exchange(facts_[block].is_entered, true)) continue;
      stack_.emplace_back(block, true);
      for_each_successor(body, body[block].tail, [&](BlockId target) {
        ++facts_[target].edges;
        stack_.emplace_back(target, false);
      });
    }
  }

  void copy(const Body& body, BlockId id) {
    facts_[id].copy = {static_cast<std::uint32_t>(blocks_.size())};
    Block& block = blocks_.emplace_back(body[id].params);
    block.lets.first = static_cast<std::uint32_t>(lets_.size());
    for (;;) {
      std::ranges::copy_if(body[body[id].lets], std::back_inserter(lets_),
                           [](const Let& let) { return !is<Define>(let.operation); });
      block.tail = body[id].tail;
      const auto* jump = as<Jump>(block.tail.transfer);
      if (jump == nullptr || facts_[jump->target].edges > 1 || !block.tail.operands.empty()) break;
      id = jump->target;
      facts_[id].is_merged = true;
    }
    block.lets.count = static_cast<std::uint32_t>(lets_.size()) - block.lets.first;
  }

  IdMap<Block, Facts> facts_;
  std::vector<std::pair<BlockId, bool>> stack_;
  std::vector<BlockId> postorder_;
  std::vector<Block> blocks_;
  std::vector<Let> lets_;
};

template <class... Nodes>
void release(Body& body) {
  ((body.all<Nodes>() = std::vector<Nodes>()), ...);
}

}  // namespace

Outcome<Module> compile_matches(Module unit) {
  Diagnostics diagnostics;
  Planner planner(unit);
  SwitchWriter writer(unit, planner.plan());
  Straightener straightener;
  for (Function& function : unit.all<Function>()) {
    if (!is<Code>(function.definition)) continue;
    Body& body = function.body;
    writer.start_body(body);
    for (const BlockId block : body.ids<Block>()) {
      const Tail tail = body[block].tail;
      const auto* choice = as<Match>(tail.transfer);
      if (choice == nullptr) continue;
      const Planner::Result result = planner.plan(body, choice->arms);
      if (result == Planner::Result::planned) {
        check_coverage(unit, body, tail, planner.plan(), diagnostics);
        writer.write(block);
      } else {
        if (result == Planner::Result::too_complex)
          diagnostics.report(tail.span, messages::match_too_complex);
        body[block].tail = {.span = tail.span};
      }
    }
    straightener.straighten(body);
    release<Span, Arm, Pattern, FuncId>(body);
  }
  return {std::move(unit), std::move(diagnostics)};
}

}  // namespace plasma::core

// Moves a let that has no effect into the one arm that needs it, so that the others skip it.
//
// It never passes a join point, since that may be a loop's. Nor does it pass a call, during which
// its operands would keep alive what the program is done with.

#include "core/ir/dominators.h"
#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"

namespace plasma::core {
namespace {

class Sinker {
 public:
  explicit Sinker(Body& body)
      : body_(body),
        bindings_(body),
        regions_(body.count<Block>(), entry_block),
        needed_in_(body.count<Variable>()),
        homes_(body.count<Let>()) {
    dominators_.compute(body);
  }

  bool run() {
    find_regions();
    bool has_moved = false;
    for (BlockId block{body_.count<Block>()}; block.index-- > 0;) has_moved |= place_lets(block);
    if (has_moved) move_lets();
    return has_moved;
  }

 private:
  // A region is a tree of branches, which ends at calls and jumps.
  void find_regions() {
    for (const BlockId id : body_.ids<Block>()) {
      const Block& block = body_[id];
      const bool is_barrier =
          is<Jump>(block.tail.transfer) || std::ranges::any_of(body_[block.lets], is_any_call);
      for_each_successor(body_, block.tail, [&](BlockId target) {
        regions_[target] = is_barrier ? target : regions_[id];
      });
    }
  }

  // The last block of the region of `home` on the way from there to `wanted`.
  BlockId lowest(BlockId home, BlockId wanted) const {
    return dominators_.nearest(wanted, [&](BlockId above) { return regions_[above] <= home; });
  }

  bool place_lets(BlockId id) {
    const auto need = [&](Operands operands, BlockId where) {
      for (const VarId used : body_[operands]) {
        needed_in_[used] = dominators_.common(needed_in_[used], where);
      }
    };
    const Block& block = body_[id];
    need(block.tail.operands, id);
    bool has_moved = false;
    for (std::uint32_t index = block.lets.size(); index-- > 0;) {
      const Let& let = body_[block.lets[index]];
      BlockId& home = homes_[block.lets[index]] = id;
      if (!bindings_.may_have_effect(let) && needed_in_[let.results[0]]) {
        home = lowest(id, needed_in_[let.results[0]]);
      }
      has_moved |= home != id;
      need(let.operands, home);
    }
    return has_moved;
  }

  void move_lets() {
    std::vector<Id<Let>> order;
    for (Block& block : body_.all<Block>()) {
      for (const Id<Let> let : std::exchange(block.lets, {})) order.push_back(let);
    }
    std::ranges::stable_sort(order, {}, [&](Id<Let> let) { return homes_[let]; });
    const std::vector<Let> lets = std::exchange(body_.all<Let>(), {});
    for (const Id<Let> let : order) {
      Range<Let>& range = body_[homes_[let]].lets;
      if (range.count++ == 0) range.first = body_.count<Let>();
      body_.add(lets[let.index]);
    }
  }

  Body& body_;
  Bindings bindings_;
  Dominators dominators_;
  IdMap<Block, BlockId> regions_;       // The first block of each one's region.
  IdMap<Variable, BlockId> needed_in_;  // The block that dominates all its uses.
  IdMap<Let, BlockId> homes_;
};

}  // namespace

Module sink(Module program, const ParallelFor& parallel) {
  rewrite(program, &Summary::has_branch, parallel,
          [](FuncId, Body& body) { return Sinker(body).run(); });
  return program;
}

}  // namespace plasma::core

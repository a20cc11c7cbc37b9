#pragma once

#include <cstdint>

#include "core/ir/body.h"

namespace plasma::core {

// A dominator tree that grows at its leaves. Each node has a second link, further up, laid out as
// in Myers's random-access stacks, so that a query takes logarithmic time however deep the tree is.
template <class Block>
class DominatorTree {
  using BlockId = Id<Block>;
  static constexpr BlockId entry_block{0};

 public:
  // Leaves only the entry block.
  void reset() { nodes_.reset(1, Node{entry_block, entry_block, 0}); }

  // Leaves out the blocks that cannot be reached. `body` must have its blocks in order.
  template <class Body>
  void compute(const Body& body) {
    reset();
    nodes_.grow(body.template count<Block>());
    for (const BlockId block : body.template ids<Block>()) {
      if (!has(block)) continue;
      if (block != entry_block) add(block, parent(block));
      for_each_successor(body, body[block].tail, [&](BlockId target) {
        if (target > block) nodes_[target].parent = common(parent(target), block);
      });
    }
  }

  void add(BlockId block, BlockId parent) {
    if (block.index >= nodes_.size()) nodes_.grow(block.index + 1);
    const BlockId far = nodes_[parent].skip;
    const bool is_even = depth(parent) - depth(far) == depth(far) - depth(nodes_[far].skip);
    nodes_[block] = {parent, is_even ? nodes_[far].skip : parent, depth(parent) + 1};
  }

  bool has(BlockId block) const { return static_cast<bool>(parent(block)); }
  BlockId parent(BlockId block) const { return nodes_[block].parent; }
  // A block dominates itself.
  bool dominates(BlockId above, BlockId below) const { return lift(below, depth(above)) == above; }

  // The nearest block that dominates both. `a` may be none.
  BlockId common(BlockId a, BlockId b) const {
    if (!a) return b;
    a = lift(a, depth(b));
    b = lift(b, depth(a));
    while (a != b) {
      const bool can_skip = nodes_[a].skip != nodes_[b].skip;
      a = can_skip ? nodes_[a].skip : parent(a);
      b = can_skip ? nodes_[b].skip : parent(b);
    }
    return a;
  }

  // The nearest dominator of `block` that passes `test`, as all above it must too.
  template <class Test>
  BlockId nearest(BlockId block, Test test) const {
    while (!test(block)) block = test(nodes_[block].skip) ? parent(block) : nodes_[block].skip;
    return block;
  }

 private:
  struct Node {
    BlockId parent;
    BlockId skip;
    std::uint32_t depth = 0;
  };

  std::uint32_t depth(BlockId block) const { return nodes_[block].depth; }
  BlockId lift(BlockId block, std::uint32_t level) const {
    while (depth(block) > level) {
      block = depth(nodes_[block].skip) >= level ? nodes_[block].skip : parent(block);
    }
    return block;
  }

  IdMap<Block, Node> nodes_;
};

using Dominators = DominatorTree<Block>;

}  // namespace plasma::core

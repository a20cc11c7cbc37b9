// Turns a draft into a body. Every pass over specialised code ends with this, and so can be
// careless.
//
// A draft obeys the rules of scope, but its blocks may be in any order after the entry, and it may
// hold anything that no block reaches. Tidying it
//   - skips the blocks that only jump or return, so a call in tail position is seen to be there;
//   - joins a block to the one before it, if that is the only way in;
//   - replaces a block's parameter by its argument, if that is always the same;
//   - drops the lets and block parameters whose values are not needed, unless they have an effect;
//   - makes each literal in every block that uses it, so a draft's may lie anywhere.
#pragma once

#include <vector>

#include "core/ir/body.h"
#include "core/optimise/effects.h"

namespace plasma::core {

// Keeps its working memory from one body to the next.
class Tidier {
 public:
  // Spoils `draft`.
  Body tidy(Body& draft);

 private:
  struct BlockFacts {
    enum class Visit : std::uint8_t { never, under_way, done } visit = Visit::never;
    bool is_loop = false;
    std::uint32_t edges = 0;  // That lead here.
    BlockId first_jump;       // A block that jumps here.
    BlockId next_jump;        // Another that jumps to where this one does.
    BlockId copy;
  };
  struct VariableFacts {
    std::uint32_t uses = 0;  // No fewer than it has.
    VarId same_as;
    Id<Let> let;    // What binds it,
    BlockId block;  // or else whose parameter it is. For a literal, the block that has `copy`.
    VarId copy;
    bool is_literal = false;
    bool is_needed = false;
  };

  void order_blocks();
  void skip_trivial_target(BlockId block);
  void count_edges();
  void merge_params(BlockId block);
  bool are_same(VarId a, VarId b) const;
  VarId resolve(VarId id);
  void find_needed();
  void need(VarId id);
  void need(Operands operands);
  void copy_block(BlockId block);
  Range<Variable> copy_variables(Range<Variable> ids, bool all);
  Operands copy_operands(Operands operands);
  VarId copy_of(VarId id);

  Body* draft_ = nullptr;
  Body out_;
  IdMap<Block, BlockFacts> blocks_;
  IdMap<Variable, VariableFacts> variables_;
  std::vector<std::uint8_t> is_kept_;  // For each let.
  std::vector<BlockId> order_;
  std::vector<BlockId> stack_;
  std::vector<VarId> pending_;
};

}  // namespace plasma::core

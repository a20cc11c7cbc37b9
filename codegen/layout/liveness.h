// Which registers of a procedure are still needed where. Engines make their reference maps from it.
//
// To know what is live within a block, start from `into` and its parameters; then at each
// instruction drop the operands that are last uses, and add the results that are used.
//
// A register that a `Constant` sets is never live: an engine makes it afresh for each use, and a
// static object needs no root.
//
// In a huge procedure, the answer could be as long as the blocks times the registers. So past a
// budget, a register that lives through many blocks is *pinned*: it is in no block's set and has no
// last use, and an engine keeps one slot for it throughout the procedure.
#pragma once

#include <span>
#include <vector>

#include "codegen/pz/program.h"

namespace plasma::layout {

// Walks back from each use to its definition (Brandner et al., "Computing Liveness Sets for
// SSA-Form Programs"), so it costs only as much as its answer is long.
class Liveness {
 public:
  // `body` must be valid, and must outlive the questions. One object may serve many in turn.
  void compute(const pz::Body& body);

  // What is live as `block` starts, less its parameters, in order of number.
  std::span<const pz::RegId> into(pz::BlockId block) const { return blocks_[block].live; }
  // Whether nothing after this operand's instruction needs the register. If the instruction names
  // it twice, this is true of only one of them.
  bool is_last_use(Id<pz::RegId> operand) const { return is_last_use_[operand]; }
  std::uint32_t use_count(pz::RegId id) const { return registers_[id].use_count; }
  bool is_pinned(pz::RegId id) const { return registers_[id].is_pinned; }
  std::span<const pz::RegId> pinned() const { return pinned_; }  // In order of number.
  // Null unless a `Constant` sets it.
  const pz::Literal* constant(pz::RegId id) const { return registers_[id].constant; }

 private:
  static constexpr std::uint32_t no_use = UINT32_MAX;

  struct Use {
    pz::BlockId block;
    std::uint32_t earlier;  // The previous use of the same register.
  };
  struct RegisterFacts {
    pz::BlockId home;
    pz::BlockId needed_in;  // The block being scanned, if the rest of it or a later one needs this.
    std::uint32_t latest_use = no_use;
    std::uint32_t use_count = 0;
    bool is_pinned = false;
    const pz::Literal* constant = nullptr;
  };
  struct BlockFacts {
    std::vector<pz::BlockId> predecessors;
    std::vector<pz::RegId> live;
  };

  void gather(const pz::Body& body);
  void spread(pz::RegId id);
  void pin(pz::RegId id);
  void find_last_uses(const pz::Body& body, pz::BlockId id);

  IdMap<pz::Register, RegisterFacts> registers_;
  IdMap<pz::Block, BlockFacts> blocks_;
  IdMap<pz::RegId, bool> is_last_use_;
  std::vector<Use> uses_;
  std::vector<pz::RegId> pinned_;
  std::size_t budget_ = 0;  // Of steps from a block to its predecessor.
  // Of the register that is being spread.
  std::vector<pz::BlockId> pending_;
  std::vector<pz::BlockId> reached_;
};

}  // namespace plasma::layout

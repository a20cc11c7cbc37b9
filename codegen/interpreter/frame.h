// Gives registers their slots as a procedure is translated, block by block in order.
//
// A register keeps one slot for its whole life. Since each is set once, and before any block that
// uses it, taking any slot that is free where it is set is enough (Hack, "Register Allocation for
// Programs in SSA Form").
#pragma once

#include <optional>
#include <vector>

#include "codegen/interpreter/sites.h"
#include "codegen/layout/liveness.h"

namespace plasma::interpreter {

class Frame {
 public:
  Frame(const layout::Liveness& liveness, Sites& sites) : liveness_(liveness), sites_(sites) {}

  void begin_procedure(const pz::Body& body);
  void begin_block(pz::BlockId id);
  void end_block();
  void end_procedure();

  Slot slot_of(pz::RegId id) const { return *slots_[id]; }
  // Frees the slots of those operands that nothing later needs.
  void release(pz::Operands operands);

  // Gives the register a free slot. It holds nothing that the collector sees until `occupy`.
  Slot choose(pz::RegId id, std::optional<Slot> second_choice = {});
  void assign(pz::RegId id, Slot slot);
  void occupy(pz::RegId id);
  // Gives slots to those parameters of the jump's target that have none yet.
  void prepare_jump(const pz::Tail& tail, pz::BlockId target);

  // The first slot after all that are occupied.
  std::uint32_t top() const;
  // Notes that the slots before `end` are used, if only for a moment.
  void touch(std::uint32_t end) { largest_ = std::max(largest_, end); }
  std::uint32_t largest() const { return largest_; }  // Of all frames so far.

 private:
  struct Occupant {
    pz::RegId id;
    std::uint32_t first_site = 0;
  };
  // Where a register is bound for, so that it needs no move if it is made there.
  struct Wish {
    std::optional<Slot> slot;
    pz::RegId param;  // Of a block.
  };

  void make_wishes(const pz::Tail& tail);
  bool is_free(Slot slot) const;
  Slot lowest_free() const;
  void take(pz::RegId id);
  void vacate(Slot slot);

  const layout::Liveness& liveness_;
  Sites& sites_;
  const pz::Body* body_ = nullptr;
  IdMap<pz::Register, std::optional<Slot>> slots_;
  IdMap<pz::Register, Wish> wishes_;
  std::vector<Occupant> occupants_;
  std::vector<std::uint64_t> occupied_;  // A bit for each slot. The last word is never 0.
  std::vector<pz::RegId> of_block_;      // Those that have occupied slots since the block began.
  std::uint32_t largest_ = 0;
};

}  // namespace plasma::interpreter

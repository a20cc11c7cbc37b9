// What is known of each point at which code may collect or fail: its place, and its references.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "codegen/interpreter/machine.h"
#include "codegen/pz/program.h"

namespace plasma::interpreter {

class Sites {
 public:
  struct Site {
    const pz::Procedure* procedure;
    const pz::Place* place;
    // Found when they are first wanted: in all, they can be as many as the square of the code.
    std::optional<std::vector<Slot>> references;
  };

  // Sites are added in order, each with the offset of the end of its instruction.
  void add(Offset end, const pz::Procedure& procedure, const pz::Place& place);
  std::uint32_t count() const { return static_cast<std::uint32_t>(sites_.size()); }
  // Says that `slot` has held a live reference at every site from number `first` to the latest.
  void add_stay(Slot slot, std::uint32_t first);

  Site& at(Offset end);
  std::span<const Slot> references_at(Offset end);

 private:
  struct Stay {
    Slot slot;
    std::uint32_t first;
    std::uint32_t end;
  };

  std::vector<Offset> ends_;
  std::vector<Site> sites_;
  std::vector<Stay> stays_;  // In order of their ends.
  std::size_t latest_ = 0;   // A deep stack asks for one site again and again.
};

}  // namespace plasma::interpreter

// Writes a plan as `Switch` and `Field`. A field is read only on the paths that need it.
#pragma once

#include <optional>
#include <vector>

#include "core/check/matches/decisions.h"
#include "core/ir/editor.h"

namespace plasma::core {

// Keeps its working memory from one match to the next.
class SwitchWriter {
 public:
  SwitchWriter(Module& unit, const Plan& plan) : unit_(unit), plan_(plan) {}

  void start_body(Body& body);
  // Replaces the `Match` that ends `block`. The new blocks go at the end, out of order.
  void write(BlockId block);

 private:
  // A decision to write in a block of its own, where the first `held` reads are in scope.
  struct Job {
    DecisionId decision;
    BlockId block;
    std::size_t held = 0;
  };

  struct ArmFacts {
    BlockId failed;  // The block that ends in its `Retry`.
    SmallVector<DecisionId, 1> leaves;
    BlockId entry;  // Where its leaves go.
  };

  void prepare(Id<Arm> id);
  BlockId join_for(DecisionId decision);
  void write(const Job& job);
  void write(const Test& test);
  void write(const Leaf& leaf, DecisionId id);
  SmallVector<PlaceId> bound_places(const Leaf& leaf);
  VarId read(PlaceId place);
  Body& body() { return code_->body(); }

  Module& unit_;
  const Plan& plan_;
  std::optional<Editor> code_;
  IdMap<Arm, ArmFacts> arms_;
  IdMap<Decision, BlockId> joins_;
  IdMap<Place, VarId> values_;
  std::vector<PlaceId> held_;  // Those in `values_`, oldest first.
  std::vector<Job> branches_;
  std::vector<Job> shared_;
};

}  // namespace plasma::core

// Plans the tests that choose a match's arm.
//
// This follows Maranget's "Compiling pattern matching to good decision trees". It departs from it
// in that a row lists only the tests that it still needs, the first row's first test always comes
// next, and equal sets of rows share one decision, so the tree is a graph. Coverage falls out of
// the same graph: a path to `NoMatch` is a missing value, and an arm without a leaf is unreachable.
#pragma once

#include <vector>

#include "core/ir/labels.h"
#include "core/ir/module.h"

namespace plasma::core {

struct Place;
struct Decision;
struct Alternative;
using PlaceId = Id<Place>;
using DecisionId = Id<Decision>;

// The matched value, or a field of a place that is known to hold a `constructor`.
struct Place {
  PlaceId parent;
  FuncId constructor;
  std::uint32_t index = 0;
};
inline constexpr PlaceId whole_value{0};

// A list of the alternatives of or-patterns that were taken, of those that bind something.
struct Alternative {
  PatternId taken;
  Id<Alternative> earlier;
};

struct Branch {
  CaseLabel label;
  DecisionId next;
};

struct NoMatch {};

struct Leaf {
  Id<Arm> arm;
  Id<Alternative> alternatives;
  DecisionId retry;  // Where to go on if the arm's guard fails.
};

struct Test {
  PlaceId place;
  Range<Branch> branches;
  DecisionId otherwise;  // None if the branches cover every value.
};

struct Decision {
  Variant<NoMatch, Leaf, Test> form;
  std::uint32_t edges = 0;  // That lead here.
  DecisionId from;          // The start of the first of them.
};
inline constexpr DecisionId first_decision{0};

struct Plan : Store<Place, Alternative, Branch, Decision> {
  IdMap<Pattern, PlaceId> place_of;
};

// Keeps its working memory from one match to the next.
class Planner {
 public:
  enum class Result : std::uint8_t { planned, has_errors, too_complex };

  explicit Planner(const Module& unit) : unit_(unit) {}

  Result plan(const Body& body, Range<Arm> arms);
  const Plan& plan() const { return plan_; }

 private:
  // One way into an arm: the patterns that have yet to fit, from left to right.
  struct Row {
    Id<Arm> arm;
    Range<PatternId> tests;
    Id<Alternative> alternatives;
    std::size_t hash = 0;  // Of this row and those after it.
  };
  using Rows = std::vector<Row>;

  struct Bucket {
    CaseLabel label;
    Rows rows;
  };

  bool locate(PatternId root);
  void push_test(PatternId id);
  Row replace_test(const Row& row, std::uint32_t position, Range<Pattern> parts);
  DecisionId decision_for(const Rows& rows, DecisionId from);
  DecisionId decision_for(Range<Row> rows, DecisionId from);
  void decide(DecisionId id);
  Test test(DecisionId id, Range<Row> rows);
  void sort(Row row, std::uint32_t position, PatternId id);
  Rows& bucket(const CaseLabel& label);
  bool is_closed(const Rows& rows) const;
  void add(Rows& rows, const Row& row);
  void add_everywhere(const Row& row);

  const Module& unit_;
  const Body* body_ = nullptr;
  Plan plan_;
  Store<Row, PatternId> store_;
  std::vector<Range<Row>> rows_of_;  // For each decision.
  HashMap<std::size_t, DecisionId> decisions_;
  HashMap<std::pair<PlaceId, FuncId>, PlaceId> first_fields_;
  HashSet<PatternId> binding_alternatives_;
  std::int64_t budget_ = 0;

  // For the test being made.
  std::vector<Bucket> buckets_;
  std::uint32_t bucket_count_ = 0;
  HashMap<LabelKey, std::uint32_t> bucket_of_;
  Rows otherwise_;
};

// All the constructors of the type that `constructor` makes.
inline Range<Function> siblings(const Module& unit, FuncId constructor) {
  return unit[as<Constructor>(unit[constructor].definition)->type].constructors;
}

}  // namespace plasma::core

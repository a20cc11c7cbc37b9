// Checks the decision graphs of random matches against trying the arms one by one.
#include "core/check/matches/decisions.h"

#include <random>

#include <catch2/catch.hpp>

namespace plasma::core {
namespace {

// Of `type Tree = Red | Black | Node(left : Tree, right : Tree)`.
struct Tree {
  FuncId constructor;
  std::vector<Tree> fields;
};
constexpr FuncId node{2};

std::vector<Tree> all_trees(int height) {
  std::vector<Tree> trees{{FuncId{0}}, {FuncId{1}}};
  if (height == 0) return trees;
  for (const Tree& left : all_trees(height - 1)) {
    for (const Tree& right : all_trees(height - 1)) trees.push_back({node, {left, right}});
  }
  return trees;
}

class RandomMatch {
 public:
  explicit RandomMatch(std::uint32_t seed) : random_(seed) {
    for (std::uint32_t arms = 1 + random_() % 6; arms > 0; --arms) {
      const PatternId root = body.add(pattern(2));
      body.add(Arm{.pattern = root, .is_guarded = random_() % 4 == 0});
    }
  }

  // The arms that are tried if every guard fails, ending in none if no arm is taken.
  std::vector<Id<Arm>> tried_in_turn(const Tree& value) const {
    std::vector<Id<Arm>> tried;
    for (const Id<Arm> arm : body.ids<Arm>()) {
      if (!fits(body[arm].pattern, value)) continue;
      tried.push_back(arm);
      if (!body[arm].is_guarded) return tried;
    }
    tried.emplace_back();
    return tried;
  }

  Body body;

 private:
  Pattern pattern(int levels) {
    const auto two = [&](int below) {
      return body.add_all(std::array{pattern(below), pattern(below)});
    };
    const std::uint32_t choice = random_() % 7;
    if (levels == 0 || choice == 0) return {AnyPattern{}};
    if (choice == 1) return {OrPattern{two(levels)}};
    const FuncId constructor{std::min(choice - 2, node.index)};
    const Range<Pattern> fields = constructor == node ? two(levels - 1) : Range<Pattern>();
    return {ConstructorPattern{Range<FuncId>::of(body.add(constructor)), fields}};
  }

  bool fits(PatternId id, const Tree& value) const {
    if (const auto* either = as<OrPattern>(body[id].form)) {
      return fits(either->alternatives[0], value) || fits(either->alternatives[1], value);
    }
    const auto* named = as<ConstructorPattern>(body[id].form);
    if (named == nullptr) return true;
    return body[named->candidates[0]] == value.constructor &&
           (value.fields.empty() ||
            (fits(named->fields[0], value.fields[0]) && fits(named->fields[1], value.fields[1])));
  }

  std::mt19937 random_;
};

const Tree* part_at(const Plan& plan, PlaceId place, const Tree* whole) {
  if (place == whole_value) return whole;
  return &part_at(plan, plan[place].parent, whole)->fields.at(plan[place].index);
}

std::vector<Id<Arm>> tried_by_plan(const Plan& plan, const Tree& value,
                                   HashSet<DecisionId>& reached) {
  std::vector<Id<Arm>> tried;
  for (DecisionId at = first_decision; at;) {
    reached.insert(at);
    at = match(
        plan[at].form,
        [&](NoMatch) {
          tried.emplace_back();
          return DecisionId{};
        },
        [&](const Leaf& leaf) {
          tried.push_back(leaf.arm);
          return leaf.retry;
        },
        [&](const Test& test) {
          for (const Branch& branch : plan[test.branches]) {
            if (*as<FuncId>(branch.label) == part_at(plan, test.place, &value)->constructor)
              return branch.next;
          }
          return test.otherwise;
        });
  }
  return tried;
}

TEST_CASE("A plan tries the arms that fit, in order, and has no decision that no value reaches") {
  Module unit;
  unit.add(DataType{.constructors = {0, 3}});
  for (std::uint32_t index = 0; index < 3; ++index) {
    unit.add(Function{.definition = Constructor{DataId{0}, index}});
  }
  const std::vector<Tree> values = all_trees(2);
  Planner planner(unit);
  for (std::uint32_t seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    const RandomMatch random(seed);
    REQUIRE(planner.plan(random.body, random.body.ids<Arm>()) == Planner::Result::planned);
    HashSet<DecisionId> reached;
    REQUIRE(std::ranges::all_of(values, [&](const Tree& value) {
      return tried_by_plan(planner.plan(), value, reached) == random.tried_in_turn(value);
    }));
    REQUIRE(reached.size() == planner.plan().count<Decision>());
  }
}

}  // namespace
}  // namespace plasma::core

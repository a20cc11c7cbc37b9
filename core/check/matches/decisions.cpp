#include "core/check/matches/decisions.h"

#include <algorithm>

#include <boost/container_hash/hash.hpp>

namespace plasma::core {
namespace {

// A match may take this many steps to plan, and some more for each of its patterns.
constexpr std::int64_t steps_for_any_match = 2'000'000;
constexpr std::int64_t steps_for_a_pattern = 32;

// Clearing a table takes as long as it is large, so one large match would slow all the later ones.
template <class Table>
void forget(Table& table) {
  if (table.size() > 64) table = {};
  if (!table.empty()) table.clear();
}

}  // namespace

Planner::Result Planner::plan(const Body& body, Range<Arm> arms) {
  body_ = &body;
  plan_.clear();
  plan_.place_of.grow(std::max<std::size_t>(plan_.place_of.size(), body.count<Pattern>()));
  plan_.add(Place{});
  store_.clear();
  rows_of_.clear();
  forget(decisions_);
  forget(first_fields_);
  forget(binding_alternatives_);
  budget_ = steps_for_any_match;

  otherwise_.clear();
  for (const Id<Arm> arm : arms) {
    if (!locate(body[arm].pattern)) return Result::has_errors;
    const std::uint32_t first = store_.count<PatternId>();
    push_test(body[arm].pattern);
    add(otherwise_, {arm, store_.since<PatternId>(first)});
  }
  decision_for(otherwise_, {});
  for (DecisionId id = first_decision; id.index < plan_.count<Decision>(); ++id.index) {
    decide(id);
    if (budget_ < 0) return Result::too_complex;
  }
  return Result::planned;
}

// Finds the place that each part of a pattern looks at. Fails if a part has been reported as wrong.
bool Planner::locate(PatternId root) {
  struct Item {
    PatternId id;
    PlaceId place;
    Id<Alternative> within;
  };
  bool is_sound = true;
  for (SmallVector<Item> items{{root, whole_value}}; !items.empty() && is_sound;) {
    const Item item = items.back();
    items.pop_back();
    plan_.place_of[item.id] = item.place;
    budget_ += steps_for_a_pattern;
    const auto bind = [&](VarId var) {
      for (auto at = item.within; var && at; at = plan_[at].earlier) {
        binding_alternatives_.insert(plan_[at].taken);
      }
    };
    match((*body_)[item.id].form, [&](Invalid) { is_sound = false; },
          [&](AnyPattern any) { bind(any.binding); }, [](IntLiteral) {}, [](StringLiteral) {},
          [&](ConstructorPattern named) {
            is_sound = named.candidates.size() == 1;
            if (!is_sound || named.fields.empty()) return;
            const FuncId constructor = (*body_)[named.candidates[0]];
            const auto [first, is_new] =
                first_fields_.try_emplace({item.place, constructor}, PlaceId{plan_.count<Place>()});
            for (std::uint32_t index = 0; index < named.fields.size(); ++index) {
              if (is_new) plan_.add(Place{item.place, constructor, index});
              items.push_back({named.fields[index], {first->second.index + index}, item.within});
            }
          },
          [&](OrPattern either) {
            for (const PatternId id : either.alternatives) {
              items.push_back({id, item.place, plan_.add(Alternative{id, item.within})});
            }
          },
          [&](AsPattern both) {
            bind(both.binding);
            items.push_back({both.inner, item.place, item.within});
          });
  }
  return is_sound;
}

void Planner::push_test(PatternId id) {
  while (const auto* both = as<AsPattern>((*body_)[id].form)) id = both->inner;
  if (!is<AnyPattern>((*body_)[id].form)) store_.add(id);
}

Planner::Row Planner::replace_test(const Row& row, std::uint32_t position, Range<Pattern> parts) {
  const std::uint32_t first = store_.count<PatternId>();
  for (const auto test : row.tests.take(position)) store_.add(store_[test]);
  for (const PatternId part : parts) push_test(part);
  for (const auto test : row.tests.drop(position + 1)) store_.add(store_[test]);
  budget_ -= row.tests.size() / 8;
  return {row.arm, store_.since<PatternId>(first), row.alternatives};
}

DecisionId Planner::decision_for(const Rows& rows, DecisionId from) {
  const Range<Row> kept = store_.add_all(rows);
  std::size_t hash = 0;
  for (std::uint32_t index = kept.size(); index-- > 0;) {
    Row& row = store_[kept[index]];
    boost::hash_combine(hash, row.arm);
    boost::hash_combine(hash, row.alternatives);
    for (const PatternId test : store_[row.tests]) boost::hash_combine(hash, test);
    row.hash = hash;
  }
  return decision_for(kept, from);
}

DecisionId Planner::decision_for(Range<Row> rows, DecisionId from) {
  const auto is_same = [&](const Row& a, const Row& b) {
    return a.arm == b.arm && a.alternatives == b.alternatives &&
           std::ranges::equal(store_[a.tests], store_[b.tests]);
  };
  // Sets of rows whose hashes collide take the following keys.
  for (std::size_t hash = rows.empty() ? 0 : store_[rows[0]].hash;; ++hash) {
    const auto [known, is_new] = decisions_.try_emplace(hash, DecisionId{plan_.count<Decision>()});
    const DecisionId id = known->second;
    if (is_new) {
      plan_.add(Decision{.from = from});
      rows_of_.push_back(rows);
    } else if (!std::ranges::equal(store_[rows], store_[rows_of_[id.index]], is_same)) {
      continue;
    }
    ++plan_[id].edges;
    return id;
  }
}

void Planner::decide(DecisionId id) {
  Range<Row> rows = rows_of_[id.index];
  if (rows.empty()) return;
  const Row first = store_[rows[0]];
  if (!first.tests.empty()) {
    const Test made = test(id, rows);
    plan_[id].form = made;
    return;
  }
  while (!rows.empty() && store_[rows[0]].arm == first.arm) rows = rows.drop(1);
  const DecisionId retry = (*body_)[first.arm].is_guarded ? decision_for(rows, id) : DecisionId{};
  plan_[id].form = Leaf{first.arm, first.alternatives, retry};
}

Test Planner::test(DecisionId id, Range<Row> rows) {
  const PlaceId place = plan_.place_of[store_[store_[rows[0]].tests[0]]];
  bucket_count_ = 0;
  forget(bucket_of_);
  otherwise_.clear();
  for (const Id<Row> next : rows) {
    if (budget_ < 0 || is_closed(otherwise_)) break;
    const Row row = store_[next];
    const auto tests = store_[row.tests];
    const auto found =
        std::ranges::find(tests, place, [&](PatternId test) { return plan_.place_of[test]; });
    if (found == tests.end()) {
      add_everywhere(row);
    } else {
      sort(row, static_cast<std::uint32_t>(found - tests.begin()), *found);
    }
  }

  const std::uint32_t first = plan_.count<Branch>();
  for (const Bucket& bucket : std::span(buckets_).first(bucket_count_)) {
    plan_.add(Branch{bucket.label, decision_for(bucket.rows, id)});
  }
  const FuncId* constructor = bucket_count_ > 0 ? as<FuncId>(buckets_[0].label) : nullptr;
  const bool is_complete =
      constructor != nullptr && bucket_count_ >= siblings(unit_, *constructor).size();
  return {place, plan_.since<Branch>(first),
          is_complete ? DecisionId{} : decision_for(otherwise_, id)};
}

// Puts a row with the labels that `id`, its test at `position`, lets through.
void Planner::sort(Row row, std::uint32_t position, PatternId id) {
  const auto add_under = [&](const CaseLabel& label, Range<Pattern> parts) {
    add(bucket(label), replace_test(row, position, parts));
  };
  match((*body_)[id].form, [](Invalid) {},
        [&](AnyPattern) { add_everywhere(replace_test(row, position, {})); },
        [&](IntLiteral number) { add_under(number, {}); },
        [&](StringLiteral string) { add_under(string, {}); },
        [&](ConstructorPattern named) { add_under((*body_)[named.candidates[0]], named.fields); },
        [&](OrPattern either) {
          for (const PatternId taken : either.alternatives) {
            Row narrowed = row;
            if (binding_alternatives_.contains(taken)) {
              narrowed.alternatives = plan_.add(Alternative{taken, row.alternatives});
            }
            sort(narrowed, position, taken);
          }
        },
        [&](AsPattern both) { sort(row, position, both.inner); });
}

Planner::Rows& Planner::bucket(const CaseLabel& label) {
  const auto [known, is_new] = bucket_of_.try_emplace(key_of(label), bucket_count_);
  if (is_new) {
    if (bucket_count_++ == buckets_.size()) buckets_.emplace_back();
    buckets_[known->second].label = label;
    buckets_[known->second].rows = otherwise_;
    budget_ -= std::ssize(otherwise_);
  }
  return buckets_[known->second].rows;
}

// Whether no value gets past the last row.
bool Planner::is_closed(const Rows& rows) const {
  return !rows.empty() && rows.back().tests.empty() && !(*body_)[rows.back().arm].is_guarded;
}

void Planner::add(Rows& rows, const Row& row) {
  --budget_;
  if (!is_closed(rows)) rows.push_back(row);
}

void Planner::add_everywhere(const Row& row) {
  for (Bucket& bucket : std::span(buckets_).first(bucket_count_)) add(bucket.rows, row);
  add(otherwise_, row);
}

}  // namespace plasma::core

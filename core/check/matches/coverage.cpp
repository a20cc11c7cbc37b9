#include "core/check/matches/coverage.h"

#include <algorithm>
#include <optional>

#include "ast/source/unicode.h"
#include "core/check/messages.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

constexpr std::size_t longest_example = 200;
constexpr std::size_t most_examples = 6;

// Writes values that lead to `NoMatch`, as patterns.
class Examples {
 public:
  Examples(const Module& unit, const Plan& plan, DecisionId failure)
      : unit_(unit), plan_(plan), labels_(plan.count<Place>()) {
    for (const PlaceId place : plan.ids<Place>().drop(1)) {
      fields_.try_emplace({plan[place].parent, plan[place].constructor}, place);
    }
    for (DecisionId at = failure; plan[at].from; at = plan[at].from) follow(plan[at].from, at);
  }

  // They differ in the last place that was tested and had no branch for the value.
  std::vector<std::string> write() {
    std::vector<std::string> examples;
    do {
      if (!others_.empty()) labels_[varied_] = others_[examples.size()];
      text_.clear();
      write(whole_value);
      examples.push_back(text_);
    } while (examples.size() < others_.size());
    return examples;
  }

  bool passes_a_guard = false;

 private:
  void follow(DecisionId from, DecisionId to) {
    const auto* test = as<Test>(plan_[from].form);
    passes_a_guard |= test == nullptr;
    if (test == nullptr || test->branches.empty()) return;
    const auto branches = plan_[test->branches];
    if (const auto taken = std::ranges::find(branches, to, &Branch::next);
        taken != branches.end()) {
      labels_[test->place] = taken->label;
      return;
    }
    const std::vector<CaseLabel> missing = missing_from(branches);
    if (!missing.empty()) labels_[test->place] = missing[0];
    if (!varied_) std::tie(varied_, others_) = std::pair(test->place, missing);
  }

  std::vector<CaseLabel> missing_from(std::span<const Branch> branches) const {
    HashSet<LabelKey> present;
    for (const Branch& branch : branches) present.insert(key_of(branch.label));
    std::vector<CaseLabel> missing;
    const auto offer = [&](const CaseLabel& label) {
      if (missing.size() <= most_examples && !present.contains(key_of(label)))
        missing.push_back(label);
    };
    match(
        branches[0].label,
        [&](IntLiteral) {
          for (std::int64_t number = 0; missing.empty(); ++number) offer(IntLiteral{number});
        },
        // One character will do for a CodePoint too.
        [&](StringLiteral) {
          for (char32_t character = 'a'; missing.empty() && is_scalar_value(character);
               ++character) {
            offer(StringLiteral{Name(to_utf8(character))});
          }
        },
        [&](FuncId first) {
          for (const FuncId constructor : siblings(unit_, first)) offer(constructor);
        });
    return missing;
  }

  PlaceId field(PlaceId parent, FuncId constructor, std::uint32_t index) {
    const PlaceId* first = find(fields_, std::pair(parent, constructor));
    return first != nullptr ? PlaceId{first->index + index} : PlaceId{};
  }

  Name constructor_at(PlaceId place) const {
    const FuncId* constructor = place && labels_[place] ? as<FuncId>(*labels_[place]) : nullptr;
    return constructor != nullptr ? unit_[*constructor].name : Name();
  }

  void write(PlaceId place) {
    if (!place || !labels_[place] || text_.size() > longest_example) {
      text_ += '_';
      return;
    }
    match(
        *labels_[place], [&](IntLiteral number) { text_ += std::to_string(number.value); },
        [&](StringLiteral string) { text_ += quote(string.text.text()); },
        [&](FuncId constructor) {
          const Name name = unit_[constructor].name;
          const bool is_list = name == builtin::list_cons || name == builtin::list_nil;
          is_list ? write_list(place) : write_fields(place, constructor);
        });
  }

  void write_list(PlaceId place) {
    text_ += '[';
    for (bool is_first = true;
         constructor_at(place) == builtin::list_cons && text_.size() <= longest_example;
         is_first = false) {
      const FuncId cons = *as<FuncId>(*labels_[place]);
      if (!is_first) text_ += ", ";
      write(field(place, cons, 0));
      place = field(place, cons, 1);
    }
    text_ += constructor_at(place) == builtin::list_nil ? "]" : " | _]";
  }

  void write_fields(PlaceId place, FuncId id) {
    const Function& constructor = unit_[id];
    if (!builtin::is_tuple_type(unit_[as<Constructor>(constructor.definition)->type].name)) {
      text_ += show_name(constructor.name, unit_.name);
    }
    const std::uint32_t fields = unit_.types.function(constructor.signature).params.size();
    for (std::uint32_t index = 0; index < fields; ++index) {
      text_ += index == 0 ? "(" : ", ";
      write(field(place, id, index));
    }
    if (fields > 0) text_ += ')';
  }

  const Module& unit_;
  const Plan& plan_;
  IdMap<Place, std::optional<CaseLabel>> labels_;
  HashMap<std::pair<PlaceId, FuncId>, PlaceId> fields_;  // The first of each constructor's.
  PlaceId varied_;
  std::vector<CaseLabel> others_;
  std::string text_;
};

void report_missing(Examples examples, const Body& body, const Tail& tail,
                    Diagnostics& diagnostics) {
  const bool is_assignment = as<Match>(tail.transfer)->is_assignment;
  const std::vector<std::string> missing = examples.write();
  const Span subject = span_of(body, tail.operands[0]);
  const bool has_head =
      !is_assignment && subject.is_somewhere() && subject.begin >= tail.span.begin;
  Diagnostic& report =
      diagnostics.report(has_head ? tail.span.through(subject) : tail.span, messages::missing_case,
                         is_assignment ? "pattern" : "match", missing[0]);
  std::string more;
  for (std::size_t index = 1; index < missing.size(); ++index) {
    more += index < most_examples ? fmt::format("{}`{}`", index > 1 ? ", " : "", missing[index])
                                  : " and more";
  }
  if (!more.empty()) report.hint("it also misses " + more);
  if (examples.passes_a_guard)
    report.hint("an arm with a guard covers nothing, since the guard may fail");
  if (is_assignment) report.hint("use `match`, with an arm for each case");
}

}  // namespace

void check_coverage(const Module& unit, const Body& body, const Tail& tail, const Plan& plan,
                    Diagnostics& diagnostics) {
  const Range<Arm> arms = as<Match>(tail.transfer)->arms;
  SmallVector<bool, 32> is_reached(arms.size());
  for (const DecisionId id : plan.ids<Decision>()) {
    if (const auto* leaf = as<Leaf>(plan[id].form)) is_reached[leaf->arm.index - arms.first] = true;
    if (is<NoMatch>(plan[id].form))
      report_missing(Examples(unit, plan, id), body, tail, diagnostics);
  }
  Span catch_all;
  for (std::uint32_t index = 0; index < arms.size(); ++index) {
    const Arm& arm = body[arms[index]];
    const Pattern& pattern = body[arm.pattern];
    if (!is_reached[index]) {
      diagnostics.report(pattern.span, messages::unreachable_arm)
          .here("earlier arms take every value that fits this")
          .label(catch_all, "this takes every value");
    } else if (is<AnyPattern>(pattern.form) && !arm.is_guarded) {
      catch_all = pattern.span;
    }
  }
}

}  // namespace plasma::core

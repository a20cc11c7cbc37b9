#include "core/check/matches/switches.h"

#include <algorithm>

#include "ast/source/unicode.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {

void SwitchWriter::start_body(Body& body) {
  code_.emplace(body);
  arms_.reset(body.count<Arm>());
  for (const BlockId id : body.ids<Block>()) {
    if (const auto* retry = as<Retry>(body[id].tail.transfer)) arms_[retry->arm].failed = id;
  }
}

void SwitchWriter::write(BlockId block) {
  const Tail tail = body()[block].tail;
  code_->span = tail.span;
  joins_.reset(plan_.count<Decision>());
  values_.reset(plan_.count<Place>());
  values_[whole_value] = body()[tail.operands[0]];
  held_.clear();
  for (const DecisionId id : plan_.ids<Decision>()) {
    if (const auto* leaf = as<Leaf>(plan_[id].form)) arms_[leaf->arm].leaves.push_back(id);
  }
  for (const Id<Arm> arm : as<Match>(tail.transfer)->arms) prepare(arm);

  const BlockId start = join_for(first_decision);
  body()[block].tail = {.transfer = Jump{start}, .span = tail.span};
  while (!branches_.empty() || !shared_.empty()) {
    std::vector<Job>& jobs = branches_.empty() ? shared_ : branches_;
    const Job job = jobs.back();
    jobs.pop_back();
    write(job);
  }
}

// An arm with one leaf has its variables bound there. With several, it takes them as parameters,
// and if it has a guard, the number of the leaf too, which says where a failure goes on.
void SwitchWriter::prepare(Id<Arm> id) {
  const Arm arm = body()[id];
  ArmFacts& facts = arms_[id];
  const auto retry = [&](DecisionId leaf) { return join_for(as<Leaf>(plan_[leaf].form)->retry); };
  const bool can_fail = arm.is_guarded && facts.failed && !facts.leaves.empty();
  facts.entry = arm.target;
  if (facts.leaves.size() <= 1) {
    const Transfer onward = can_fail ? Transfer{Jump{retry(facts.leaves[0])}} : Unreachable{};
    if (facts.failed) body()[facts.failed].tail.transfer = onward;
    return;
  }
  if (!can_fail) {
    body()[arm.target].params = arm.bindings;
    return;
  }

  Range<Variable> params = code_->variables_like(list_of(arm.bindings));
  const VarId number = code_->variable(unit_.types.add(NamedType{builtin::int_type}), Name("leaf"));
  ++params.count;
  code_->start(facts.entry = code_->block(params));
  for (std::uint32_t index = 0; index < arm.bindings.size(); ++index) {
    code_->let(Range<Variable>::of(arm.bindings[index]), Copy{}, {params[index]});
  }
  code_->end(Jump{arm.target});

  SmallVector<Case> cases;
  for (const DecisionId leaf : facts.leaves) {
    const BlockId onward = retry(leaf);
    cases.push_back({IntLiteral{std::ssize(cases)}, code_->block()});
    code_->start(cases.back().target);
    code_->end(Jump{onward});
  }
  const BlockId last = cases.back().target;
  cases.pop_back();
  const Tail choice{code_->operands({number}), Switch{body().add_all(cases), last}, code_->span};
  body()[facts.failed].tail = choice;
}

// A decision that is reached from elsewhere starts afresh, and reads its fields again.
BlockId SwitchWriter::join_for(DecisionId decision) {
  if (!joins_[decision]) shared_.push_back({decision, joins_[decision] = code_->block()});
  return joins_[decision];
}

void SwitchWriter::write(const Job& job) {
  for (; held_.size() > job.held; held_.pop_back()) values_[held_.back()] = {};
  code_->start(job.block);
  DecisionId at = job.decision;
  for (;;) {
    if (plan_[at].edges > 1 && joins_[at] != job.block) {
      code_->end(Jump{join_for(at)});
      return;
    }
    // A type with one constructor needs no test.
    const auto* test = as<Test>(plan_[at].form);
    if (test == nullptr || test->branches.size() + (test->otherwise ? 1 : 0) > 1) break;
    at = test->otherwise ? test->otherwise : plan_[test->branches[0]].next;
  }
  match(
      plan_[at].form, [&](NoMatch) { code_->end(Unreachable{}); },
      [&](const Leaf& leaf) { write(leaf, at); }, [&](const Test& test) { write(test); });
}

void SwitchWriter::write(const Test& test) {
  const VarId value = read(test.place);
  const auto arm_for = [&](DecisionId next) {
    return branches_.emplace_back(next, code_->block(), held_.size()).block;
  };
  const std::uint32_t first = body().count<Case>();
  const auto* type = as<NamedType>(unit_.types[body()[value].type].form);
  const bool is_character = type != nullptr && type->name == builtin::code_point_type;
  for (auto [label, next] : plan_[test.branches]) {
    if (const auto* string = as<StringLiteral>(label); string != nullptr && is_character) {
      label = IntLiteral{sole_code_point(string->text.text()).value_or(0)};
    }
    body().add(Case{label, arm_for(next)});
  }
  code_->end(
      Switch{body().since<Case>(first), test.otherwise ? arm_for(test.otherwise) : BlockId{}},
      {value});
}

void SwitchWriter::write(const Leaf& leaf, DecisionId id) {
  const Arm arm = body()[leaf.arm];
  const ArmFacts& facts = arms_[leaf.arm];
  const SmallVector<PlaceId> places = bound_places(leaf);
  SmallVector<VarId> arguments;
  for (std::uint32_t index = 0; index < places.size(); ++index) {
    const PlaceId place = places[index];
    const auto binding = Range<Variable>::of(arm.bindings[index]);
    if (facts.leaves.size() > 1) {
      arguments.push_back(read(place));
    } else if (values_[place]) {
      code_->let(binding, Copy{}, {values_[place]});
    } else {
      const auto [parent, constructor, field] = plan_[place];
      code_->let(binding, Field{constructor, field}, {read(parent)});
      values_[held_.emplace_back(place)] = binding[0];
    }
  }
  if (facts.entry != arm.target) {
    const auto number = std::ranges::lower_bound(facts.leaves, id) - facts.leaves.begin();
    arguments.push_back(
        code_->value(body()[body()[facts.entry].params.back()].type, IntLiteral{number}));
  }
  code_->end(Jump{facts.entry}, arguments);
}

// Where each of the arm's variables is, given the alternatives that were taken.
SmallVector<PlaceId> SwitchWriter::bound_places(const Leaf& leaf) {
  const Arm& arm = body()[leaf.arm];
  SmallVector<PlaceId> places(arm.bindings.size(), whole_value);
  if (places.empty()) return places;
  SmallVector<PatternId> parts{arm.pattern};
  for (auto at = leaf.alternatives; at; at = plan_[at].earlier) parts.push_back(plan_[at].taken);
  while (!parts.empty()) {
    const PatternId id = parts.back();
    parts.pop_back();
    const auto bind = [&](VarId var) {
      if (arm.bindings.contains(var)) places[var.index - arm.bindings.first] = plan_.place_of[id];
    };
    match(
        body()[id].form, [](Invalid) {}, [](IntLiteral) {}, [](StringLiteral) {}, [](OrPattern) {},
        [&](AnyPattern any) { bind(any.binding); },
        [&](ConstructorPattern named) {
          for (const PatternId field : named.fields) parts.push_back(field);
        },
        [&](AsPattern both) {
          bind(both.binding);
          parts.push_back(both.inner);
        });
  }
  return places;
}

VarId SwitchWriter::read(PlaceId place) {
  SmallVector<PlaceId> unread;
  for (PlaceId at = place; !values_[at]; at = plan_[at].parent) unread.push_back(at);
  for (; !unread.empty(); unread.pop_back()) {
    const auto [parent, constructor, index] = plan_[unread.back()];
    TypeTable& types = unit_.types;
    const auto* whole = as<NamedType>(types[body()[values_[parent]].type].form);
    const TypeId declared = types[types.function(unit_[constructor].signature).params[index]];
    const bool is_sound =
        whole != nullptr && whole->arguments.size() == unit_[constructor].type_params.size();
    const TypeId type =
        is_sound ? types.substitute(declared, whole->arguments) : TypeTable::unknown;
    values_[held_.emplace_back(unread.back())] =
        code_->value(type, Field{constructor, index}, {values_[parent]});
  }
  return values_[place];
}

}  // namespace plasma::core

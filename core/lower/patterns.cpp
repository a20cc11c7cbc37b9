#include "core/lower/lowerer.h"

namespace plasma::core {

void Lowerer::arms(precore::ExprId subject, std::span<const precore::Test> tests, Span span,
                   const std::function<void(std::size_t)>& lower_arm) {
  if (!subject) {
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const BlockId otherwise =
          tests[index].condition ? branch(value(tests[index].condition)) : BlockId{};
      lower_arm(index);
      if (otherwise) builder_.start(otherwise);
    }
    if (builder_.is_open()) end(Unreachable{}, {}, span);  // Its `else` did not parse.
    return;
  }

  const Operand tested = value(subject);
  SmallVector<Arm> lowered;
  for (const precore::Test& test : tests) {
    lowered.push_back(arm(test.pattern));
    lowered.back().is_guarded = static_cast<bool>(test.condition);
  }
  const Range<Arm> range = body().add_all(lowered);
  end(Match{range}, {tested}, span);
  for (std::size_t index = 0; index < tests.size(); ++index) {
    start_arm(lowered[index]);
    const BlockId failed =
        tests[index].condition ? branch(value(tests[index].condition)) : BlockId{};
    lower_arm(index);
    if (!failed) continue;
    builder_.start(failed);
    end(Retry{range[index]}, {}, span);
  }
}

void Lowerer::destructure(precore::PatternId target, Operand value) {
  if (const auto* simple = as<precore::Bind>(source_[target].form)) {
    bind(simple->var, value);
    return;
  }
  const Arm only = arm(target);
  end(Match{Range<Arm>::of(body().add(only)), true}, {value}, source_[target].span);
  start_arm(only);
}

Arm Lowerer::arm(precore::PatternId id) {
  first_binding_ = body().count<Variable>();
  const PatternId lowered = body().add(pattern(id));
  return {lowered, builder_.reserve(), body().since<Variable>(first_binding_)};
}

// Several arms may initialise one outer variable, each as a variable of its own.
void Lowerer::start_arm(const Arm& arm) {
  builder_.start(arm.target);
  for (const VarId var : arm.bindings) meanings_[bound_by_[var]] = {function_, var};
}

Pattern Lowerer::pattern(precore::PatternId id) {
  const Span span = source_[id].span;
  const auto made = [&](auto form) { return Pattern{form, span}; };
  return match(
      source_[id].form, [&](precore::Invalid) { return made(Invalid{}); },
      [&](precore::Bind bind) { return made(AnyPattern{binding(bind.var)}); },
      [&](precore::IntLiteral literal) { return made(IntLiteral{literal.value}); },
      [&](precore::StringLiteral literal) { return made(StringLiteral{literal.value}); },
      [&](const precore::ConstructorPattern& named) {
        const Range<Pattern> fields = patterns(named.arguments);
        return constructor_pattern(view(constructors(named.constructor)), fields, span);
      },
      [&](const precore::ListPattern& list) {
        SmallVector<Pattern> items;
        for (const precore::PatternId item : list.items) items.push_back(pattern(item));
        Pattern tail = list.rest ? pattern(list.rest)
                                 : constructor_pattern(declarer_.builtins("list_nil"), {}, span);
        for (; !items.empty(); items.pop_back()) {
          const Range<Pattern> fields = body().add_all(std::array{items.back(), tail});
          tail = constructor_pattern(declarer_.builtins("list_cons"), fields, span);
        }
        return tail;
      },
      [&](const precore::TuplePattern& tuple) {
        return constructor_pattern(std::array{declarer_.tuple(tuple.items.size())},
                                   patterns(tuple.items), span);
      },
      [&](const precore::OrPattern& either) {
        return made(OrPattern{patterns(either.alternatives)});
      },
      [&](const precore::AsPattern& both) {
        return made(AsPattern{body().add(pattern(both.inner)), binding(both.whole)});
      });
}

Range<Pattern> Lowerer::patterns(Range<precore::Pattern> ids) {
  SmallVector<Pattern> lowered;
  for (const precore::PatternId id : ids) lowered.push_back(pattern(id));
  return body().add_all(lowered);
}

// With no candidates, it stands for one that has been reported as unknown.
Pattern Lowerer::constructor_pattern(std::span<const FuncId> candidates, Range<Pattern> fields,
                                     Span span) {
  return {ConstructorPattern{body().add_all(candidates), fields}, span};
}

// The alternatives of an or-pattern share their variables.
VarId Lowerer::binding(precore::VarId var) {
  if (!var) return {};
  const Meaning known = meanings_[var];
  if (known.in == function_ && known.var.index >= first_binding_) return known.var;
  const VarId added = add_variable(var);
  bound_by_[added] = var;
  return added;
}

}  // namespace plasma::core

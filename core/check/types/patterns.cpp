// The types of patterns. A pattern's slot holds the type of the value that it is tried on.
#include "core/check/types/inferrer.h"

namespace plasma::core {

void Inferrer::check_arms(const Match& choice, Operands subject) {
  for (const Arm& arm : body()[choice.arms]) {
    slot(arm.pattern) = term(subject[0]);
    // A long list pattern is a deep one, so this does not recurse.
    for (unchecked_.push_back(arm.pattern); !unchecked_.empty();) {
      const PatternId next = unchecked_.back();
      unchecked_.pop_back();
      subject_ = next == arm.pattern ? span(subject[0]) : Span{};
      check(next);
    }
  }
  subject_ = {};
}

void Inferrer::check(PatternId id) {
  Pattern& pattern = body()[id];
  const TermId value = term(id);
  const auto bind = [&](VarId var) {
    if (!var) return;
    if (!slot(var)) slot(var) = value;
    expect(value, slot(var), pattern.span,
           [&](const Mismatch& fault) { mismatches_.paths(fault, body()[var].name, {}, false); });
  };
  const auto literal = [&](TermId own) {
    const auto report = [&](const Mismatch& fault) { mismatches_.pattern(fault, subject_); };
    if (terms_[value].head == Head::wrong || !expect(value, own, pattern.span, report)) {
      pattern.form = Invalid{};
    }
  };
  const auto check_later = [&](Range<Pattern> parts) {
    for (std::uint32_t index = parts.size(); index-- > 0;) unchecked_.push_back(parts[index]);
  };
  match(
      pattern.form, [](Invalid) {}, [&](AnyPattern any) { bind(any.binding); },
      [&](IntLiteral) { literal(terms_.written(int_)); },
      [&](StringLiteral string) { literal(term_of(string)); },
      [&](ConstructorPattern named) {
        const Open open{.frame = frame_, .pattern = id};
        if (named.candidates.empty() || terms_[value].head == Head::wrong) {
          give_up(id);
        } else if (named.candidates.size() == 1) {
          construct(id, body()[named.candidates[0]]);
        } else if (!settle(open, false)) {
          open_.push_back(open);
        }
        check_later(named.fields);
      },
      [&](OrPattern either) {
        for (const PatternId alternative : either.alternatives) slot(alternative) = value;
        check_later(either.alternatives);
      },
      [&](AsPattern both) {
        bind(both.binding);
        slot(both.inner) = value;
        unchecked_.push_back(both.inner);
      });
}

void Inferrer::construct(PatternId id, FuncId constructor) {
  auto& pattern = *as<ConstructorPattern>(body()[id].form);
  const Span span = body()[id].span;
  const auto report = [&](const Mismatch& fault) { mismatches_.pattern(fault, subject_); };
  const Instance instance = instantiate(constructor);
  const std::uint32_t fields = instance.signature.params.size();
  if (!is<Constructor>(unit_[constructor].definition) ||
      !expect(term(id), result(instance, 0), span, report)) {
    give_up(id);
    return;
  }
  if (fields != pattern.fields.size()) {
    mismatches_.argument_count(span, constructor, fields, pattern.fields.size());
    give_up(id);
    return;
  }
  pattern.candidates = pattern.candidates.take(1);
  body()[pattern.candidates[0]] = constructor;
  for (std::uint32_t index = 0; index < fields; ++index) {
    const PatternId field = pattern.fields[index];
    const TermId held = param(instance, index);
    if (!slot(field)) slot(field) = held;
    if (!expect(held, slot(field), body()[field].span, report)) pattern.candidates = {};
  }
}

// Leaves a constructor pattern with no candidate, which the later passes take as reported.
void Inferrer::give_up(PatternId id) {
  auto& pattern = *as<ConstructorPattern>(body()[id].form);
  pattern.candidates = {};
  for (const PatternId field : pattern.fields) terms_.unify(term(field), terms_.wrong());
}

}  // namespace plasma::core

// Chooses among the constructors or fields that share a name, and the functions behind an operator.
#include <algorithm>
#include <utility>

#include "core/check/types/inferrer.h"

namespace plasma::core {

void Inferrer::overload(Let& let, const Overloaded& overloaded) {
  if (overloaded.syntax == CallSyntax::operation && let.operands.size() == 2) {
    const auto report = [&](const Mismatch& fault) {
      mismatches_.operands(fault, span(let.operands[0]), body()[overloaded.candidates[0]]);
    };
    if (!expect(term(let.operands[1]), term(let.operands[0]), span(let.operands[1]), report)) {
      give_up(let);
      return;
    }
  }
  const Open open{.frame = frame_, .let = &let};
  if (!settle(open, false)) open_.push_back(open);
}

Inferrer::Surroundings Inferrer::surroundings(const Open& open) {
  Surroundings site;
  if (open.let == nullptr) {
    const auto& pattern = *as<ConstructorPattern>(body()[open.pattern].form);
    site.candidates = body()[pattern.candidates];
    for (const PatternId field : pattern.fields) site.inputs.push_back(term(field));
    site.output = term(open.pattern);
    return site;
  }
  const auto& overloaded = *as<Overloaded>(open.let->operation);
  site.candidates = body()[overloaded.candidates];
  for (const auto operand : open.let->operands) site.inputs.push_back(term(operand));
  if (open.let->results.size() == 1) site.output = slot(open.let->results[0]);
  site.is_called = overloaded.is_called;
  site.is_ordered = overloaded.syntax == CallSyntax::operation;
  return site;
}

// The output can rule a candidate out, but only the inputs can make it sure.
Fit Inferrer::fit(const Surroundings& site, FuncId candidate) {
  const TypeId whole = unit_[candidate].signature;
  const FunctionType signature = types_.function(whole);
  if (site.is_called && site.inputs.size() != signature.params.size()) return Fit::no;
  if (site.output && signature.results.size() == 1) {
    const bool is_value = site.is_called || signature.params.empty();
    const TypeId output = is_value ? types_[signature.results[0]] : whole;
    if (terms_.fit(site.output, output) == Fit::no) return Fit::no;
  }
  Fit worst = Fit::surely;
  for (std::uint32_t index = 0; index < site.inputs.size() && site.is_called; ++index) {
    worst = std::min(worst, terms_.fit(site.inputs[index], types_[signature.params[index]]));
  }
  return worst;
}

// Says whether it is settled. If it `must` be, the first candidate that fits is taken.
bool Inferrer::settle(const Open& open, bool must) {
  const Surroundings site = surroundings(open);
  const auto is_wrong = [&](TermId term) { return term && terms_[term].head == Head::wrong; };
  if (is_wrong(site.output) || std::ranges::any_of(site.inputs, is_wrong)) {
    open.let != nullptr ? give_up(*open.let) : give_up(open.pattern);
    return true;
  }
  FuncId first;
  for (const FuncId candidate : site.candidates) {
    const Fit fits = fit(site, candidate);
    if (fits == Fit::no) continue;
    if (first) return false;
    first = candidate;
    if (must || (site.is_ordered && fits == Fit::surely)) break;
  }
  first ? choose(open, first) : refuse(open, site);
  return true;
}

void Inferrer::choose(const Open& open, FuncId candidate) {
  if (open.let == nullptr) {
    construct(open.pattern, candidate);
    return;
  }
  Let& let = *open.let;
  const Overloaded overloaded = *as<Overloaded>(let.operation);
  if (overloaded.is_called || types_.function(unit_[candidate].signature).params.empty()) {
    call(let, let.operation.emplace<Call>(Call{.callee = candidate, .syntax = overloaded.syntax}));
  } else {
    close(let, let.operation.emplace<Closure>(Closure{candidate}));
  }
}

// No candidate fits. Blames a place where all fail, or else lets the likeliest one say why it does.
void Inferrer::refuse(const Open& open, const Surroundings& site) {
  SmallVector<FunctionType> signatures;
  FuncId likeliest;
  for (const FuncId candidate : site.candidates) {
    const FunctionType signature = types_.function(unit_[candidate].signature);
    if (signature.results.size() != 1) continue;
    if (site.output && terms_[site.output].head == Head::named &&
        terms_.fit(site.output, types_[signature.results[0]], 1) != Fit::no && !site.is_ordered) {
      choose(open, candidate);
      return;
    }
    if (signature.params.size() != site.inputs.size()) continue;
    signatures.push_back(signature);
    if (!likeliest) likeliest = candidate;
  }
  if (!likeliest) {
    choose(open, site.candidates[0]);
    return;
  }

  const auto fails_all = [&](TermId actual, Mismatch& fault, auto place) {
    fault = {fault.span, terms_.so_far(actual)};
    for (const FunctionType& signature : signatures) {
      if (terms_.fit(actual, types_[place(signature)]) != Fit::no) return false;
      fault.expected.push_back(terms_.so_far(terms_.instantiate(types_[place(signature)], {})));
    }
    return true;
  };
  const auto output = [](const FunctionType& signature) { return signature.results[0]; };
  Mismatch fault{open.let != nullptr ? open.let->span : body()[open.pattern].span};
  if (site.output && fails_all(site.output, fault, output)) {
    open.let != nullptr ? mismatches_.result(fault) : mismatches_.pattern(fault, subject_);
    open.let != nullptr ? give_up(*open.let) : give_up(open.pattern);
    return;
  }
  for (std::uint32_t index = 0; open.let != nullptr && index < site.inputs.size(); ++index) {
    fault.span = span(open.let->operands[index]);
    const auto input = [&](const FunctionType& signature) { return signature.params[index]; };
    if (!fails_all(site.inputs[index], fault, input)) continue;
    mismatches_.argument(fault, *open.let, likeliest, as<Overloaded>(open.let->operation)->syntax,
                         index);
    give_up(*open.let);
    return;
  }
  choose(open, likeliest);
}

// Each choice can settle others before or after it, so the sweeps go to and fro.
void Inferrer::settle_all() {
  const auto sweep = [&](bool must) {
    return std::erase_if(open_, [&](const Open& open) {
      frame_ = open.frame;
      return settle(open, must);
    });
  };
  for (std::size_t settled = 1; settled > 0 && !open_.empty();) {
    settled = sweep(false);
    std::ranges::reverse(open_);
    settled += sweep(false);
    std::ranges::reverse(open_);
  }
  sweep(true);
}

}  // namespace plasma::core

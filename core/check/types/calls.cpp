// The types of calls, and of the function values that are made and applied.
#include "core/check/messages.h"
#include "core/check/types/inferrer.h"

namespace plasma::core {

Inferrer::Instance Inferrer::instantiate(FuncId callee) {
  const Function& function = unit_[callee];
  Instance instance{.signature = types_.function(function.signature)};
  // A nested function is generic only in the type parameters that it adds to its parent's.
  std::uint32_t inherited = 0;
  if (function.parent && frame_of(callee) != nullptr) {
    instance.frame = frame_of(callee);
    instance.is_lambda = function.is_lambda;
    instance.fixed = function.is_lambda ? instance.signature.params.size() : function.captures;
    inherited = unit_[function.parent].type_params.size();
  }
  if (function.type_params.empty()) return instance;
  SmallVector<TermId> arguments;
  for (const Name name : unit_[function.type_params]) {
    const auto index = static_cast<std::uint32_t>(arguments.size());
    arguments.push_back(index < inherited ? terms_.written(types_.add(TypeVariable{index, name}))
                                          : terms_.fresh());
  }
  instance.arguments = terms_.list(view(arguments));
  return instance;
}

TermId Inferrer::param(const Instance& instance, std::uint32_t index) {
  if (index < instance.fixed) return terms_[instance.frame->params[index]];
  return terms_.instantiate(types_[instance.signature.params[index]], instance.arguments);
}

TermId Inferrer::result(const Instance& instance, std::uint32_t index) {
  if (instance.is_lambda) return terms_[instance.frame->results[index]];
  return terms_.instantiate(types_[instance.signature.results[index]], instance.arguments);
}

bool Inferrer::pass(Let& let, std::uint32_t operand, TermId expected, FuncId callee,
                    CallSyntax syntax) {
  const Id<VarId> argument = let.operands[operand];
  return expect(term(argument), expected, span(argument), [&](const Mismatch& fault) {
    mismatches_.argument(fault, let, callee, syntax, callee ? operand : operand - 1);
  });
}

void Inferrer::give(VarId result, TermId given, Span span) {
  if (!slot(result)) {
    slot(result) = given;
    return;
  }
  expect(slot(result), given, span, [&](const Mismatch& fault) { mismatches_.result(fault); });
}

void Inferrer::give_up(Let& let) {
  let.operation = Invalid{};
  for (const VarId result : let.results) give(result, terms_.wrong(), let.span);
}

void Inferrer::call(Let& let, Call& call) {
  const Instance instance = instantiate(call.callee);
  const auto [params, results, effects] = instance.signature;
  if (let.operands.size() != params.size()) {
    mismatches_.argument_count(let.span, call.callee, params.size(), let.operands.size());
    give_up(let);
    return;
  }
  const bool is_sugar = call.syntax != CallSyntax::plain && call.syntax != CallSyntax::bang;
  bool is_sound = true;
  for (std::uint32_t index = 0; index < params.size() && (is_sound || !is_sugar); ++index) {
    is_sound &= pass(let, index, param(instance, index), call.callee, call.syntax);
  }
  // What the callee would give rests on the arguments, so it would only mislead.
  if (!is_sound && (is_sugar || !instance.arguments.empty())) {
    give_up(let);
    return;
  }
  if (let.results.size() != results.size()) {
    mismatches_.result_count(let.span, call.callee, let.results.size(), results.size());
    give_up(let);
    return;
  }
  for (std::uint32_t index = 0; index < results.size(); ++index) {
    give(let.results[index], result(instance, index), let.span);
  }
  if (!instance.arguments.empty())
    type_arguments_.emplace_back(&call.type_arguments, instance.arguments);
}

void Inferrer::close(Let& let, Closure& closure) {
  const Instance instance = instantiate(closure.callee);
  const auto [params, results, effects] = instance.signature;
  if (let.operands.size() > params.size() || let.results.size() != 1) {
    mismatches_.argument_count(let.span, closure.callee, params.size(), let.operands.size());
    give_up(let);
    return;
  }
  SmallVector<TermId> parts;
  for (std::uint32_t index = 0; index < params.size(); ++index) {
    if (index < let.operands.size()) {
      pass(let, index, param(instance, index), closure.callee, CallSyntax::plain);
    } else {
      parts.push_back(param(instance, index));
    }
  }
  for (std::uint32_t index = 0; index < results.size(); ++index)
    parts.push_back(result(instance, index));
  give(let.results[0], terms_.function(view(parts), params.size() - let.operands.size()), let.span);
  if (!instance.arguments.empty())
    type_arguments_.emplace_back(&closure.type_arguments, instance.arguments);
}

void Inferrer::apply(Let& let) {
  const TermId applied = term(let.operands[0]);
  const std::uint32_t given = let.operands.size() - 1;
  const auto fresh = [&](std::uint32_t count) {
    SmallVector<TermId> terms;
    while (terms.size() < count) terms.push_back(terms_.fresh());
    return terms;
  };
  if (terms_[applied].head == Head::free) {
    SmallVector<TermId> parts = fresh(given);
    parts.push_back(terms_.fresh(Head::any_results));
    terms_.unify(applied, terms_.function(view(parts), given));
  }
  const Term callee = terms_[applied];
  if (callee.head != Head::function || callee.number != given) {
    if (callee.head == Head::function) {
      mismatches_.argument_count(let.span, {}, callee.number, given);
    } else if (callee.head != Head::wrong) {
      diagnostics_.report(span(let.operands[0]), messages::not_a_function,
                          mismatches_.show(terms_.so_far(applied)));
    }
    give_up(let);
    return;
  }
  for (std::uint32_t index = 0; index < given; ++index) {
    pass(let, index + 1, terms_[callee.parts[index]], {}, CallSyntax::plain);
  }

  const Terms outputs = callee.parts.drop(given);
  if (&let == relayed_) {
    relay(let, outputs);
    return;
  }
  if (terms_.is_open(outputs))
    terms_.unify_results(outputs, terms_.list(view(fresh(let.results.size()))));
  const Terms results = terms_.results(outputs);
  if (results.size() != let.results.size()) {
    mismatches_.result_count(let.span, {}, let.results.size(), results.size());
    give_up(let);
    return;
  }
  for (std::uint32_t index = 0; index < results.size(); ++index) {
    give(let.results[index], terms_[results[index]], let.span);
  }
}

void Inferrer::relay(const Let& let, Terms given) {
  const Verdict verdict = terms_.unify_results(given, frame_->results);
  if (verdict == Verdict::agreed) return;
  const Terms actual = terms_.results(given);
  const Terms expected = terms_.results(frame_->results);
  if (verdict != Verdict::different) {
    report_unbounded(verdict, let.span);
  } else if (actual.size() != expected.size()) {
    mismatches_.result_count(let.span, {}, expected.size(), actual.size());
  } else {
    for (std::uint32_t index = 0; index < actual.size(); ++index) {
      expect(terms_[actual[index]], terms_[expected[index]], let.span,
             [&](const Mismatch& fault) { mismatches_.returned(fault, frame_->id); });
    }
  }
}

}  // namespace plasma::core

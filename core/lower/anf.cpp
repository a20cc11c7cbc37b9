#include "core/lower/anf.h"

#include <filesystem>

#include "core/lower/lowerer.h"

namespace plasma::core {

Lowerer::Lowerer(const precore::Module& source, Declarer& declarer, Module& unit)
    : source_(source),
      declarer_(declarer),
      unit_(unit),
      meanings_(source.count<precore::Variable>()),
      is_defined_(source.count<precore::Function>()) {}

void Lowerer::lower(precore::FuncId id) {
  const precore::Function& function = source_[id];
  const FuncId lowered = declarer_.function(id);
  if (unit_[lowered].signature == TypeTable::unknown || (function.parent && !is_defined_[id])) {
    unit_[lowered].definition = External{};  // It is wrong, or lies in something that is.
    return;
  }
  function_ = id;
  if (!bound_by_.empty()) bound_by_ = {};
  const FunctionType signature = unit_.types.function(unit_[lowered].signature);
  results_ = signature.results.size();
  for (const precore::Occurrence& capture : source_[function.captures]) add_variable(capture.var);
  for (const precore::VarId param : function.params) {
    const VarId var = add_variable(param);
    body()[var].type = unit_.types[signature.params[var.index]];
  }
  builder_.start(builder_.reserve(body().ids<Variable>()));
  block(function.body, {});
  unit_[lowered].body = builder_.finish();
}

// Marks where a nested function is written, which is where `types` checks it.
void Lowerer::define(precore::FuncId id, Span span) {
  const precore::Function& nested = source_[id];
  const FuncId lowered = declarer_.function(id);
  if (nested.is_lambda) {
    const auto unknowns = [&](std::size_t count) {
      return unit_.types.list(view(SmallVector<TypeId>(count, TypeTable::unknown)));
    };
    unit_[lowered].signature = unit_.types.add(FunctionType{
        unknowns(nested.captures.size() + nested.params.size()), unknowns(count_results(nested))});
  }
  if (unit_[lowered].signature == TypeTable::unknown) return;
  is_defined_[id] = true;
  let(0, Define{lowered}, captures(nested.captures.take(nested.own_captures), span), span);
}

// By the first `return` that shows it. If none does, `types` may correct the guess of one.
std::uint32_t Lowerer::count_results(const precore::Function& lambda) const {
  bool returns = false;
  std::optional<std::uint32_t> count;
  for_each_statement(source_, lambda.body, [&](const precore::Stmt& statement) {
    const auto* result = as<precore::Return>(statement.form);
    returns |= result != nullptr;
    if (result != nullptr && !count) count = count_values(result->values);
  });
  return count.value_or(returns ? 1 : 0);
}

// Nothing if only types can tell.
std::optional<std::uint32_t> Lowerer::count_values(Range<precore::Expr> values) const {
  if (values.size() != 1) return values.size();
  const precore::Expr& expr = source_[values[0]];
  if (const auto* choice = as<precore::Choice<precore::ExprArm>>(expr.form)) {
    for (const precore::ExprArm& arm : source_[choice->arms]) {
      if (const auto count = count_values(arm.values)) return count;
    }
    return std::nullopt;
  }
  const auto* call = as<precore::Call>(expr.form);
  if (call == nullptr || is<precore::Constructors>(source_[call->callee].form)) return 1;

  FuncId callee;
  if (const auto* global = as<precore::Global>(source_[call->callee].form)) {
    if (global->symbol != source_.die) callee = declarer_.function(global->symbol);
  } else if (const auto* local = as<precore::Local>(source_[call->callee].form)) {
    if (const auto nested = source_[local->var].function) callee = declarer_.function(nested);
  }
  if (!callee) return std::nullopt;
  const auto* signature = as<FunctionType>(unit_.types[unit_[callee].signature].form);
  if (signature == nullptr || unit_[callee].is_constant) return std::nullopt;
  return signature->results.size();
}

Lowerer::Values Lowerer::captures(precore::VarSet set, Span span) {
  Values captured;
  for (const precore::Occurrence& capture : source_[set])
    captured.push_back(read(capture.var, span));
  return captured;
}

Lowerer::Operand Lowerer::read(precore::VarId var, Span span) {
  // Without a value, it has been reported or this code is never reached. In the second case there
  // is no fault, so it must not get the type that stands for one.
  return meanings_[var].in == function_ ? Operand{meanings_[var].var, span} : stop(1, span)[0];
}

// Ends the path. The values that it gives may have any types, and come from a join point that
// nothing reaches.
Lowerer::Values Lowerer::stop(std::uint32_t count, Span span) {
  end(Unreachable{}, {}, span);
  return start_join(builder_.reserve(temporaries(count, span)), span);
}

// A temporary becomes the variable, and a value that has a name already is copied.
void Lowerer::bind(precore::VarId var, Operand value) {
  if (!var) return;
  if (!body()[value.var].name.empty()) value = let(Copy{}, {value}, value.span);
  body()[value.var].name = source_[var].name;
  body()[value.var].span = source_[var].span;
  meanings_[var] = {function_, value.var};
}

VarId Lowerer::add_variable(precore::VarId var) {
  const VarId added = body().add(Variable{.name = source_[var].name, .span = source_[var].span});
  meanings_[var] = {function_, added};
  return added;
}

Range<Variable> Lowerer::temporaries(std::uint32_t count, Span span) {
  const std::uint32_t first = body().count<Variable>();
  for (std::uint32_t index = 0; index < count; ++index) body().add(Variable{.span = span});
  return body().since<Variable>(first);
}

Operands Lowerer::operands(const Values& values) {
  const std::uint32_t first = body().count<VarId>();
  for (const auto [var, span] : values) {
    body().add(var);
    body().add(span);
  }
  return body().since<VarId>(first);
}

Lowerer::Values Lowerer::let(std::uint32_t count, const Operation& operation, const Values& inputs,
                             Span span) {
  const Range<Variable> results = temporaries(count, span);
  builder_.add({results, operands(inputs), operation, span});
  Values given;
  for (const VarId result : results) given.push_back({result, span});
  return given;
}

Operation Lowerer::call_one_of(std::span<const FuncId> candidates, CallSyntax syntax) {
  if (candidates.empty()) return Invalid{};
  if (candidates.size() == 1) return Call{.callee = candidates[0], .syntax = syntax};
  return Overloaded{body().add_all(candidates), true, syntax};
}

Lowerer::Operand Lowerer::builtin(const char* names, const Values& inputs, Span span,
                                  CallSyntax syntax) {
  return let(call_one_of(declarer_.builtins(names), syntax), inputs, span);
}

void Lowerer::end(const Transfer& transfer, const Values& inputs, Span span) {
  builder_.end({operands(inputs), transfer, span});
}

void Lowerer::go(BlockId join, const Values& inputs, Span span) {
  end(join ? Transfer{Jump{join}} : Transfer{Return{}}, inputs, span);
}

Lowerer::Values Lowerer::start_join(BlockId join, Span span) {
  builder_.start(join);
  Values params;
  for (const VarId param : body()[join].params) params.push_back({param, span});
  return params;
}

// Opens the block for a true condition, and gives the other.
BlockId Lowerer::branch(Operand condition) {
  const If test{builder_.reserve(), builder_.reserve()};
  end(test, {condition}, condition.span);
  builder_.start(test.if_true);
  return test.if_false;
}

Module lower_to_anf(const precore::Module& unit, const precore::SymbolCache& cache,
                    const Source& source) {
  Module lowered;
  lowered.name = unit.name;
  lowered.add(SourceFile{.name = std::filesystem::path(source.path).filename().string(),
                         .size = static_cast<std::uint32_t>(source.text.size()),
                         .lines = LineTable::of(source.text)});
  Declarer declarer(unit, cache, lowered);
  Lowerer lowerer(unit, declarer, lowered);
  for (const precore::FuncId function : unit.ids<precore::Function>()) lowerer.lower(function);
  declarer.finish();
  return lowered;
}

}  // namespace plasma::core

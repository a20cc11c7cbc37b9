#include <algorithm>

#include <fmt/format.h>

#include "precore/messages.h"
#include "precore/names/spelling.h"
#include "precore/resolve/resolver.h"

namespace plasma::precore {

// The caller has opened its scope.
Block Resolver::block(const ast::Block& written) {
  std::vector<Stmt> statements;
  add_statements(written, statements);
  return {unit_.add_all(statements), written.span};
}

void Resolver::add_statements(const ast::Block& written, std::vector<Stmt>& statements) {
  // Nested functions are in scope throughout their block, so that they can call each other.
  for (const ast::Stmt& item : tree_[written.statements]) {
    if (const auto* id = as<Id<ast::Function>>(item.form))
      hoisted_[*id] = add_nested(tree_[*id].name);
  }
  statements.reserve(statements.size() + written.statements.size());
  for (const ast::Stmt& item : tree_[written.statements]) {
    if (const auto* import = as<Id<ast::Import>>(item.form)) {
      lookup_.import(context_.scope, tree_[*import]);
    } else if (!is<ast::Accumulator>(item.form)) {
      statements.push_back(statement(item));
    }
  }
}

Stmt Resolver::statement(const ast::Stmt& written) {
  const Span span = written.span;
  const Mark start = mark();
  const std::size_t first_def = defined_.size();
  const auto simple = [&](auto form) {
    return Stmt{form, span, take_uses(start), take_defs(first_def)};
  };
  return match(
      written.form, [&](ast::Error) { return simple(lost()); },
      [&](const ast::Declare& declare) {
        return simple(Declare{declare_variable(declare.name, Variable::Kind::declared)});
      },
      [&](const ast::Assign& assign) {
        const Range<Expr> values = expressions(assign.values);
        return simple(Assign{patterns(assign.targets), values});
      },
      [&](const ast::CallStmt& call) {
        return simple(Assign{{}, Range<Expr>::of(expression(call.call))});
      },
      [&](const ast::Return& result) { return simple(Return{expressions(result.values)}); },
      [&](const ast::IfStmt& test) { return choice({}, test.arms, span); },
      [&](const ast::MatchStmt& test) { return choice(test.subject, test.arms, span); },
      [&](const ast::For& repeat) { return loop(repeat, span); },
      [&](const ast::Output& item) { return output(item, span); },
      [&](Id<ast::Function> id) {
        const FuncId function = hoisted_[id];
        nested_function(function, tree_[id], span);
        return simple(Define{function});
      },
      // These two make no statement, so `add_statements` keeps them from here.
      [&](const ast::Accumulator&) { return simple(invalid()); },
      [&](Id<ast::Import>) { return simple(invalid()); });
}

Stmt Resolver::choice(ast::ExprId subject, Range<ast::Arm> arms, Span span) {
  const VarId first_inner{unit_.count<Variable>()};
  const Mark start = mark();
  Choice<Arm> result{expression(subject)};
  const Uses uses = take_uses(start);

  SmallVector<Arm, 2> resolved;
  SmallVector<Occurrence> outer_defs;
  const auto gather = [&](VarSet defs) {
    for (const Occurrence& def : unit_[defs]) {
      if (def.var < first_inner) outer_defs.push_back(def);
    }
  };
  for (const ast::Arm& written : tree_[arms]) {
    const Within inside(*this, "arm", written.span);
    const std::size_t first_def = defined_.size();
    Arm arm{.test = {pattern(written.pattern)}, .defs = take_defs(first_def), .span = written.span};
    arm.test.condition = expression(written.condition);
    arm.uses = take_uses(start);
    arm.body = block(written.body);
    gather(arm.defs);
    for (const Stmt& inner : unit_[arm.body.statements]) gather(inner.defs);
    resolved.push_back(arm);
  }
  if (!subject && (resolved.empty() || resolved.back().test.condition)) resolved.emplace_back();
  result.arms = unit_.add_all(resolved);
  return {result, span, uses, add_set(view(outer_defs))};
}

Stmt Resolver::loop(const ast::For& written, Span span) {
  // What is evaluated once, before the first round, is resolved outside the loop's scope.
  const Mark start = mark();
  SmallVector<LoopInput, 2> inputs;
  for (const ast::LoopInput& input : tree_[written.inputs]) {
    inputs.push_back({{}, expression(input.source), expression(input.last)});
  }
  SmallVector<const ast::Accumulator*, 2> written_accumulators;
  SmallVector<const ast::Output*, 2> written_outputs;
  SmallVector<Accumulator, 2> accumulators;
  for (const ast::Stmt& item : tree_[written.body.statements]) {
    if (const auto* accumulator = as<ast::Accumulator>(item.form)) {
      written_accumulators.push_back(accumulator);
      accumulators.push_back({.initial = expression(accumulator->initial)});
    } else if (const auto* output = as<ast::Output>(item.form)) {
      written_outputs.push_back(output);
    }
  }
  const Uses uses = take_uses(start);

  Loop result;
  const std::size_t first_def = defined_.size();
  const std::size_t outer_first_output = std::exchange(first_output_, outputs_.size());
  {
    const Within inside(*this, "loop", span);
    context_.first_in_loop = unit_.count<Variable>();
    for (std::uint32_t index = 0; index < inputs.size(); ++index) {
      inputs[index].item = pattern(tree_[written.inputs[index]].item);
    }
    for (std::size_t index = 0; index < accumulators.size(); ++index) {
      const ast::Accumulator& names = *written_accumulators[index];
      accumulators[index].current = declare_variable(names.current, Variable::Kind::accumulator);
      accumulators[index].next = declare_variable(names.next, Variable::Kind::declared);
      defined_.push_back({accumulators[index].current, names.current.span});
    }
    result.defs = take_defs(first_def);
    result.body = block(written.body);
  }

  const auto outputs = std::span(outputs_).subspan(first_output_);
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    export_output(outputs[index], *written_outputs[index], view(accumulators));
  }
  result.inputs = unit_.add_all(inputs);
  result.accumulators = unit_.add_all(accumulators);
  result.outputs = unit_.add_all(outputs);
  outputs_.resize(std::exchange(first_output_, outer_first_output));
  return {unit_.add(result), span, uses, take_defs(first_def)};
}

Stmt Resolver::output(const ast::Output& written, Span span) {
  const Name name = written.reduction.name;
  const auto* known = std::ranges::find(reduction_names, name.text());
  const Mark start = mark();
  Output result{.reduction = static_cast<Reduction>(known - reduction_names.begin()),
                .value = expression(written.value),
                .condition = expression(written.condition),
                .span = span};
  // `value of` reads its accumulator only when the loop is over.
  if (result.reduction == Reduction::value) used_.resize(start.vars);
  if (known == reduction_names.end()) {
    const std::vector<Name> names(reduction_names.begin(), reduction_names.end());
    const Name meant = likely_meant(name, names);
    diagnostics_.report(written.reduction.span, messages::unknown_reduction, name)
        .hint(meant.empty() ? fmt::format("there are {}", fmt::join(reduction_names, ", "))
                            : fmt::format("did you mean `{}`?", meant));
    result.reduction = Reduction::value;
    result.value = unit_.add(Expr{invalid(), span});
  }
  outputs_.push_back(result);
  return {Yield{static_cast<std::uint32_t>(outputs_.size() - 1 - first_output_)}, span,
          take_uses(start)};
}

// Gives an output its variable, in the scope around the loop.
void Resolver::export_output(Output& output, const ast::Output& written,
                             std::span<const Accumulator> accumulators) {
  const VarId declared = variable_named(written.name.name);
  if (declared && unit_[declared].kind == Variable::Kind::declared) {
    lookup_.mention(declared, written.name.span);
    output.var = bind_declared(declared, written.name.span);
  } else {
    output.var = bind_new(written.name);
  }

  Expr& value = unit_[output.value];
  if (output.reduction != Reduction::value || is<Invalid>(value.form)) return;
  const auto* local = as<Local>(value.form);
  const auto named = std::ranges::find_if(accumulators, [&](const Accumulator& accumulator) {
    return local != nullptr &&
           (local->var == accumulator.current || local->var == accumulator.next);
  });
  if (named != accumulators.end() && !output.condition) {
    value.form = Local{named->current};
  } else {
    Diagnostic& error = diagnostics_.report(value.span, messages::not_an_accumulator);
    if (output.condition) error.label(unit_[output.condition].span, "it can have no `where`");
    value.form = invalid();
  }
}

}  // namespace plasma::precore

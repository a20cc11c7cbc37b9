#include "core/lower/lowerer.h"

namespace plasma::core {

void Lowerer::block(const precore::Block& block, const Exit& exit) {
  auto statements = source_[block.statements];
  // A last bare `return` is dropped, so that the calls that end a choice before it are tail calls.
  if (!statements.empty() && !exit.join && results_ == 0) {
    const auto* result = as<precore::Return>(statements.back().form);
    if (result != nullptr && result->values.empty())
      statements = statements.first(statements.size() - 1);
  }
  for (const precore::Stmt& next : statements) {
    // Statements that are never reached are still checked.
    if (!builder_.is_open()) builder_.start(builder_.reserve());
    const auto* choice = as<precore::Choice<precore::Arm>>(next.form);
    if (choice != nullptr && &next == &statements.back()) {
      choose(*choice, exit, next.span);  // Its arms need no join point of their own.
    } else {
      statement(next);
    }
  }
  if (!builder_.is_open()) return;
  if (!exit.join && results_ > 0) {
    end(Unreachable{}, {}, block.span);  // Or else `branches` has reported it.
    return;
  }
  Values carried;
  for (const precore::VarId var : exit.carried) {
    const Operand held = read(var, {});
    carried.push_back({held.var, body()[held.var].span});
  }
  go(exit.join, carried, block.closing_brace());
}

void Lowerer::statement(const precore::Stmt& statement) {
  const Span span = statement.span;
  match(
      statement.form, [&](precore::Invalid) { let(0, Invalid{}, {}, span); },
      [](precore::Declare) {}, [&](const precore::Assign& assignment) { assign(assignment, span); },
      [&](const precore::Return& result) { deliver(result.values, {{}, results_}, span); },
      [&](const precore::Choice<precore::Arm>& choice) {
        SmallVector<precore::VarId> defs;
        for (const precore::Occurrence& def : source_[statement.defs]) defs.push_back(def.var);
        const Exit exit = exit_with(std::move(defs));
        choose(choice, exit, span);
        start_after(exit);
      },
      [&](precore::Define nested) { define(nested.function, span); },
      [&](Id<precore::Loop> id) { loop(source_[id], span); },
      [&](precore::Yield item) { yield(source_[loop_->outputs[item.output]]); });
}

void Lowerer::assign(const precore::Assign& assign, Span span) {
  const std::uint32_t count = assign.targets.size();
  if (count == 0 && is<precore::Try>(source_[assign.values[0]].form)) {
    value(assign.values[0]);
    return;
  }
  Values given = values(assign.values, count);
  // `types` reports a copy that takes more or fewer values than it gives.
  if (given.size() != count) given = let(count, Copy{}, given, span);
  for (std::uint32_t index = 0; index < count; ++index)
    destructure(assign.targets[index], given[index]);
}

void Lowerer::choose(const precore::Choice<precore::Arm>& choice, const Exit& exit, Span span) {
  SmallVector<precore::Test> tests;
  for (const precore::Arm& arm : source_[choice.arms]) tests.push_back(arm.test);
  arms(choice.subject, view(tests), span,
       [&](std::size_t index) { block(source_[choice.arms[index]].body, exit); });
}

Lowerer::Exit Lowerer::exit_with(SmallVector<precore::VarId> carried) {
  const Range<Variable> params = temporaries(static_cast<std::uint32_t>(carried.size()), {});
  return {builder_.reserve(params), std::move(carried)};
}

void Lowerer::start_after(const Exit& exit) {
  const Values params = start_join(exit.join, {});
  for (std::size_t index = 0; index < params.size(); ++index)
    bind(exit.carried[index], params[index]);
}

}  // namespace plasma::core

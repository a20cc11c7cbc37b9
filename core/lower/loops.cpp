// A loop is a join point whose parameters are its whole state: a cursor for each input, then the
// accumulators, then what each output has gathered so far.
#include "core/lower/lowerer.h"

namespace plasma::core {
namespace {

// The functions of `Builtin` behind a reduction.
struct Reducer {
  const char* start;
  const char* step;
  const char* finish;  // Null if the state is the result.
};

// In the order of `precore::Reduction`.
constexpr std::array<Reducer, precore::reduction_names.size() - 1> reducers{{
    {"list_nil", "gather", "reverse"},
    {"list_nil", "gather", "array_from_reversed"},
    {"list_nil", "gather_all", "reverse"},
    {"int_zero float_zero", "int_add float_add"},
    {"int_one float_one", "int_mul float_mul"},
    {"None", "keep_least"},
    {"None", "keep_greatest"},
}};

// Null for `value of`, which gathers nothing.
const Reducer* reducer_of(const precore::Output& output) {
  const auto index = static_cast<std::size_t>(output.reduction);
  return index < reducers.size() ? &reducers[index] : nullptr;
}

}  // namespace

void Lowerer::loop(const precore::Loop& loop, Span span) {
  const auto inputs = source_[loop.inputs];
  const auto on_cursor = [&](const char* names, Operand cursor) {
    return builtin(names, {cursor}, cursor.span, CallSyntax::loop_input);
  };

  // The state before the first round.
  Values state;
  Values stops(inputs.size());  // The first Int past each range.
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Operand source = value(inputs[index].source);
    if (inputs[index].last) {
      state.push_back(source);
      stops[index] = let(call_one_of(declarer_.builtins("range_stop"), CallSyntax::loop_input),
                         {source, value(inputs[index].last)}, source.span);
    } else {
      state.push_back(on_cursor("list_cursor array_cursor", source));
    }
  }
  // The variables that hold the rest of the state as a round starts, and as it ends.
  SmallVector<precore::VarId> entering;
  SmallVector<precore::VarId> leaving;
  for (const precore::Accumulator& accumulator : source_[loop.accumulators]) {
    state.push_back(value(accumulator.initial));
    entering.push_back(accumulator.current);
    leaving.push_back(accumulator.next);
  }
  for (const precore::Output& output : source_[loop.outputs]) {
    if (reducer_of(output) == nullptr || !output.var) continue;
    state.push_back(builtin(reducer_of(output)->start, {}, output.span, CallSyntax::loop_output));
    entering.push_back(output.var);
    leaving.push_back(output.var);
  }

  // A round leaves if any input is used up, and otherwise takes an item from each.
  const BlockId header =
      builder_.reserve(temporaries(static_cast<std::uint32_t>(state.size()), span));
  const BlockId done = builder_.reserve();
  go(header, state, span);
  Values round = start_join(header, span);
  for (std::size_t index = 0; index < round.size(); ++index) round[index].span = state[index].span;
  const auto enter = [&] {
    for (std::size_t index = 0; index < entering.size(); ++index) {
      const VarId param = round[inputs.size() + index].var;
      body()[param] = {.name = source_[entering[index]].name,
                       .span = source_[entering[index]].span};
      meanings_[entering[index]] = {function_, param};
    }
  };
  enter();
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const BlockId more =
        branch(inputs[index].last ? builtin("int_eq", {round[index], stops[index]}, span)
                                  : on_cursor("list_is_done array_is_done", round[index]));
    go(done, {}, span);
    builder_.start(more);
  }
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    destructure(inputs[index].item, inputs[index].last
                                        ? round[index]
                                        : on_cursor("list_item array_item", round[index]));
  }

  // The body goes to the latch, which steps the cursors and starts the next round.
  const Exit latch = exit_with(leaving);
  const precore::Loop* outer = std::exchange(loop_, &loop);
  block(loop.body, latch);
  loop_ = outer;
  start_after(latch);
  Values next;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    next.push_back(inputs[index].last
                       ? builtin("int_add", {round[index], let(IntLiteral{1}, {}, span)}, span)
                       : on_cursor("list_rest array_rest", round[index]));
  }
  for (const precore::VarId var : leaving) next.push_back(read(var, source_[var].span));
  go(header, next, span);

  // The outputs come from the state of the round that did not run.
  builder_.start(done);
  enter();
  for (const precore::Output& output : source_[loop.outputs]) {
    const Reducer* reducer = reducer_of(output);
    if (reducer == nullptr) {
      bind(output.var, value(output.value));
    } else if (reducer->finish != nullptr && output.var) {
      bind(output.var, builtin(reducer->finish, {read(output.var, output.span)}, output.span,
                               CallSyntax::loop_output));
    }
  }
}

// Within the loop, an output's variable holds what it has gathered.
void Lowerer::yield(const precore::Output& output) {
  const Reducer* reducer = reducer_of(output);
  if (reducer == nullptr || !output.var) return;
  const Operand before = read(output.var, output.span);
  const auto step = [&] {
    return builtin(reducer->step, {before, value(output.value)}, output.span,
                   CallSyntax::loop_output);
  };
  if (!output.condition) {
    bind(output.var, step());
    return;
  }
  const Exit exit = exit_with({output.var});
  const BlockId skipped = branch(value(output.condition));
  go(exit.join, {step()}, output.span);
  builder_.start(skipped);
  go(exit.join, {before}, output.span);
  start_after(exit);
}

}  // namespace plasma::core

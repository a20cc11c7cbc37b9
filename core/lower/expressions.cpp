#include <algorithm>

#include "core/lower/lowerer.h"
#include "core/lower/operators.h"

namespace plasma::core {
namespace {

using ast::TokenKind;

const char* functions_of(TokenKind token, bool is_unary) {
  return std::ranges::find_if(operator_meanings,
                              [&](const OperatorMeaning& meaning) {
                                return meaning.token == token && meaning.is_unary == is_unary;
                              })
      ->functions;
}

bool is_literal(const precore::Expr& expr) {
  return is<precore::IntLiteral>(expr.form) || is<precore::FloatLiteral>(expr.form) ||
         is<precore::StringLiteral>(expr.form);
}

}  // namespace

Lowerer::Operand Lowerer::value(precore::ExprId id) {
  const precore::Expr& expr = source_[id];
  const Span span = expr.span;
  return match(
      expr.form, [&](precore::Invalid) { return let(Invalid{}, {}, span); },
      [&](precore::IntLiteral literal) { return let(IntLiteral{literal.value}, {}, span); },
      [&](precore::FloatLiteral literal) { return let(FloatLiteral{literal.value}, {}, span); },
      [&](precore::StringLiteral literal) { return let(StringLiteral{literal.value}, {}, span); },
      [&](precore::Local local) {
        const precore::FuncId nested = source_[local.var].function;
        if (!nested) return read(local.var, span);
        return mention(declarer_.function(nested), captures(source_[nested].captures, span), span);
      },
      [&](precore::Global global) { return mention(declarer_.function(global.symbol), {}, span); },
      [&](precore::Lambda lambda) {
        define(lambda.function, span);
        return mention(declarer_.function(lambda.function),
                       captures(source_[lambda.function].captures, span), span);
      },
      [&](precore::Constructors named) {
        const SmallVector<FuncId> candidates = constructors(named);
        if (candidates.size() > 1)
          return let(Overloaded{body().add_all(candidates), false}, {}, span);
        return mention(candidates.empty() ? FuncId{} : candidates[0], {}, span);
      },
      [&](const precore::Call& called) { return call(called, 1, span)[0]; },
      [&](const precore::Unary& unary) {
        return builtin(functions_of(unary.op.token, true), {value(unary.operand)}, span);
      },
      [&](const precore::Chain& operations) {
        return branches(expr) ? values(id, 1)[0] : chain(operations, span);
      },
      [&](const precore::ListLiteral& literal) { return list(literal.items, literal.rest, span); },
      [&](const precore::Tuple& tuple) {
        return let(Call{declarer_.tuple(tuple.items.size())}, each_value(tuple.items), span);
      },
      [&](const precore::ArrayLiteral& array) {
        return builtin("array_from_list", {list(array.items, {}, span)}, span, CallSyntax::list);
      },
      [&](const precore::Subscript& item) { return subscript(item, span); },
      [&](const precore::Field& named) { return field(named, span); },
      [&](precore::Try attempt) { return pass_on(attempt.operand, span); },
      [&](const precore::Interpolation& text) { return interpolation(text.parts, span); },
      [&](const precore::Choice<precore::ExprArm>&) { return values(id, 1)[0]; });
}

// Only a call or a choice can give other than one value.
Lowerer::Values Lowerer::values(precore::ExprId id, std::uint32_t count) {
  const precore::Expr& expr = source_[id];
  if (is<precore::Invalid>(expr.form)) return let(count, Invalid{}, {}, expr.span);
  if (const auto* called = as<precore::Call>(expr.form)) return call(*called, count, expr.span);
  if (!branches(expr)) return {value(id)};
  const BlockId join = builder_.reserve(temporaries(count, expr.span));
  deliver(Range<precore::Expr>::of(id), {join, count}, expr.span);
  return start_join(join, expr.span);
}

Lowerer::Values Lowerer::values(Range<precore::Expr> ids, std::uint32_t count) {
  return ids.size() == 1 ? values(ids[0], count) : each_value(ids);
}

Lowerer::Values Lowerer::each_value(Range<precore::Expr> ids) {
  Values given;
  for (const precore::ExprId id : ids) given.push_back(value(id));
  return given;
}

// Whether it is an `if`, a `match`, an `and` or an `or`.
bool Lowerer::branches(const precore::Expr& expr) const {
  const auto* operations = as<precore::Chain>(expr.form);
  if (operations == nullptr) return is<precore::Choice<precore::ExprArm>>(expr.form);
  const TokenKind token = source_[operations->operators[0]].token;
  return token == TokenKind::kw_and || token == TokenKind::kw_or;
}

// Evaluates the expressions, and ends the open block by taking their values to `destination`.
void Lowerer::deliver(Range<precore::Expr> ids, Destination destination, Span span) {
  if (ids.size() != 1 || !branches(source_[ids[0]])) {
    go(destination.join, values(ids, destination.count), span);
    return;
  }
  const precore::Expr& expr = source_[ids[0]];
  if (const auto* operations = as<precore::Chain>(expr.form)) {
    short_circuit(*operations, destination);
    return;
  }
  const auto& choice = *as<precore::Choice<precore::ExprArm>>(expr.form);
  SmallVector<precore::Test> tests;
  for (const precore::ExprArm& arm : source_[choice.arms]) tests.push_back(arm.test);
  arms(choice.subject, view(tests), expr.span, [&](std::size_t index) {
    const precore::ExprArm& arm = source_[choice.arms[index]];
    deliver(arm.values, destination, arm.span);
  });
}

void Lowerer::short_circuit(const precore::Chain& chain, Destination destination) {
  const bool is_and = source_[chain.operators[0]].token == TokenKind::kw_and;
  const Span span = source_[chain.operands[0]].span.through(source_[chain.operands.back()].span);
  // The settled case comes first, so that `types` blames a last operand that is no Bool.
  for (const precore::ExprId operand : chain.operands.take(chain.operators.size())) {
    const Operand condition = value(operand);
    const BlockId settled = builder_.reserve();
    const BlockId more = builder_.reserve();
    end(is_and ? If{more, settled} : If{settled, more}, {condition}, condition.span);
    builder_.start(settled);
    go(destination.join, {builtin(is_and ? "False" : "True", {}, span)}, span);
    builder_.start(more);
  }
  deliver(Range<precore::Expr>::of(chain.operands.back()), destination, span);
}

Lowerer::Values Lowerer::call(const precore::Call& called, std::uint32_t count, Span span) {
  const CallSyntax syntax = called.has_bang ? CallSyntax::bang : CallSyntax::plain;
  const precore::Expr& callee = source_[called.callee];
  const auto* local = as<precore::Local>(callee.form);
  const auto* global = as<precore::Global>(callee.form);
  const auto direct = [&](FuncId function) -> Operation {
    if (!function || unit_[function].signature == TypeTable::unknown) return Invalid{};
    const auto name_size = static_cast<std::uint16_t>(
        std::min<std::uint32_t>(callee.span.end - span.begin, UINT16_MAX));
    return Call{.callee = function, .syntax = syntax, .name_size = name_size};
  };

  Operation operation = Apply{syntax};
  Values inputs;
  if (const auto* named = as<precore::Constructors>(callee.form)) {
    operation = call_one_of(view(constructors(*named)), syntax);
  } else if (local != nullptr && source_[local->var].function) {
    const precore::FuncId nested = source_[local->var].function;
    operation = direct(declarer_.function(nested));
    inputs = captures(source_[nested].captures, callee.span);
  } else if (global != nullptr &&
             declarer_.symbol(global->symbol).kind == precore::SymbolKind::function) {
    operation = direct(declarer_.function(global->symbol));
  } else {
    inputs.push_back(value(called.callee));
  }
  for (const precore::ExprId argument : called.arguments) inputs.push_back(value(argument));
  if (global == nullptr || global->symbol != source_.die)
    return let(count, operation, inputs, span);

  let(0, operation, inputs, span);
  return stop(count, span);
}

// The value of a function's or constructor's name, where it is not called.
Lowerer::Operand Lowerer::mention(FuncId id, const Values& captured, Span span) {
  if (!id || unit_[id].signature == TypeTable::unknown) return let(Invalid{}, {}, span);
  const Function& function = unit_[id];
  const bool is_value =
      function.is_constant || (is<Constructor>(function.definition) &&
                               unit_.types.function(function.signature).params.empty());
  return let(is_value ? Operation{Call{id}} : Operation{Closure{id}}, captured, span);
}

Lowerer::Operand Lowerer::chain(const precore::Chain& chain, Span span) {
  Operand left = value(chain.operands[0]);
  for (std::uint32_t index = 0; index < chain.operators.size(); ++index) {
    const Operand right = value(chain.operands[index + 1]);
    const bool is_last = index + 1 == chain.operators.size();
    left = builtin(functions_of(source_[chain.operators[index]].token, false), {left, right},
                   is_last ? span : left.span.through(right.span));
  }
  return left;
}

Lowerer::Operand Lowerer::list(Range<precore::Expr> items, precore::ExprId rest, Span span) {
  // The list is built from its end. Literals wait until then, so few variables are live at once.
  Values early;
  for (const precore::ExprId item : items)
    early.push_back(is_literal(source_[item]) ? Operand{} : value(item));
  Operand tail = rest ? value(rest) : builtin("list_nil", {}, span, CallSyntax::list);
  for (std::uint32_t index = items.size(); index-- > 0;) {
    const Operand head = early[index].var ? early[index] : value(items[index]);
    tail = builtin("list_cons", {head, tail}, span, CallSyntax::list);
    if (index > 0) tail.span = head.span;
  }
  return tail;
}

Lowerer::Operand Lowerer::subscript(const precore::Subscript& item, Span span) {
  const Operand array = value(item.array);
  // An index that is written with a minus sign counts from the end.
  const auto index = [&](precore::ExprId id) {
    const Operand written = value(id);
    const auto* literal = as<precore::IntLiteral>(source_[id].form);
    const auto* unary = as<precore::Unary>(source_[id].form);
    const bool is_from_end = (literal != nullptr && literal->value < 0) ||
                             (unary != nullptr && unary->op.token == TokenKind::minus);
    return is_from_end ? builtin("array_index_from_end", {array, written}, written.span,
                                 CallSyntax::subscript)
                       : written;
  };
  if (!item.last)
    return builtin("array_get", {array, index(item.first)}, span, CallSyntax::subscript);
  return builtin("array_slice", {array, index(item.first), index(item.last)}, span,
                 CallSyntax::subscript);
}

Lowerer::Operand Lowerer::field(const precore::Field& field, Span span) {
  Values inputs{value(field.record)};
  if (field.value) inputs.push_back(value(field.value));
  SmallVector<FuncId> candidates;
  for (const precore::SymbolId id : source_[field.candidates]) {
    if (const FuncId accessor = declarer_.accessor(id, inputs.size() == 2))
      candidates.push_back(accessor);
  }
  const Operation operation =
      call_one_of(view(candidates), field.value ? CallSyntax::update : CallSyntax::field);
  const VarId result = let(operation, inputs, field.name).var;
  body()[result].span = span;
  return {result, span};
}

// `value?` is a match that goes on with what a `Some` or an `Ok` holds, and returns anything else.
Lowerer::Operand Lowerer::pass_on(precore::ExprId operand, Span span) {
  const Operand tried =
      builtin("try_maybe try_result", {value(operand)}, span, CallSyntax::pass_on);
  const Range<Variable> held = temporaries(1, span);
  const auto inner = Range<Pattern>::of(body().add(Pattern{AnyPattern{held[0]}, span}));
  const std::array cases{
      Arm{body().add(constructor_pattern(declarer_.builtins("Some Result.Ok"), inner, span)),
          builder_.reserve(), held},
      Arm{body().add(Pattern{AnyPattern{}, span}), builder_.reserve()}};
  end(Match{body().add_all(cases)}, {tried}, span);
  builder_.start(cases[1].target);
  go({}, {builtin("pass_on_none pass_on_error", {tried}, span, CallSyntax::pass_on)}, span);
  builder_.start(cases[0].target);
  return {held[0], span};
}

Lowerer::Operand Lowerer::interpolation(Range<precore::Expr> parts, Span span) {
  Operand text;
  for (std::uint32_t index = 0; index < parts.size(); ++index) {
    const bool is_hole = index % 2 == 1;
    const auto* literal = as<precore::StringLiteral>(source_[parts[index]].form);
    if (!is_hole && literal != nullptr && literal->value.empty()) continue;
    Operand part = value(parts[index]);
    if (is_hole)
      part = builtin("string_itself int_to_string codepoint_to_string show", {part}, part.span);
    text = text.var ? builtin("string_concat", {text, part}, span) : part;
  }
  return text.var ? Operand{text.var, span} : let(StringLiteral{}, {}, span);
}

SmallVector<FuncId> Lowerer::constructors(precore::Constructors constructors) {
  SmallVector<FuncId> candidates;
  for (const precore::SymbolId id : source_[constructors.candidates]) {
    if (const FuncId constructor = declarer_.function(id)) candidates.push_back(constructor);
  }
  return candidates;
}

}  // namespace plasma::core

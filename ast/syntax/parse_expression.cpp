#include <algorithm>
#include <charconv>
#include <functional>

#include "ast/syntax/parser.h"

namespace plasma::ast {
namespace {

// A call or a branch may give several values.
bool is_surely_single(const Tree& tree, const Expr& value) {
  if (const auto* group = as<Parenthesised>(value.form)) {
    return is_surely_single(tree, tree[group->inner]);
  }
  return !is<Call>(value.form) && !is<IfExpr>(value.form) && !is<MatchExpr>(value.form);
}

// One test spares most operands the several of `add_suffix`.
constexpr bool may_start_suffix(TokenKind kind) {
  using enum TokenKind;
  return kind == bang || kind == open_paren || kind == open_bracket || kind == dot ||
         kind == question || kind == identifier;
}

// Reads the whole of a number token, or gives nothing if it is out of range.
template <class Number, class... Base>
std::optional<Number> read_number(std::string_view text, Base... base) {
  Number value{};
  const auto read = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  if (read.ptr == text.data() + text.size())
    return read.ec == std::errc() ? std::optional(value) : std::nullopt;
  std::string digits(text);
  return std::erase(digits, '_') > 0 ? read_number<Number>(digits, base...) : std::nullopt;
}

}  // namespace

// Expr,+
// Only a value that stands alone can be several, so no later one takes the commas after it.
Range<Expr> Parser::values() {
  const Expr first = expression(Values::several);
  if (!at(comma)) return Range<Expr>::of(tree_.add(first));
  List<Expr> items{first};
  while (!is_closer(peek(1).kind) && accept(comma)) {
    // A value on one line and a tuple pattern on the next look like a constructor pattern.
    const bool at_case = at_next_arm() && std::none_of(here() + 1, after_pattern(here()),
                                                       std::mem_fn(&Token::starts_line));
    if (at_case || (is_in_arm_ && at(close_brace))) {
      report(previous().span, unexpected_token, "the next case", "`,`")
          .hint("cases need no commas between them")
          .fix(previous().span, "");
      break;
    }
    items.push_back(expression());
  }
  return tree_.add_all(items);
}

// Expr = Operand (Operator Operand)*
Expr Parser::expression(Values context) {
  return at(kw_if) ? if_expression(context) : operation(1);
}

// An operand, and the operators after it that bind at least so tightly.
Expr Parser::operation(int lowest_precedence) {
  const Place start = here();
  Expr value = operand();
  while (next_precedence() >= lowest_precedence) make_chain(value, start);
  return value;
}

int Parser::next_precedence() const {
  return at(minus) && at_next_arm() ? 0 : info(peek().kind).precedence;
}

// Extends `first` by all the operators that have the precedence of the next one.
void Parser::make_chain(Expr& first, Place start) {
  const auto nesting = nest();
  const int precedence = next_precedence();
  List<Expr> operands;
  List<Operator> operators;
  operands.push_back(first);
  while (next_precedence() == precedence) {
    const Token& token = advance();
    operators.emplace_back() = {token.kind, token.span};
    operands.push_back(operation(precedence + 1));
  }
  first.form = Chain{tree_.add_all(operands), tree_.add_all(operators)};
  first.span = since(start);
}

// Operand = ('-' | 'not') Operand | IfExpr | MatchExpr | Lambda | Primary Suffix*
Expr Parser::operand() {
  const auto nesting = nest();
  const Place start = here();
  switch (peek().kind) {
    case bang:
      report_unexpected("an expression").hint("negation is written `not`").fix(start->span, "not ");
      advance();
      return {Unary{{kw_not, start->span}, tree_.add(operand())}, since(start)};
    case minus:
    case kw_not:
      advance();
      if (start->kind == minus && at(integer))
        return {IntLiteral{integer_value(true)}, since(start)};
      if (start->kind == minus && at(floating)) return {FloatLiteral{-float_value()}, since(start)};
      return {Unary{{start->kind, start->span}, tree_.add(operand())}, since(start)};
    case kw_if:
      return if_expression(Values::one);
    case kw_match:
      return {match_expression(), since(start)};
    case backslash:
      return {lambda(), since(start)};
    default:
      return suffixed(false);
  }
}

// Primary Suffix*
Expr Parser::suffixed(bool is_statement) {
  const Place start = here();
  const std::uint32_t outer_deepest = std::exchange(deepest_, depth_);
  Expr value{primary_form(), since(start)};
  while (may_start_suffix(peek().kind)) {
    const std::uint32_t before = height();
    if (!add_suffix(value, is_statement)) break;
    value.span = since(start);
    limit_depth(before + 1);  // A suffix puts all that is before it one level down.
  }
  deepest_ = std::max(deepest_, outer_deepest);
  return value;
}

// Suffix = '!'? '(' Expr,* ')' | '[' Expr ('..' Expr)? ']' | '.' Name | '?'
//        | 'with' '(' FieldValue,+ ')'
// A statement ends at its call unless the next `(` touches it.
bool Parser::add_suffix(Expr& value, bool is_statement) {
  if (at(bang) || (at(open_paren) && (is_adjacent() || is_spaced_call(value, is_statement)))) {
    const bool has_bang = accept(bang);
    value.form = Call{tree_.add(value), has_bang, parenthesised([&] { return expression(); })};
  } else if (at(open_bracket) && is_adjacent()) {
    const Place open = &advance();
    value.form = Subscript{tree_.add(value), stored_expression(),
                           accept(dot_dot) ? stored_expression() : ExprId()};
    close(open, close_bracket);
  } else if (accept(dot)) {
    value.form = FieldAccess{tree_.add(value), name("a field's name")};
  } else if (at(question) && is_adjacent()) {
    advance();
    value.form = Try{tree_.add(value)};
  } else if (at(identifier) && peek(1).kind == open_paren && peek(3).kind == equals &&
             accept(word_with)) {
    const Update update{tree_.add(value), parenthesised([&] { return field_value(); })};
    limit_depth(height() + update.changes.size());  // Each change holds those before it.
    value.form = update;
  } else {
    return false;
  }
  return true;
}

// Whether a `(` after white space calls `callee`, rather than starting a statement or an arm.
bool Parser::is_spaced_call(const Expr& callee, bool is_statement) const {
  if (is_statement && (is<Call>(callee.form) || is<Try>(callee.form))) return false;
  // The commas of `f (a), b = …` may be those of a `with`, but not where `(a)` starts a line.
  Place next = after_pattern(here());
  while (next && next->kind == comma && peek().starts_line) next = after_pattern(next + 1);
  return (!next || next->kind != equals) && peek(1).kind != kw_var && !at_next_arm();
}

bool Parser::at_next_arm() const {
  const Place next = is_in_arm_ ? after_pattern(here()) : nullptr;
  return next && (next->kind == arrow || next->kind == kw_if || is_fat_arrow(next));
}

// Primary = Path | Integer | Float | String | Interpolation | '(' Expr,+ ')'
//         | '[' Expr,* ('|' Expr)? ']' | '[:' Expr,* ':]'
decltype(Expr::form) Parser::primary_form() {
  const auto inner = [&] { return expression(); };
  switch (peek().kind) {
    case identifier:
      return Reference{path()};
    case integer:
      return IntLiteral{integer_value(false)};
    case floating:
      return FloatLiteral{float_value()};
    case string:
      return StringLiteral{advance().value};
    case string_start:
      return interpolation();
    case open_paren:
      return group();
    case open_bracket:
      return list_of<ListLiteral>(inner);
    case open_array:
      return ArrayLiteral{tree_.add_all(bracketed(open_array, close_array, inner))};
    default:
      break;
  }
  const TokenKind found = peek().kind;
  const bool is_anonymous_function = found == kw_func && peek(1).kind == open_paren;
  Diagnostic& fault = expected("an expression");
  if (found == apostrophe) fault.hint("strings and characters are both written in double quotes");
  if (is_anonymous_function) fault.hint("a function without a name is written `\\x -> x + 1`");
  return Error{};
}

decltype(Expr::form) Parser::group() {
  const Place start = here();
  const auto items = bracketed(open_paren, close_paren, [&] { return compared_expression(); });
  if (items.size() == 1) return Parenthesised{tree_.add(items.front())};
  if (!is_tuple_size(since(start), items.size())) return Error{};
  return Tuple{tree_.add_all(items)};
}

bool Parser::is_tuple_size(Span span, std::size_t size) {
  const bool is_valid = size >= 2 && size <= 8;
  if (!is_valid) report(span, wrong_tuple_size, size);
  return is_valid;
}

// Interpolation = StringStart Expr (StringMiddle Expr)* StringEnd
Interpolation Parser::interpolation() {
  List<Expr> parts;
  while (true) {
    const Token& text = advance();
    parts.push_back({StringLiteral{text.value}, text.span});
    if (text.kind == string_end || failed()) return {tree_.add_all(parts)};
    if (at(open_brace)) expected("an expression").hint("write `\\{` for a plain brace");
    parts.push_back(expression());
    if (at(colon))
      expected("`}`").hint("a hole takes no format: call a function that gives the text");
    if (!at(string_middle) && !at(string_end)) expected("`}`");
  }
}

// Lambda = '\' LambdaParameter,* '->' (Expr | Block)
Lambda Parser::lambda() {
  advance();
  if (at(open_paren) && peek(1).kind == close_paren)
    expected("a name or `->`").hint("a lambda with no parameters is written `\\ -> value`");
  List<Pattern> params;
  if (!at(arrow)) {
    do {
      params.push_back(lambda_parameter());
    } while (accept(comma));
  }
  if (!accept(arrow)) expected("`,` or `->`");
  Lambda node{tree_.add_all(params)};
  if (at(open_brace)) {
    const Setting returning(returned_, Returned::perhaps);
    node.body = block();
  } else {
    node.value = stored_expression();
  }
  return node;
}

// LambdaParameter = Name | Pattern
Pattern Parser::lambda_parameter() {
  if (!at(identifier) || peek(1).kind == open_paren || peek(1).kind == dot) return pattern();
  const Identifier declared = name();
  if (at(colon)) expected("`,` or `->`").hint("a lambda's types are inferred, so leave them out");
  return {Binding{declared}, declared.span};
}

// IfExpr = ('if' Expr 'then' Expr,+ 'else')+ Expr,+
// The `else` takes the commas after it only where the other branches may have several values.
Expr Parser::if_expression(Values context) {
  const auto nesting = nest();
  const Place start = here();
  List<ExprArm> branches;
  bool takes_commas = context == Values::several;
  while (at(kw_if)) {
    const Place branch = &advance();
    const ExprId test = condition();
    if (!accept(kw_then)) {
      expected("`then`").hint("an `if` that gives a value is written `if test then a else b`");
    }
    const Range<Expr> results = values();
    branches.push_back({{}, test, results, since(branch)});
    if (results.size() > 1) {
      takes_commas = true;
    } else if (is_surely_single(tree_, tree_[results[0]])) {
      takes_commas = false;
    }
    if (!accept(kw_else)) {
      expected("`else`").label(branch->span, "this `if` gives a value, so it needs one either way");
    }
  }
  const Place last = here();
  branches.push_back(
      {{}, {}, takes_commas ? values() : Range<Expr>::of(stored_expression()), since(last)});
  return {IfExpr{tree_.add_all(branches)}, since(start)};
}

// MatchExpr = 'match' Expr '{' (Pattern ('if' Expr)? '->' Expr,+)+ '}'
MatchExpr Parser::match_expression() {
  advance();
  const auto body = [&] {
    const Setting in_arm(is_in_arm_, true);
    if (at(open_brace)) {
      expected("an expression").hint("a `match` that gives a value has no blocks in its cases");
    }
    return values();
  };
  const auto broken = [&](Span span) { return Range<Expr>::of(tree_.add(Expr{Error{}, span})); };
  return {subject(), arms<ExprArm>(body, broken)};
}

// FieldValue = Name '=' Expr
FieldValue Parser::field_value() {
  const Place start = here();
  const Identifier field = name("a field's name");
  expect(equals);
  return {field, stored_expression(), since(start)};
}

// A hexadecimal number gives all 64 bits, so it may be negative.
std::int64_t Parser::integer_value(bool is_negative) {
  const Span span = advance().span;
  const std::string_view text = source_[span];
  const bool is_hex = text.starts_with("0x");
  const auto size = read_number<std::uint64_t>(text.substr(is_hex ? 2 : 0), is_hex ? 16 : 10);
  if (!size || (!is_hex && *size > std::uint64_t{INT64_MAX} + (is_negative ? 1 : 0))) {
    report(span, number_out_of_range, "an Int").hint("the largest Int is 9223372036854775807");
    fail();
    return 0;
  }
  return static_cast<std::int64_t>(is_negative ? -*size : *size);
}

double Parser::float_value() {
  const Span span = advance().span;
  const auto value = read_number<double>(source_[span]);
  if (!value) report(span, number_out_of_range, "a Float");
  return value.value_or(0);
}

}  // namespace plasma::ast

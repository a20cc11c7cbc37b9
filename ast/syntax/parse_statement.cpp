#include "ast/syntax/parser.h"

namespace plasma::ast {

// Block = '{' Statement* ('return' Expr,*)? '}'
Block Parser::block(bool is_loop_body) {
  const auto nesting = nest();
  const Setting in_arm(is_in_arm_, false);
  const Place open = here();
  if (!expect(open_brace)) return {};
  List<Stmt> statements;
  bool has_reported_excess = false;
  while (!closes_block(open)) {
    const Place start = here();
    const bool has_returned = !statements.empty() && is<Return>(statements.back().form);
    if (has_returned && !start->starts_line) {
      // The returned expression was meant to go on.
      expected("`}`");
      recover(start, Resume::statement);
      statements.back() = {Error{}, statements.back().span.through(since(start))};
      continue;
    }
    const Stmt next = statement(is_loop_body);
    if (!has_returned) {
      statements.push_back(next);
      continue;
    }
    lose_names(start);
    if (!is<Error>(next.form) && !std::exchange(has_reported_excess, true)) {
      report(next.span, statement_after_return)
          .label(statements.back().span, "the block ends here");
    }
  }
  // Its end was guessed, so later passes must not trust its control flow.
  if (!partner(open)) statements.push_back({Error{}, previous().span.after()});
  return {tree_.add_all(statements), since(open)};
}

Stmt Parser::statement(bool is_in_loop) {
  const Place start = here();
  auto form = statement_form(is_in_loop);
  if (failed()) {
    recover(start, Resume::statement);
    form = Error{};
  }
  return {form, since(start)};
}

// Statement = 'var' Name | Assignment | Call | If | Match | For | Accumulator | Output | Function
//           | Import
decltype(Stmt::form) Parser::statement_form(bool is_in_loop) {
  switch (peek().kind) {
    case kw_var:
      return variable_statement();
    case kw_if:
      return if_statement();
    case kw_match:
      return match_statement();
    case kw_return:
      return return_statement();
    case kw_export:
    case kw_entrypoint:
      while (at(kw_export) || at(kw_entrypoint)) refuse(&advance());
      if (!at(kw_func)) fail();
      [[fallthrough]];
    case kw_func:
      return function({});
    case kw_import:
      return import();
    case identifier:
      return word_statement(is_in_loop);
    default:
      return assignment_or_call();
  }
}

// No assignment or call starts with two names, or with `for [`, so these words are not reserved.
decltype(Stmt::form) Parser::word_statement(bool is_in_loop) {
  const Place start = here();
  const TokenKind second = peek(1).kind;
  if (second == open_bracket && at(word_for)) return loop();
  const bool has_second_word =
      (second == identifier || second == kw_var || second == kw_not) && !peek(1).starts_line;
  const bool heads_block = second == open_paren && after(start + 1)->kind == open_brace;
  if (!has_second_word && !heads_block) return assignment_or_call();

  if (has_second_word && (at(word_accumulator) || at(word_output))) {
    if (!is_in_loop) {
      report(start->span, outside_loop, start->value.text());
      fail();
    }
    if (at(word_output)) return output();
    return accumulator();
  }
  if (at("let") || at(word_const)) {
    report_unexpected("a statement")
        .hint("a variable is introduced with `var`")
        .fix(start->span, "var");
  } else if (at(word_for) || at("while")) {
    report_unexpected("a statement").hint("a loop is written `for [var item <- items] { … }`");
  } else if (at("elif") || at("elsif") || at("elseif")) {
    report_unexpected("a statement").hint("write `else if`").fix(start->span, "else if");
  } else {
    return assignment_or_call();
  }
  fail();
  return Error{};
}

decltype(Stmt::form) Parser::variable_statement() {
  const TokenKind third = peek(2).kind;
  if (third == equals || third == comma || third == kw_as) return assignment();
  advance();
  if (at(open_paren)) expected("a name").hint("mark each new variable: `(var a, var b) = …`");
  const Declare node{name()};
  if (at(colon)) expected("`=`").hint("a variable's type is inferred, so leave it out");
  if (!peek().starts_line && (at(integer) || at(string) || at(equals_equals))) expected("`=`");
  return node;
}

// Call = Primary Suffix*, where the last suffix is a call, or a call and then '?'
decltype(Stmt::form) Parser::assignment_or_call() {
  const Place start = here();
  const Place next = after_pattern(start);
  if (next && (next->kind == equals || next->kind == comma || at(underscore))) return assignment();
  if (!next && !at(string_start) && !at(floating) && !at(open_array)) {
    report_unexpected("a statement or `}`");
    fail();
  }
  Expr value = suffixed(true);
  const auto* tried = as<Try>(value.form);
  const bool is_operand = info(peek().kind).precedence > 0 && !peek().starts_line;
  if (is<Call>((tried ? tree_[tried->operand] : value).form) && !is_operand) {
    return CallStmt{tree_.add(value)};
  }
  if (at(equals) || (is_operand && peek(1).kind == equals)) {
    report_unexpected("a call").hint("a value never changes, so give the new one a new name");
  } else if (here() == start + 1 && (is_word(*start, "break") || is_word(*start, "continue"))) {
    report(start->span, foreign_spelling, start->value.text())
        .hint("skip the rest of a round with `if`, or use a recursive function");
  } else if (!at(invalid)) {
    while (next_precedence() > 0) make_chain(value, start);
    report(value.span, unused_value)
        .hint(is_spaced_subscript(start) ? subscript_hint
                                         : "to give it as the result, put `return` before it");
  }
  fail();
  return Error{};
}

// Return = 'return' Expr,*
// Where it may give nothing, what starts a later line is not its value but a misplaced statement.
Return Parser::return_statement() {
  const Token& keyword = advance();
  // Where the `}` is missing, the next declaration is not a value.
  if (at(close_brace) || at(end) || (at_declaration() && !at(identifier))) return {};
  const bool may_go_on = returned_ == Returned::values ||
                         (returned_ == Returned::perhaps && peek().indent > keyword.indent);
  return peek().starts_line && !may_go_on ? Return{} : Return{values()};
}

// Assignment = Pattern,+ '=' Expr,+
Assign Parser::assignment() {
  List<Pattern> targets;
  do {
    targets.push_back(pattern());
  } while (accept(comma));
  if (!accept(equals)) {
    Diagnostic& fault = expected("`=`");
    if (targets.size() > 1) fault.hint("declare variables one at a time: `var a` and then `var b`");
  }
  return {tree_.add_all(targets), values()};
}

// If = 'if' Expr Block ('else' 'if' Expr Block)* ('else' Block)?
IfStmt Parser::if_statement() {
  List<Arm> branches;
  do {
    const Place start = here();
    const bool is_last = !accept(kw_if);
    ExprId test;
    if (!is_last) {
      test = condition();
      if (at(kw_then)) {
        expected("`{`").hint(
            "an `if` that is a statement has blocks; only one that gives a value has `then`");
      }
      test = before_body(start + 1, test);
    }
    branches.push_back({{}, test, block(), since(start)});
    if (is_last) break;
  } while (accept(kw_else));
  return {tree_.add_all(branches)};
}

// Match = 'match' Expr '{' (Pattern ('if' Expr)? '->' Block)+ '}'
MatchStmt Parser::match_statement() {
  advance();
  const auto body = [&] {
    if (!at(open_brace)) {
      expected("`{`").hint(
          "each case of a `match` statement has a block; to give a value, write `return match …`");
    }
    return block();
  };
  const auto broken = [&](Span span) {
    return Block{Range<Stmt>::of(tree_.add(Stmt{Error{}, span})), span};
  };
  return {subject(), arms<Arm>(body, broken)};
}

// For = 'for' '[' LoopInput,+ ']' Block
For Parser::loop() {
  advance();
  const auto inputs = bracketed(open_bracket, close_bracket, [&] { return loop_input(); });
  if (inputs.empty()) {
    report(previous().span, unexpected_token, "`var item <- items`", "`]`");
    fail();
  }
  return {tree_.add_all(inputs), block(true)};
}

// LoopInput = Pattern '<-' Expr ('..' Expr)?
// There is no `<-` token, since `a<-1` compares.
LoopInput Parser::loop_input() {
  const Place start = here();
  LoopInput node{tree_.add(pattern())};
  if (!at(less) || peek(1).kind != minus || peek(1).span.begin != peek().span.end) expected("`<-`");
  advance();
  advance();
  node.source = stored_expression();
  if (accept(dot_dot)) node.last = stored_expression();
  node.span = since(start);
  return node;
}

// Accumulator = 'accumulator' Name Name 'initial' Expr
Accumulator Parser::accumulator() {
  advance();
  Accumulator node{name(), name()};
  expect(word_initial);
  node.initial = stored_expression();
  return node;
}

// Output = 'output' Name '=' Name 'of' Expr ('where' Expr)?
Output Parser::output() {
  advance();
  Output node{name()};
  expect(equals);
  node.reduction = name("a reduction, such as `list` or `sum`");
  expect(word_of);
  node.value = stored_expression();
  if (peek(1).kind != equals && accept(word_where)) node.condition = condition();
  return node;
}

ExprId Parser::condition() { return tree_.add(compared_expression()); }

// An expression in a place where `=` can only be a slip for `==`.
Expr Parser::compared_expression() {
  const Place start = here();
  const Expr value = expression();
  if (!at(equals) || is_fat_arrow(here())) return value;
  report(peek().span, assignment_in_condition).fix(peek().span, "==");
  advance();
  expression();
  return {Error{}, since(start)};
}

ExprId Parser::subject() {
  const Place start = here();
  const ExprId value = stored_expression();
  if (at(comma)) expected("`{`").hint("to match on several values, make a tuple: `match (a, b)`");
  return before_body(start, value);
}

// Gets over a failure in `value`, which began at `start`, if there is a body to go on with.
ExprId Parser::before_body(Place start, ExprId value) {
  if (!failed()) return value;
  recover(start, Resume::body);
  return tree_.add(Expr{Error{}, since(start)});
}

// ('if' Expr)? '->'
ExprId Parser::guard() {
  const Setting in_arm(is_in_arm_, false);
  const ExprId test = accept(kw_if) ? condition() : ExprId();
  if (is_fat_arrow(here())) {
    const Span span = peek().span.through(peek(1).span);
    report(span, foreign_spelling, "=>").hint("write `->`").fix(span, "->");
    advance();
    advance();
  } else {
    expect(arrow);
  }
  return test;
}

}  // namespace plasma::ast

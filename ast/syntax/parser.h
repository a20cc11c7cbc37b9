// A recursive-descent parser. The rule that each function reads stands above its definition.
//
// Rules give nodes by value, and whoever holds them adds them to the tree, so that the items of a
// list lie side by side.
#pragma once

#include <algorithm>

#include "ast/syntax/cursor.h"
#include "ast/syntax/messages.h"
#include "ast/syntax/parse.h"

namespace plasma::ast {

class Parser : Cursor {
 public:
  Parser(const Source& source, std::span<const Token> tokens, Outcome<Tree>& out)
      : Cursor(source, tokens, out.diagnostics, out.value.lost_names),
        source_(source),
        tree_(out.value) {}

  Module module();

 private:
  template <class T>
  using List = SmallVector<T, 4>;

  // Gives a member a value until the end of a scope.
  template <class T>
  class Setting {
   public:
    Setting(T& member, T value) : member_(member), saved_(std::exchange(member, value)) {}
    Setting(const Setting&) = delete;
    ~Setting() { member_ = saved_; }

   private:
    T& member_;
    T saved_;
  };

  // Whether a comma after an `if` expression may belong to its `else`.
  enum class Values : std::uint8_t { one, several };

  // Whether a `return` in the function being read gives values. A lambda does not say.
  enum class Returned : std::uint8_t { nothing, perhaps, values };

  struct Modifiers {
    Place exported = nullptr;
    Place opaque = nullptr;
    Place entrypoint = nullptr;

    Visibility visibility() const;
  };

  // parse_declaration.cpp
  Path module_line();
  Item item();
  decltype(Item::form) declaration(Modifiers modifiers);
  Modifiers modifiers();
  void refuse(Place modifier);
  Id<Import> import();
  Id<Function> function(Modifiers modifiers);
  void signature(Function& function);
  Parameter parameter();
  Range<Effect> effects();
  Effect effect(TokenKind access);
  Range<TypeExpr> results(bool ends_header);
  template <class T, class Rule>
  void one_or_group(List<T>& items, std::string_view ungrouped, Rule rule);
  std::optional<Identifier> foreign();
  DataType data_type(Visibility visibility);
  Alias alias(Visibility visibility);
  Range<Identifier> type_parameters();
  Constructor constructor();
  Constant constant(Visibility visibility);
  Resource resource(Visibility visibility);
  Pragma pragma();
  TypeExpr type();
  Identifier name(std::string_view what = "a name");
  Path path(std::string_view what = "a name");

  // parse_statement.cpp
  Block block(bool is_loop_body = false);
  Stmt statement(bool is_in_loop);
  decltype(Stmt::form) statement_form(bool is_in_loop);
  decltype(Stmt::form) word_statement(bool is_in_loop);
  decltype(Stmt::form) variable_statement();
  decltype(Stmt::form) assignment_or_call();
  Return return_statement();
  Assign assignment();
  IfStmt if_statement();
  MatchStmt match_statement();
  For loop();
  LoopInput loop_input();
  Accumulator accumulator();
  Output output();
  ExprId condition();
  Expr compared_expression();
  ExprId subject();
  ExprId before_body(Place start, ExprId value);
  ExprId guard();

  // parse_pattern.cpp
  Pattern pattern(bool allows_bar = true);
  Pattern simple_pattern();
  decltype(Pattern::form) pattern_form();
  Place after_simple_pattern(Place place) const;
  Place after_pattern(Place place) const;

  // parse_expression.cpp
  Range<Expr> values();
  Expr expression(Values context = Values::one);
  Expr operation(int lowest_precedence);
  int next_precedence() const;
  void make_chain(Expr& first, Place start);
  Expr operand();
  Expr suffixed(bool is_statement);
  bool add_suffix(Expr& value, bool is_statement);
  bool is_spaced_call(const Expr& callee, bool is_statement) const;
  bool at_next_arm() const;
  decltype(Expr::form) primary_form();
  decltype(Expr::form) group();
  Interpolation interpolation();
  Lambda lambda();
  Pattern lambda_parameter();
  Expr if_expression(Values context);
  MatchExpr match_expression();
  FieldValue field_value();
  std::int64_t integer_value(bool is_negative);
  double float_value();
  bool is_tuple_size(Span span, std::size_t size);

  static bool is_fat_arrow(Place place) {
    return place->kind == equals && place[1].kind == greater;
  }
  ExprId stored_expression() { return tree_.add(expression()); }

  // Counts one level of nesting until the end of the caller's scope.
  [[nodiscard]] Setting<std::uint32_t> nest() {
    limit_depth(1);
    return {depth_, depth_ + 1};
  }
  // Fails if so many more levels would be too many.
  void limit_depth(std::uint32_t levels) {
    deepest_ = std::max(deepest_, depth_ + levels);
    if (depth_ + levels > deepest_nesting) refuse_depth();
  }
  // How many levels the innermost `suffixed` has read so far.
  std::uint32_t height() const { return deepest_ - depth_; }
  void refuse_depth();

  // OPEN (Rule (',' Rule)* ','?)? CLOSE
  template <class Rule>
  auto bracketed(TokenKind opener, TokenKind closer, Rule rule) {
    List<decltype(rule())> items;
    const Place open = here();
    if (!expect(opener)) return items;
    while (!at(closer)) {
      items.push_back(rule());
      if (!accept(comma)) break;
    }
    close(open, closer, ",");
    return items;
  }
  template <class Rule>
  auto parenthesised(Rule rule) {
    return tree_.add_all(bracketed(open_paren, close_paren, rule));
  }

  // '[' Rule,* ('|' Rule)? ']'
  template <class Node, class Rule>
  Node list_of(Rule rule) {
    List<decltype(rule())> items;
    const Place open = &advance();
    while (!at(close_bracket)) {
      items.push_back(rule());
      if (!accept(comma)) break;
    }
    Node node{tree_.add_all(items)};
    if (accept(bar)) node.rest = tree_.add(rule());
    if (std::is_same_v<Node, ListPattern> && node.rest && (at(comma) || at(bar))) {
      expected("`]`").hint(
          "here `|` starts the rest of the list, so put alternatives in parentheses: `[(a | b), "
          "c]`");
    }
    close(open, close_bracket, node.rest ? "" : ",");
    return node;
  }

  // '{' (Pattern ('if' Expr)? '->' Rule)+ '}'
  // An arm that does not parse gets an error as its pattern, and `broken` as its body.
  template <class Node, class Rule, class Broken>
  Range<Node> arms(Rule rule, Broken broken) {
    List<Node> items;
    const Place open = here();
    if (!expect(open_brace)) return {};
    while (!closes_block(open)) {
      const Place start = here();
      const PatternId tested = tree_.add(pattern());
      const ExprId guard_condition = guard();
      items.push_back({tested, guard_condition, rule(), since(start)});
      if (!failed()) continue;
      recover(start, Resume::statement);
      const Span span = since(start);
      items.back() = {tree_.add(Pattern{Error{}, span}), {}, broken(span), span};
    }
    if (items.empty()) {
      report(since(open), empty_match);
      fail();
    }
    return tree_.add_all(items);
  }

  const Source& source_;
  Tree& tree_;
  std::uint32_t depth_ = 0;
  std::uint32_t deepest_ = 0;  // The greatest depth since the innermost `suffixed` began.
  bool was_too_deep_ = false;
  Returned returned_ = Returned::nothing;
  bool is_in_type_ = false;
  bool is_in_arm_ = false;  // Among the values of a `match` expression's arm.
};

}  // namespace plasma::ast

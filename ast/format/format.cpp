// The style. The tree says where the groups and the breaks go, and the copier fills in the tokens
// between them. Types and patterns are never broken, so nothing here looks inside them.
#include "ast/format/format.h"

#include <algorithm>

#include "ast/format/copier.h"
#include "ast/syntax/parse.h"

namespace plasma::ast {
namespace {

class Formatter : Copier {
 public:
  Formatter(const Source& source, const Tree& tree) : Copier(source), tree_(tree) {}

  std::string run() && {
    up_to(tree_.span_of(tree_.root.name).end);
    const Item* previous = nullptr;
    for (const Item& next_item : tree_[tree_.root.items]) {
      if (!previous || stands_apart(*previous) || stands_apart(next_item)) gap(Break::blank);
      next_line();
      flush();
      item(next_item);
      previous = &next_item;
    }
    return std::move(*this).finish();
  }

 private:
  // How a bracketed list is laid out.
  struct ListStyle {
    Break edge = Break::soft;
    Break between = Break::space;
    bool hugs_last = false;
    ExprId rest;
  };

  bool stands_apart(const Item& item) const {
    const auto* id = as<Id<Function>>(item.form);
    return id && tree_[*id].body;
  }

  void item(const Item& node) {
    match(
        node.form, [](const Error&) {}, [](Id<Import>) {}, [](const Alias&) {},
        [](const Resource&) {}, [&](const DataType& type) { data_type(type); },
        [&](const Constant& constant) { led_values(Range<Expr>::of(constant.value)); },
        [&](Id<Function> id) { function(tree_[id]); },
        [&](const Pragma& pragma) {
          up_to(pragma.name.span.end);
          expressions(pragma.arguments, {.between = Break::fill});
        });
    up_to(node.span.end);
  }

  void data_type(const DataType& type) {
    if (type.constructors.empty()) return;
    const bool has_choice = type.constructors.size() > 1;
    up_to(type.name.span.begin);
    open();
    while (next().kind != TokenKind::equals) up_to(next().span.end);
    for (const Constructor& constructor : tree_[type.constructors]) {
      if (has_choice) gap(Break::space);
      up_to(constructor.name.span.end);
      if (next().span.begin < constructor.span.end) parameters(constructor.params);
    }
    close();
  }

  void function(const Function& node) {
    while (next().kind != TokenKind::kw_func) token();
    if (node.is_entrypoint) gap(Break::line);
    open();
    up_to(node.name.span.end);
    parameters(node.params);
    if (node.body) block(*node.body, edge_as_written(*node.body));
    close();
  }

  void parameters(Range<Parameter> params) {
    list(params, {}, [&](const Parameter& param) { up_to(param.span.end); });
  }

  // The caller has opened a group at the start of the header, to indent from.
  void block(const Block& node, Break edge) {
    up_to(node.span.begin);
    braces(node.statements, edge, [&](const Stmt& inner) { statement(inner); });
  }

  // One statement that shares a line with its braces stays there, if it fits.
  Break edge_as_written(const Block& node) const {
    return node.statements.size() == 1 && is_one_line(node.span) ? Break::space : Break::line;
  }

  // The block of a case or a lambda may be a single line.
  void short_block(const Block& node) {
    const bool is_short = node.statements.size() == 1;
    block(node, is_short ? Break::space : Break::line);
  }

  template <class Node, class Each>
  void braces(Range<Node> nodes, Break edge, Each each) {
    token();
    if (nodes.empty()) edge = has_comment_before(next().span.begin) ? Break::space : Break::soft;
    for (const Id<Node> id : nodes) {
      if (id == nodes[0]) {
        gap(edge);
      } else {
        next_line();
      }
      each(tree_[id]);
    }
    if (edge != Break::soft) last_gap(edge);
    token();
  }

  void statement(const Stmt& node) {
    // Each branch of an `if` is a group, and a function opens its own.
    const bool is_grouped = !is<IfStmt>(node.form) && !is<Id<Function>>(node.form);
    if (is_grouped) open();
    match(
        node.form, [](const Error&) {}, [](const Declare&) {}, [](Id<Import>) {},
        [&](const Assign& assign) { led_values(assign.values); },
        [&](const CallStmt& call) { expression(call.call); },
        [&](const Return& result) { values(result.values); },
        [&](const IfStmt& choice) { if_statement(choice); },
        [&](const MatchStmt& choice) {
          cases(choice.subject, choice.arms, [&](const Arm& arm) { short_block(arm.body); });
        },
        [&](const For& loop) { for_statement(loop); },
        [&](const Accumulator& accumulator) { after_word(accumulator.initial); },
        [&](const Output& output) {
          after_word(output.value);
          if (output.condition) after_word(output.condition);
        },
        [&](Id<Function> id) { function(tree_[id]); });
    up_to(node.span.end);
    if (is_grouped) close();
  }

  void if_statement(const IfStmt& node) {
    for (const Arm& branch : tree_[node.arms]) {
      open();
      if (branch.condition) expression(branch.condition);
      block(branch.body, node.arms.size() == 1 ? edge_as_written(branch.body) : Break::line);
      close();
    }
  }

  void for_statement(const For& loop) {
    token();
    space();
    list(loop.inputs, {}, [&](const LoopInput& input) {
      after_word(input.source);
      if (input.last) expression(input.last);
    });
    block(loop.body, edge_as_written(loop.body));
  }

  template <class Node, class Body>
  void cases(ExprId subject, Range<Node> arms, Body body) {
    expression(subject);
    braces(arms, Break::line, [&](const Node& arm) {
      open();
      if (arm.condition) {
        guarded(tree_[arm.pattern], arm.condition);
      } else {
        alternatives(tree_[arm.pattern]);
      }
      body(arm);
      close();
    });
  }

  void guarded(const Pattern& pattern, ExprId condition) {
    open();
    alternatives(pattern);
    up_to(pattern.span.end);
    gap(Break::space);
    expression(condition);
    close();
  }

  void alternatives(const Pattern& pattern) {
    const auto* choice = as<OrPattern>(pattern.form);
    if (!choice) return;
    open(Indent::none);
    for (const Id<Pattern> id : choice->alternatives) {
      if (id != choice->alternatives[0]) gap(Break::fill);
      up_to(tree_[id].span.end);
    }
    close();
  }

  void values(Range<Expr> nodes) {
    if (nodes.size() == 1) return expression(nodes[0]);
    for (const ExprId id : nodes) {
      if (id == nodes[0]) {
        up_to(tree_[id].span.begin);
        open(Indent::hanging);
      } else {
        token();
        gap(Break::space);
      }
      expression(id);
    }
    if (!nodes.empty()) close();
  }

  // Values after `=` or `->`. Those with no bracket to break at move to the next line first.
  void led_values(Range<Expr> nodes) {
    const Expr& first = tree_[nodes[0]];
    if (nodes.size() == 1 && !is<Chain>(first.form) && !is<IfExpr>(first.form))
      return values(nodes);
    indented_values(nodes);
  }

  // Patterns leave a call little room, so that too moves to the next line before it breaks.
  void case_values(Range<Expr> nodes) {
    const auto* call = as<Call>(tree_[nodes[0]].form);
    return call != nullptr && !hugs_last(call->arguments) ? indented_values(nodes)
                                                          : led_values(nodes);
  }

  void indented_values(Range<Expr> nodes) {
    up_to(tree_[nodes[0]].span.begin);
    open_at_gap();
    gap(Break::space);
    values(nodes);
    close();
  }

  // To the copier, a contextual keyword looks like the name of a function.
  void after_word(ExprId id) {
    up_to(tree_[id].span.begin);
    space();
    expression(id);
  }

  void expression(ExprId id) { expression(tree_[id]); }

  void expression(const Expr& node) {
    up_to(node.span.begin);
    match(
        node.form, [](const Error&) {}, [](const IntLiteral&) {}, [](const FloatLiteral&) {},
        [](const StringLiteral&) {}, [](const Reference&) {},
        [&](const Interpolation&) { verbatim(node.span); },
        [&](const Call& call) {
          expression(call.callee);
          if (call.has_bang) token();
          expressions(call.arguments, {.hugs_last = hugs_last(call.arguments)});
        },
        [&](const Unary& unary) { expression(unary.operand); },
        [&](const Chain& operations) { chain(operations); },
        [&](const ListLiteral& literal) {
          expressions(literal.items, {.between = between(literal.items), .rest = literal.rest});
        },
        [&](const ArrayLiteral& literal) {
          expressions(literal.items, {Break::space, between(literal.items)});
        },
        [&](const Tuple& tuple) { expressions(tuple.items); },
        [&](const Parenthesised& group) { expression(group.inner); },
        [&](const Subscript& subscript) {
          for (const ExprId part : {subscript.array, subscript.first, subscript.last}) {
            if (part) expression(part);
          }
        },
        [&](const FieldAccess& access) { expression(access.record); },
        [&](const Update& update) {
          expression(update.record);
          token();
          space();
          list(update.changes, {}, [&](const FieldValue& change) { expression(change.value); });
        },
        [&](const Try& attempt) { expression(attempt.operand); },
        [&](const Lambda& function) { lambda(function); },
        [&](const IfExpr& choice) { if_expression(choice); },
        [&](const MatchExpr& choice) {
          open();
          cases(choice.subject, choice.arms, [&](const ExprArm& arm) { case_values(arm.values); });
          close();
        });
    up_to(node.span.end);
  }

  // Conditions go one to a line. Sums and strings fill their lines.
  void chain(const Chain& node) {
    const TokenKind first = tree_[node.operators[0]].token;
    const bool is_logical = first == TokenKind::kw_and || first == TokenKind::kw_or;
    open(Indent::hanging);
    expression(node.operands[0]);
    for (const ExprId operand : node.operands.drop(1)) {
      gap(is_logical ? Break::space : Break::fill);
      token();
      space();
      expression(operand);
    }
    close();
  }

  void lambda(const Lambda& node) {
    if (!node.body) return case_values(Range<Expr>::of(node.value));
    open();
    short_block(*node.body);
    close();
  }

  void if_expression(const IfExpr& node) {
    open(Indent::hanging);
    for (const Id<ExprArm> id : node.arms) {
      const ExprArm& branch = tree_[id];
      if (id != node.arms[0]) gap(Break::space);
      if (branch.condition) expression(branch.condition);
      indented_values(branch.values);
    }
    close();
  }

  // A last argument that has its own brackets breaks at those, and leaves the others in line.
  bool hugs_last(Range<Expr> arguments) const {
    if (arguments.empty()) return false;
    const auto& form = tree_[arguments.back()].form;
    if (const auto* function = as<Lambda>(form)) {
      return function->body || is<MatchExpr>(tree_[function->value].form);
    }
    return is<MatchExpr>(form) ||
           (arguments.size() == 1 && (is<ListLiteral>(form) || is<ArrayLiteral>(form)));
  }

  Break between(Range<Expr> items) const {
    const auto is_literal = [](const Expr& item) {
      return is<IntLiteral>(item.form) || is<FloatLiteral>(item.form) ||
             is<StringLiteral>(item.form);
    };
    return std::ranges::all_of(tree_[items], is_literal) ? Break::fill : Break::space;
  }

  void expressions(Range<Expr> items) { expressions(items, {}); }
  void expressions(Range<Expr> items, ListStyle style) {
    list(items, style, [&](const Expr& item) { expression(item); });
  }

  // All on one line, or else with the brackets on lines of their own.
  template <class Node, class Each>
  void list(Range<Node> nodes, ListStyle style, Each each) {
    open();
    token();
    for (const Id<Node> id : nodes) {
      if (id != nodes[0]) token();
      gap(id == nodes[0] ? style.edge : style.between);
      if (style.hugs_last && id == nodes.back()) hug();
      each(tree_[id]);
    }
    final_comma(!nodes.empty() && !style.rest);
    if (style.rest) {
      gap(nodes.empty() ? Break::soft : Break::space);
      expression(style.rest);
    }
    if (!nodes.empty() || has_comment_before(next().span.begin)) last_gap(style.edge);
    token();
    close();
  }

  const Tree& tree_;
};

}  // namespace

Outcome<std::string> format(const Source& source) {
  auto [tree, diagnostics] = parse(source);
  if (diagnostics.has_errors()) return {source.text, std::move(diagnostics)};
  return {Formatter(source, tree).run()};
}

}  // namespace plasma::ast

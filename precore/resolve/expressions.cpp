#include "precore/resolve/resolver.h"

namespace plasma::precore {

Expr Resolver::expression(const ast::Expr& written) {
  const Span span = written.span;
  const auto made = [&](auto form) { return Expr{form, span}; };
  return match(
      written.form, [&](ast::Error) { return made(invalid()); },
      [&](IntLiteral literal) { return made(literal); },
      [&](FloatLiteral literal) { return made(literal); },
      [&](StringLiteral literal) { return made(literal); },
      [&](const ast::Reference& name) {
        return reference(name.name, span, "variable or function");
      },
      [&](const ast::Call& call) {
        const ast::Expr& callee = tree_[call.callee];
        const auto* name = as<ast::Reference>(callee.form);
        const ExprId function = unit_.add(
            name != nullptr ? reference(name->name, callee.span, "function") : expression(callee));
        const Range<Expr> arguments = expressions(call.arguments);
        if (call.has_bang) bangs_.push_back(span);
        return made(Call{function, call.has_bang, arguments});
      },
      [&](const ast::Unary& unary) { return made(Unary{unary.op, expression(unary.operand)}); },
      [&](const ast::Chain& chain) {
        return made(Chain{expressions(chain.operands), unit_.add_all(tree_[chain.operators])});
      },
      [&](const ast::ListLiteral& list) {
        return made(ListLiteral{expressions(list.items), expression(list.rest)});
      },
      [&](const ast::Parenthesised& group) { return made(expression(tree_[group.inner]).form); },
      [&](const ast::Tuple& tuple) { return made(Tuple{expressions(tuple.items)}); },
      [&](const ast::ArrayLiteral& array) { return made(ArrayLiteral{expressions(array.items)}); },
      [&](const ast::Subscript& item) {
        return made(
            Subscript{expression(item.array), expression(item.first), expression(item.last)});
      },
      [&](const ast::FieldAccess& access) {
        return field(expression(tree_[access.record]), access.field, {}, span);
      },
      [&](const ast::Update& update) {
        Expr record = expression(tree_[update.record]);
        for (const ast::FieldValue& change : tree_[update.changes]) {
          record = field(record, change.field, expression(change.value), span);
        }
        return record;
      },
      [&](const ast::Try& attempt) { return made(Try{expression(attempt.operand)}); },
      [&](const ast::Interpolation& text) { return made(Interpolation{expressions(text.parts)}); },
      [&](const ast::Lambda& function) { return made(lambda(function, span)); },
      [&](const ast::IfExpr& test) { return made(choice({}, test.arms)); },
      [&](const ast::MatchExpr& test) { return made(choice(test.subject, test.arms)); });
}

ExprId Resolver::expression(ast::ExprId written) {
  return written ? unit_.add(expression(tree_[written])) : ExprId{};
}

Range<Expr> Resolver::expressions(Range<ast::Expr> written) {
  // Their places are taken first, since their parts are added as they are resolved.
  const Range<Expr> range{unit_.count<Expr>(), written.size()};
  for (std::uint32_t index = 0; index < range.size(); ++index) unit_.all<Expr>().emplace_back();
  for (std::uint32_t index = 0; index < range.size(); ++index) {
    const Expr resolved = expression(tree_[written[index]]);
    unit_[range[index]] = resolved;
  }
  return range;
}

Expr Resolver::reference(ast::Path path, Span span, std::string_view noun) {
  const auto [entries, fields] = lookup_.look_up(context_.scope, Namespace::value, path, noun);
  if (entries.empty()) return {invalid(), span};

  Expr value{.span = span.through(tree_[path[path.size() - fields.size() - 1]].span)};
  if (const auto* var = as<VarId>(entries[0]->referent)) {
    use(*var, value.span);
    value.form = Local{*var};
  } else if (entries[0]->is_constructor()) {
    value.form = Constructors{candidates(entries)};
  } else {
    value.form = Global{entries[0]->symbol()->id};
  }
  for (const ast::Identifier& name : tree_[fields]) {
    value = field(value, name, {}, span.through(name.span));
  }
  return value;
}

Expr Resolver::field(const Expr& record, ast::Identifier name, ExprId value, Span span) {
  const Range<SymbolId> fields = candidates(lookup_.look_up_field(name));
  if (fields.empty()) return {invalid(), span};
  return {Field{unit_.add(record), fields, value, name.span}, span};
}

Choice<ExprArm> Resolver::choice(ast::ExprId subject, Range<ast::ExprArm> arms) {
  const ExprId tested = expression(subject);
  SmallVector<ExprArm, 2> resolved;
  for (const ast::ExprArm& written : tree_[arms]) {
    std::optional<Within> inside;
    PatternId fitted;
    if (written.pattern) {
      inside.emplace(*this, "arm", written.span);
      context_.is_in_expression = true;
      const std::size_t first_def = defined_.size();
      fitted = pattern(written.pattern);
      defined_.resize(first_def);
    }
    resolved.push_back(
        {{fitted, expression(written.condition)}, expressions(written.values), written.span});
  }
  return {tested, unit_.add_all(resolved)};
}

Range<SymbolId> Resolver::candidates(const Found& entries) {
  const std::uint32_t first = unit_.count<SymbolId>();
  for (const Entry* entry : entries) unit_.add(entry->symbol()->id);
  return unit_.since<SymbolId>(first);
}

}  // namespace plasma::precore

#include <cctype>

#include "precore/messages.h"
#include "precore/resolve/resolver.h"

namespace plasma::precore {

Pattern Resolver::pattern(const ast::Pattern& written) {
  const Span span = written.span;
  const auto made = [&](auto form) { return Pattern{form, span}; };
  return match(
      written.form, [&](ast::Error) { return made(lost()); },
      [&](ast::Wildcard) { return made(Bind{}); },
      [&](const ast::Binding& binding) { return made(Bind{bind_new(binding.name)}); },
      [&](IntLiteral literal) { return made(literal); },
      [&](StringLiteral literal) { return made(literal); },
      [&](const ast::NamePattern& name) { return name_pattern(name, span); },
      [&](const ast::ListPattern& list) {
        return made(ListPattern{patterns(list.items), pattern(list.rest)});
      },
      [&](const ast::TuplePattern& tuple) {
        return tuple.items.size() == 1 ? made(pattern(tree_[tuple.items[0]]).form)
                                       : made(TuplePattern{patterns(tuple.items)});
      },
      [&](const ast::OrPattern& either) { return made(alternatives(either.alternatives)); },
      [&](const ast::AsPattern& both) {
        const PatternId inner = pattern(both.inner);
        const std::size_t reported = diagnostics_.size();
        const Pattern whole = pattern(tree_[both.whole]);
        const auto* bind = as<Bind>(whole.form);
        if (bind != nullptr && bind->var) return made(AsPattern{inner, bind->var});
        if (diagnostics_.size() == reported)
          diagnostics_.report(whole.span, messages::as_needs_variable);
        return unit_[inner];
      });
}

PatternId Resolver::pattern(ast::PatternId written) {
  return written ? unit_.add(pattern(tree_[written])) : PatternId{};
}

Range<Pattern> Resolver::patterns(Range<ast::Pattern> written) {
  SmallVector<Pattern> resolved;
  for (const ast::Pattern& item : tree_[written]) resolved.push_back(pattern(item));
  return unit_.add_all(resolved);
}

Pattern Resolver::name_pattern(const ast::NamePattern& written, Span span) {
  const ast::Identifier last = tree_[written.name.back()];
  const bool is_bare = written.name.size() == 1 && written.arguments.empty();
  const VarId var = written.name.size() == 1 ? variable_named(last.name) : VarId{};
  // A variable may hide a constructor, but only one that still needs a value is meant here.
  const SpaceId scope = var ? NameLookup::module_scope : context_.scope;
  const Found bare = is_bare ? unit_.symbols.search(scope, Namespace::value, last.name) : Found{};
  const bool is_constructor = !bare.empty() && bare[0]->is_constructor();
  if (is_bare && var && (unit_[var].kind == Variable::Kind::declared || !is_constructor)) {
    if (var == bound_by_first(last.name)) return {Bind{bind_new(last)}, span};
    lookup_.mention(var, span);
    const VarId bound = bind_declared(var, span);
    if (!bound) return {Invalid{}, span};
    if (unit_[var].kind == Variable::Kind::declared) return {Bind{bound}, span};
    // `branches` will say that it has a value. It may have been meant as a test, so it covers
    // nothing.
    return {AsPattern{unit_.add(Pattern{Invalid{}, span}), bound}, span};
  }
  if (is_bare && bare.empty() && std::isupper(last.name.text()[0] & 0xFF) == 0) {
    if (!tree_.lost_names.contains(last.name)) report_undeclared(last);
    return {Bind{bind_new(last)}, span};
  }

  Found found = lookup_.look_up(scope, Namespace::value, written.name, "constructor").entries;
  if (!found.empty() && !found[0]->is_constructor()) {
    diagnostics_
        .report(tree_.span_of(written.name), messages::unknown_name, "constructor", last.name)
        .hint("a pattern cannot hold a function or a constant; compare in a guard instead");
    found.clear();
  }
  if (found.empty()) invalid();
  const Constructors constructors{candidates(found)};
  return {ConstructorPattern{constructors, patterns(written.arguments)}, span};
}

void Resolver::report_undeclared(ast::Identifier name) {
  Diagnostic& error =
      diagnostics_.report(name.span, messages::unknown_name, "variable or constructor", name.name);
  const Name meant = lookup_.likely_constructor(context_.scope, name.name);
  if (!meant.empty()) error.hint(fmt::format("did you mean `{}`?", meant));
  if (context_.is_in_parameters)
    error.hint("several parameters take no parentheses: `\\a, b -> …`");
  const bool is_sure = error.hints.empty();
  error.hint(fmt::format("to declare a variable, write `var {}`", name.name));
  if (is_sure) error.fix(name.span.before(), "var ");
}

OrPattern Resolver::alternatives(Range<ast::Pattern> written) {
  const std::size_t first_def = defined_.size();
  SmallVector<Pattern> resolved{pattern(tree_[written[0]])};
  const std::vector first(defined_.begin() + static_cast<std::ptrdiff_t>(first_def),
                          defined_.end());
  HashMap<Name, VarId> by_name;
  for (const Occurrence& def : first) by_name[unit_[def.var].name] = def.var;
  const auto* outer = std::exchange(bound_by_first_, &by_name);
  for (const ast::Pattern& alternative : tree_[written.drop(1)]) {
    resolved.push_back(pattern(alternative));
    const auto own = std::span(defined_).subspan(first_def + first.size());
    HashMap<VarId, int> times_bound;
    for (const Occurrence& def : own) ++times_bound[def.var];
    for (const Occurrence& def : first) {
      if (times_bound[def.var] == 1) continue;
      diagnostics_.report(alternative.span, messages::uneven_alternatives, unit_[def.var].name)
          .label(def.span, "the first alternative binds it here");
    }
    for (const Occurrence& def : own) {
      if (def.var == bound_by_first(unit_[def.var].name)) continue;
      diagnostics_.report(def.span, messages::uneven_alternatives, unit_[def.var].name)
          .label(resolved[0].span, "this alternative does not bind it");
      unit_[context_.function].is_damaged = true;
    }
    defined_.resize(first_def + first.size());
  }
  bound_by_first_ = outer;
  return {unit_.add_all(resolved)};
}

// None outside the later alternatives of an or-pattern.
VarId Resolver::bound_by_first(Name name) const {
  const VarId* var = bound_by_first_ != nullptr ? find(*bound_by_first_, name) : nullptr;
  return var != nullptr ? *var : VarId{};
}

// Declares the variable, unless the first alternative of an or-pattern has done so.
VarId Resolver::bind_new(ast::Identifier name) {
  VarId var = bound_by_first(name.name);
  if (var) {
    lookup_.mention(var, name.span);
  } else {
    var = declare_variable(
        name, context_.is_in_expression ? Variable::Kind::transient : Variable::Kind::bound);
  }
  defined_.push_back({var, name.span});
  return var;
}

// None if the variable cannot be initialised from here.
VarId Resolver::bind_declared(VarId var, Span span) {
  const Variable& variable = unit_[var];
  const bool is_outer = variable.owner != context_.function || var.index < context_.first_in_loop;
  if (variable.kind != Variable::Kind::declared && (is_outer || context_.is_in_expression)) {
    const bool is_loop = variable.owner == context_.function && !context_.is_in_expression;
    diagnostics_.report(span, messages::initialised_twice, variable.name)
        .label(variable.span, "it gets its value here")
        .hint(std::string(is_loop ? messages::never_changes_in_loop : messages::never_changes));
    return {};
  }
  if (is_outer || context_.is_in_expression) {
    const std::string_view inner = context_.is_in_expression             ? "expression"
                                   : variable.owner != context_.function ? "function"
                                                                         : "loop";
    diagnostics_.report(span, messages::foreign_initialisation, variable.name, inner)
        .label(variable.span, "declared here");
    unit_[variable.owner].is_damaged = true;
    return {};
  }
  defined_.push_back({var, span});
  return var;
}

}  // namespace plasma::precore

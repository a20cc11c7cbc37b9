// Declaring variables, and gathering the def and use sets.
#include "precore/messages.h"
#include "precore/resolve/resolver.h"

namespace plasma::precore {

VarId Resolver::declare_variable(ast::Identifier name, Variable::Kind kind) {
  const VarId var = unit_.add(Variable{name.name, name.span, kind, context_.function});
  last_set_.grow(unit_.count<Variable>());
  if (name.name.empty()) return var;

  const Found hidden = unit_.symbols.search(context_.scope, Namespace::value, name.name);
  if (const VarId* other = hidden.empty() ? nullptr : as<VarId>(hidden[0]->referent)) {
    // A nested function is in scope before its text, but there it gives way to inner blocks.
    const bool is_here =
        static_cast<bool>(unit_.symbols.find_here(context_.scope, Namespace::value, name.name));
    if (is_here || unit_[*other].span.begin < name.span.begin) {
      diagnostics_.report(name.span, messages::shadowed_variable, name.name)
          .label(unit_[*other].span, "the other one");
      // Whichever of the two a mention means, it is not reported.
      if (is_here) {
        unit_.symbols.enter(context_.scope, Namespace::value, name.name, Broken{}, name.span);
        return var;
      }
    }
  } else if (!hidden.empty() && hidden[0]->is_constructor()) {
    diagnostics_.report(name.span, messages::shadowed_constructor, name.name);
  }
  lookup_.declare(context_.scope, Namespace::value, name, var);
  return var;
}

VarId Resolver::variable_named(Name name) const {
  const Found found = unit_.symbols.search(context_.scope, Namespace::value, name);
  const VarId* var = found.size() == 1 ? as<VarId>(found[0]->referent) : nullptr;
  return var != nullptr ? *var : VarId{};
}

void Resolver::use(VarId var, Span span) {
  const Variable& variable = unit_[var];
  if (variable.kind != Variable::Kind::transient || variable.owner != context_.function) {
    used_.push_back({var, span});
  }
}

Uses Resolver::take_uses(Mark mark) {
  const Uses uses{add_set(std::span(used_).subspan(mark.vars)),
                  unit_.add_all(std::span(bangs_).subspan(mark.bangs))};
  used_.resize(mark.vars);
  bangs_.resize(mark.bangs);
  return uses;
}

// A variable that is initialised twice stays in twice, for `branches` to report.
VarSet Resolver::take_defs(std::size_t mark) {
  const VarSet defs = unit_.add_all(std::span(defined_).subspan(mark));
  defined_.resize(mark);
  return defs;
}

VarSet Resolver::add_set(std::span<const Occurrence> occurrences) {
  const std::uint32_t first = unit_.count<Occurrence>();
  ++sets_;
  for (const Occurrence& occurrence : occurrences) {
    if (std::exchange(last_set_[occurrence.var], sets_) != sets_) unit_.add(occurrence);
  }
  return unit_.since<Occurrence>(first);
}

Invalid Resolver::invalid() {
  unit_.is_whole = false;
  return {};
}

// For text that did not parse, and may have initialised variables or returned.
Invalid Resolver::lost() {
  unit_[context_.function].is_damaged = true;
  return invalid();
}

}  // namespace plasma::precore

#include "core/check/types/unifier.h"

#include <algorithm>

#include "ast/base/memo.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

bool is_text(Name type) { return type == builtin::string_type || type == builtin::code_point_type; }

}  // namespace

TermId Unifier::function(std::span<const TermId> params_then_results, std::uint32_t params) {
  return store_.add(
      Term{.head = Head::function, .number = params, .parts = list(params_then_results)});
}

template <class Part>
TermId Unifier::build(TypeId type, Part part) {
  SmallVector<TermId> parts;
  const auto add = [&](TypeList items) {
    for (const TypeId item : types_[items]) parts.push_back(part(item));
  };
  return match(
      types_[type].form, [&](UnknownType) { return fresh(Head::wrong); },
      [&](TypeVariable variable) {
        return store_.add(
            Term{.head = Head::variable, .name = variable.name, .number = variable.index});
      },
      [&](NamedType named) {
        add(named.arguments);
        return store_.add(
            Term{.head = Head::named, .name = named.name, .parts = list(view(parts))});
      },
      [&](FunctionType signature) {
        add(signature.params);
        add(signature.results);
        return function(view(parts), signature.params.size());
      });
}

TermId Unifier::written(TypeId type) {
  if (type.index >= written_.size()) written_.grow(types_.ids().size());
  if (!written_[type]) {
    const TermId term = build(type, [&](TypeId part) { return written(part); });
    store_[term].is_closed = store_[term].is_shared = true;
    written_[type] = term;
  }
  return written_[type];
}

TermId Unifier::instantiate(TypeId type, Terms arguments) {
  if (!types_[type].has_variable) return written(type);
  LateMemo<TypeId, TermId> done;
  const auto copy = [&](const auto& self, TypeId part) -> TermId {
    if (!types_[part].has_variable) return written(part);
    if (const auto* variable = as<TypeVariable>(types_[part].form)) {
      return variable->index < arguments.size() ? store_[arguments[variable->index]] : wrong();
    }
    return done.get(part,
                    [&] { return build(part, [&](TypeId inner) { return self(self, inner); }); });
  };
  return copy(copy, type);
}

TermId Unifier::root(TermId term) {
  TermId top = term;
  while (store_[top].link) top = store_[top].link;
  while (term != top) term = std::exchange(store_[term].link, top);
  return top;
}

Verdict Unifier::unify(TermId a, TermId b, std::uint32_t depth) {
  a = root(a);
  b = root(b);
  if (a == b) return Verdict::agreed;
  if (store_[b].head < store_[a].head) std::swap(a, b);
  const Term& first = store_[a];
  const Term& second = store_[b];
  if (first.head == Head::free) return bind(a, b);
  if (first.head == Head::wrong || second.head == Head::wrong || excused_.contains({a, b})) {
    ++excuses_;
    return Verdict::agreed;
  }
  if (first.head == Head::character) {
    const bool is_possible =
        second.head == Head::character || (second.head == Head::named && is_text(second.name));
    return is_possible ? bind(a, b) : Verdict::different;
  }
  if (first.head != second.head || first.name != second.name || first.number != second.number) {
    return Verdict::different;
  }
  if (depth > deepest_type) return Verdict::too_deep;
  const std::uint32_t earlier_excuses = excuses_;
  const auto [ours, theirs] = std::pair(first.parts, second.parts);
  const std::uint32_t inputs = first.head == Head::function ? first.number : ours.size();
  Verdict verdict = unify_all(
      ours.take(inputs), first.head == Head::function ? theirs.take(inputs) : theirs, depth + 1);
  if (verdict == Verdict::agreed)
    verdict = unify_results(ours.drop(inputs), theirs.drop(inputs), depth + 1);
  if (verdict != Verdict::agreed) return verdict;
  if (excuses_ != earlier_excuses) {
    excused_.insert({a, b});
  } else if (store_[a].is_shared) {
    store_[b].link = a;
  } else {
    store_[a].link = b;
  }
  return Verdict::agreed;
}

Verdict Unifier::unify_all(Terms a, Terms b, std::uint32_t depth) {
  Verdict verdict = a.size() == b.size() ? Verdict::agreed : Verdict::different;
  for (std::uint32_t index = 0; index < a.size() && verdict == Verdict::agreed; ++index) {
    verdict = unify(store_[a[index]], store_[b[index]], depth);
  }
  return verdict;
}

Terms Unifier::results(Terms parts) {
  while (parts.size() == 1 && (*this)[store_[parts[0]]].head == Head::results) {
    parts = (*this)[store_[parts[0]]].parts;
  }
  return parts;
}

Verdict Unifier::unify_results(Terms a, Terms b, std::uint32_t depth) {
  a = results(a);
  b = results(b);
  if (is_open(b)) std::swap(a, b);
  if (!is_open(a)) return unify_all(a, b, depth);
  const TermId open = root(store_[a[0]]);
  if (!is_open(b)) return bind(open, store_.add(Term{.head = Head::results, .parts = b}));
  if (const TermId other = root(store_[b[0]]); other != open) store_[open].link = other;
  return Verdict::agreed;
}

Verdict Unifier::bind(TermId free, TermId term) {
  ++walk_;
  const Verdict verdict = check_absent(free, term, 0);
  store_[free].link = verdict == Verdict::agreed ? term : wrong();
  return verdict;
}

Verdict Unifier::check_absent(TermId free, TermId term, std::uint32_t depth) {
  Term& node = store_[term];
  if (term == free) return Verdict::circular;
  const bool is_free = node.head == Head::free || node.head == Head::any_results;
  if (node.is_closed || is_free || std::exchange(node.walk, walk_) == walk_) return Verdict::agreed;
  if (depth > deepest_type) return Verdict::too_deep;
  bool is_closed = true;
  for (const TermId item : store_[node.parts]) {
    const TermId part = root(item);
    const Verdict verdict = check_absent(free, part, depth + 1);
    if (verdict != Verdict::agreed) return verdict;
    is_closed &= store_[part].is_closed;
  }
  node.is_closed = is_closed;
  return Verdict::agreed;
}

Fit Unifier::fit(TermId term, TypeId type, int levels) {
  const TypeForm& form = types_[type].form;
  const auto* named = as<NamedType>(form);
  const auto* signature = as<FunctionType>(form);
  if (named == nullptr && signature == nullptr) return Fit::surely;
  const Term& node = (*this)[term];
  if (node.head == Head::free || node.head == Head::wrong || levels == 0) return Fit::maybe;
  if (node.head == Head::character) {
    return named != nullptr && is_text(named->name) ? Fit::maybe : Fit::no;
  }
  const auto fit_all = [&](Terms terms, TypeList items) {
    Fit worst = terms.size() == items.size() ? Fit::surely : Fit::no;
    for (std::uint32_t index = 0; index < terms.size() && worst != Fit::no; ++index) {
      worst = std::min(worst, fit(store_[terms[index]], types_[items[index]], levels - 1));
    }
    return worst;
  };
  if (named != nullptr) {
    const bool is_same = node.head == Head::named && node.name == named->name;
    return is_same ? fit_all(node.parts, named->arguments) : Fit::no;
  }
  if (node.head != Head::function) return Fit::no;
  const Terms outputs = results(node.parts.drop(node.number));
  return std::min(fit_all(node.parts.take(node.number), signature->params),
                  is_open(outputs) ? Fit::maybe : fit_all(outputs, signature->results));
}

TypeId Unifier::so_far(TermId term) {
  start_solving(TypeTable::unknown);
  return solve(term).type;
}

void Unifier::start_solving(TypeId undetermined) {
  ++walk_;
  undetermined_ = undetermined;
}

Solution Unifier::solve(TermId term, std::uint32_t depth) {
  Term& node = store_[root(term)];
  if (node.walk == walk_) return node.solution;
  if (depth > deepest_type) return {TypeTable::unknown, depth};
  Solution whole;
  const auto solve_all = [&](Terms terms) {
    SmallVector<TypeId> items;
    for (const TermId item : store_[terms]) {
      const Solution part = solve(item, depth + 1);
      items.push_back(part.type);
      whole.depth = std::max(whole.depth, part.depth + 1);
      whole.scope = std::max(whole.scope, part.scope);
    }
    return types_.list(view(items));
  };
  switch (node.head) {
    case Head::free:
    case Head::any_results:
      whole.type = undetermined_;
      break;
    case Head::character:
      whole.type = types_.add(NamedType{builtin::string_type});
      break;
    case Head::wrong:
    case Head::results:
      whole.type = TypeTable::unknown;
      break;
    case Head::variable:
      whole = {.type = types_.add(TypeVariable{node.number, node.name}), .scope = node.number + 1};
      break;
    case Head::named:
      whole.type = types_.add(NamedType{node.name, solve_all(node.parts)});
      break;
    case Head::function:
      whole.type = types_.add(FunctionType{solve_all(node.parts.take(node.number)),
                                           solve_all(results(node.parts.drop(node.number)))});
      break;
  }
  if (whole.depth > deepest_type) whole.type = TypeTable::unknown;
  node.walk = walk_;
  return node.solution = whole;
}

}  // namespace plasma::core

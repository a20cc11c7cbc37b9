#include "precore/types/type_table.h"

#include <algorithm>

#include "ast/base/memo.h"

namespace plasma {
namespace {

template <class... Parts>
std::size_t hash_of(Parts... parts) {
  std::size_t hash = 0;
  ((hash = (hash + parts + 1) * 0x9E3779B97F4A7C15), ...);
  return hash;
}

std::size_t hash_item(TypeId type) { return type.index; }
std::size_t hash_item(Effect effect) {
  return hash_of(hash_value(effect.resource), static_cast<int>(effect.access));
}

std::size_t hash_form(const TypeForm& form) {
  return match(
      form, [](UnknownType) { return hash_of(); },
      [](TypeVariable variable) { return hash_of(variable.index, hash_value(variable.name)); },
      [](NamedType named) {
        return hash_of(hash_value(named.name), named.arguments.first, named.arguments.count);
      },
      [](FunctionType function) {
        return hash_of(function.params.first, function.params.count, function.results.first,
                       function.effects.first);
      });
}

// Finds the entry that `equals` accepts or adds the one that `make` gives. Entries whose hashes
// collide take the following keys.
template <class Entry, class Equals, class Make>
Entry intern(HashMap<std::size_t, Entry>& known, std::size_t hash, Equals equals, Make make) {
  for (;; ++hash) {
    const auto [slot, is_new] = known.try_emplace(hash);
    if (is_new) slot->second = make();
    if (is_new || equals(slot->second)) return slot->second;
  }
}

// Rebuilds `form` in `to`, with each of its parts replaced by `part`'s result.
template <class Part>
TypeId rebuild(const TypeTable& from, TypeTable& to, TypeForm form, Part part) {
  const auto parts = [&](TypeList list) {
    SmallVector<TypeId> items;
    for (const auto item : list) items.push_back(part(from[item]));
    return to.list(view(items));
  };
  match(
      form, [](UnknownType&) {}, [](TypeVariable&) {},
      [&](NamedType& named) { named.arguments = parts(named.arguments); },
      [&](FunctionType& function) {
        function = {parts(function.params), parts(function.results),
                    to.effects(from[function.effects])};
      });
  return to.add(form);
}

}  // namespace

TypeTable::TypeTable() { add(UnknownType{}); }

TypeId TypeTable::add(const TypeForm& form) {
  const auto make = [&] {
    Type type{form, is<TypeVariable>(form), is<FunctionType>(form), is<UnknownType>(form)};
    const auto inherit = [&](TypeList list) {
      for (const TypeId part : store_[list]) {
        type.has_variable |= store_[part].has_variable;
        type.has_function |= store_[part].has_function;
        type.has_unknown |= store_[part].has_unknown;
      }
    };
    if (const auto* named = as<NamedType>(form)) inherit(named->arguments);
    if (const auto* function = as<FunctionType>(form)) {
      inherit(function->params);
      inherit(function->results);
    }
    return store_.add(type);
  };
  return intern(
      known_types_, hash_form(form), [&](TypeId id) { return store_[id].form == form; }, make);
}

template <class T>
Range<T> TypeTable::intern_list(std::span<const T> items, HashMap<std::size_t, Range<T>>& known) {
  if (items.empty()) return {};
  std::size_t hash = 0;
  for (const T item : items) hash = hash_of(hash, hash_item(item));
  return intern(
      known, hash, [&](Range<T> range) { return std::ranges::equal(store_[range], items); },
      // Copied first, because `items` may be part of a list in this table.
      [&] { return store_.add_all(SmallVector<T>(items.begin(), items.end())); });
}

TypeList TypeTable::list(std::span<const TypeId> types) { return intern_list(types, known_lists_); }

EffectSet TypeTable::effects(std::span<const Effect> effects) {
  SmallVector<Effect> set(effects.begin(), effects.end());
  std::sort(set.begin(), set.end(), [](Effect a, Effect b) {
    return a.resource == b.resource ? a.access > b.access : a.resource.text() < b.resource.text();
  });
  const auto same_resource = [](Effect a, Effect b) { return a.resource == b.resource; };
  set.erase(std::unique(set.begin(), set.end(), same_resource), set.end());
  return intern_list(view(set), known_effects_);
}

TypeId TypeTable::substitute(TypeId type, TypeList arguments) {
  LateMemo<TypeId, TypeId> done;
  const auto replace = [&](const auto& self, TypeId part) -> TypeId {
    if (!store_[part].has_variable) return part;
    if (const auto* variable = as<TypeVariable>(store_[part].form)) {
      return store_[arguments[variable->index]];
    }
    return done.get(part, [&] {
      return rebuild(*this, *this, store_[part].form,
                     [&](TypeId inner) { return self(self, inner); });
    });
  };
  return replace(replace, type);
}

TypeId TypeCopier::copy(TypeId type) {
  if (const TypeId* known = find(copies_, type)) return *known;
  const TypeId result =
      rebuild(*from_, *to_, (*from_)[type].form, [&](TypeId part) { return copy(part); });
  copies_.emplace(type, result);
  return result;
}

TypeList TypeCopier::copy(TypeList list) {
  SmallVector<TypeId> items;
  for (const TypeId item : (*from_)[list]) items.push_back(copy(item));
  return to_->list(view(items));
}

}  // namespace plasma

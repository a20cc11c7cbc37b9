// Types, as signatures and core both hold them.
//
// A table interns its types and lists, so two are equal exactly when their ids are, and a type that
// repeats its parts takes room only once. A type names its data types and resources in full
// (`Geometry.Point`), so it means the same in every module and can be copied between tables.
#pragma once

#include <span>
#include <string>

#include "ast/base/containers.h"
#include "ast/base/name.h"
#include "ast/base/store.h"
#include "ast/base/variant.h"

namespace plasma {

struct Type;
using TypeId = Id<Type>;
using TypeList = Range<TypeId>;

enum class Access : std::uint8_t { observes, uses };

struct Effect {
  Name resource;  // In full, or a resource variable with its apostrophe.
  Access access;

  bool is_variable() const { return resource.text().starts_with('\''); }
  bool operator==(const Effect&) const = default;
};
using EffectSet = Range<Effect>;

// Not inferred yet, or the type of something already reported as wrong. It agrees with every type.
struct UnknownType {
  bool operator==(const UnknownType&) const = default;
};

// A parameter of the enclosing function or data type.
struct TypeVariable {
  std::uint32_t index;
  Name name;  // Without its apostrophe.

  bool operator==(const TypeVariable&) const = default;
};

struct NamedType {
  Name name;
  TypeList arguments;

  bool operator==(const NamedType&) const = default;
};

struct FunctionType {
  TypeList params;
  TypeList results;
  EffectSet effects;

  bool operator==(const FunctionType&) const = default;
};

using TypeForm = Variant<UnknownType, TypeVariable, NamedType, FunctionType>;

struct Type {
  TypeForm form;
  // Whether one occurs anywhere inside, so that walks can skip what does not concern them.
  bool has_variable = false;
  bool has_function = false;
  bool has_unknown = false;
};

// How the effects of a type argument bear on the whole: `List(func())` may stand for
// `List(func() uses IO)` because a list only gives its items out.
struct Variance {
  bool gives = false;
  bool takes = false;

  // The variance of a place that lies at `inner` within a place that lies at this.
  Variance then(Variance inner) const {
    return {(gives && inner.gives) || (takes && inner.takes),
            (gives && inner.takes) || (takes && inner.gives)};
  }
  bool operator==(const Variance&) const = default;
};
inline constexpr Variance covariant{.gives = true};
inline constexpr Variance contravariant{.takes = true};
inline constexpr Variance invariant{.gives = true, .takes = true};

class TypeTable {
 public:
  static constexpr TypeId unknown{0};

  TypeTable();

  // Lists in `form` must come from `list` and `effects`. Adding invalidates references and spans.
  TypeId add(const TypeForm& form);
  TypeList list(std::span<const TypeId> types);
  // Sorts by name, and keeps only the strongest access to each resource.
  EffectSet effects(std::span<const Effect> effects);

  const Type& operator[](TypeId id) const { return store_[id]; }
  std::span<const TypeId> operator[](TypeList list) const { return store_[list]; }
  std::span<const Effect> operator[](EffectSet set) const { return store_[set]; }
  // An item of a list. A loop that adds types reads its list this way.
  TypeId operator[](Id<TypeId> item) const { return store_[item]; }
  // The parts of a type always come before it.
  Range<Type> ids() const { return store_.ids<Type>(); }

  // `id` must be a function type.
  FunctionType function(TypeId id) const { return *as<FunctionType>(store_[id].form); }

  // Replaces each type variable by the argument at its index.
  TypeId substitute(TypeId type, TypeList arguments);

  auto fields() { return store_.fields(); }

 private:
  template <class T>
  Range<T> intern_list(std::span<const T> items, HashMap<std::size_t, Range<T>>& known);

  Store<Type, TypeId, Effect> store_;
  // By hash. These are not saved, so a table that was read from a file is only copied from.
  HashMap<std::size_t, TypeId> known_types_;
  HashMap<std::size_t, TypeList> known_lists_;
  HashMap<std::size_t, EffectSet> known_effects_;
};

// Copies types from one table to another, each at most once.
class TypeCopier {
 public:
  TypeCopier(const TypeTable& from, TypeTable& to) : from_(&from), to_(&to) {}

  TypeId copy(TypeId type);
  TypeList copy(TypeList list);

 private:
  const TypeTable* from_;
  TypeTable* to_;
  HashMap<TypeId, TypeId> copies_;
};

// A type as a programmer in `viewer` would write it: the types of that module and the builtin ones
// go unqualified. One that is too large to read is cut short with `…`.
std::string show_type(const TypeTable& types, TypeId type, Name viewer);
// " uses IO observes Time", or nothing.
std::string show_effects(const TypeTable& types, EffectSet effects, Name viewer);
std::string_view show_name(Name full_name, Name viewer);

}  // namespace plasma

// Checks that `==`, `compare`, `hash` and `show` meet only data without functions in it.
//
// A signature does not say that a generic function compares its values, and an opaque type does not
// say what it holds, so no module can check this alone. Each gives a few facts, and one cheap step
// puts them together. Editing a body then still rechecks only its own module.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ast/diagnostics/diagnostic.h"
#include "core/ir/module.h"

namespace plasma::core {

// A type parameter of a generic function.
struct TypeSlot {
  Name function;
  std::uint32_t index;

  bool operator==(const TypeSlot&) const = default;
};

// In these, a type without a name is a function type.

// A call fills `slot` with a type that has the caller's own parameter `from` in it.
struct PassesOn {
  TypeSlot slot;
  TypeSlot from;
};

// A call fills `slot` with a type that has `type` in it.
struct Supplies {
  TypeSlot slot;
  Name type;
  Span span;
};

// A field of `outer` has `inner` in its type. A library type whose values change holds itself.
struct Holds {
  Name outer;
  Name inner;
};

struct ComparisonFacts : Store<PassesOn, Supplies, Holds> {
  Name module;

  auto fields() { return std::tuple_cat(Store::fields(), std::tie(module)); }
};

// `unit` has been through `types`, and may have errors.
ComparisonFacts find_comparison_facts(const Module& unit);
std::string dump_comparison_facts(const ComparisonFacts& facts);

// `modules` are all that the program imports, `Builtin` and `Std` too. Gives the faults of each.
std::vector<Diagnostics> check_comparisons(std::span<const ComparisonFacts* const> modules);

}  // namespace plasma::core

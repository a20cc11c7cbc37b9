#pragma once

#include <algorithm>
#include <utility>

#include "precore/types/type_table.h"

namespace plasma::core {

// Compares types, leaving aside their effects and whatever is unknown in them.
class TypeComparison {
 public:
  // The variables in an expected type stand for `arguments`, if there are any.
  TypeComparison(const TypeTable& types, TypeList arguments)
      : types_(types), arguments_(arguments) {}

  bool agree(TypeId actual, TypeId expected) {
    if (actual == TypeTable::unknown || expected == TypeTable::unknown) return true;
    if (actual == expected && (arguments_.empty() || !types_[expected].has_variable)) return true;
    const TypeForm& form = types_[actual].form;
    return match(
        types_[expected].form, [](UnknownType) { return true; },
        [&](TypeVariable variable) {
          if (variable.index < arguments_.size()) {
            return TypeComparison(types_, {}).agree(actual, types_[arguments_[variable.index]]);
          }
          return is<TypeVariable>(form) && as<TypeVariable>(form)->index == variable.index;
        },
        [&](NamedType named) {
          const auto* other = as<NamedType>(form);
          return other && other->name == named.name && agree(other->arguments, named.arguments);
        },
        [&](FunctionType function) {
          const auto* other = as<FunctionType>(form);
          return other && agree(other->params, function.params) &&
                 agree(other->results, function.results);
        });
  }

 private:
  bool agree(TypeList actual, TypeList expected) {
    if (actual.size() != expected.size()) return false;
    if (actual.empty() || !compared_.emplace(actual.first, expected.first).second) return true;
    return std::ranges::equal(types_[actual], types_[expected],
                              [&](TypeId a, TypeId b) { return agree(a, b); });
  }

  const TypeTable& types_;
  TypeList arguments_;
  HashSet<std::pair<std::uint32_t, std::uint32_t>> compared_;  // A type may repeat its parts.
};

}  // namespace plasma::core

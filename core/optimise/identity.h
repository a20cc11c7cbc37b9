// Whether two operations do the same, given the same operands.
#pragma once

#include <bit>
#include <cstdint>

#include "core/ir/editor.h"

namespace plasma::core {

// Tells apart the operations of one kind, but for strings, whose numbers vary from run to run.
inline std::uint64_t detail_of(const Operation& operation) {
  if (const auto* number = as<IntLiteral>(operation)) return number->value;
  if (const auto* compute = as<Compute>(operation)) return static_cast<int>(compute->primitive);
  if (const auto* number = as<FloatLiteral>(operation)) {
    return std::bit_cast<std::uint64_t>(number->value);
  }
  const FuncId* function = function_in(operation);
  const auto* field = as<Field>(operation);
  return (function != nullptr ? std::uint64_t{function->index} << 32 : 0) |
         (field != nullptr ? field->index : 0);
}

inline bool is_same_operation(const Operation& a, const Operation& b) {
  if (a.index() != b.index()) return false;
  const auto* string = as<StringLiteral>(a);
  return string != nullptr ? *string == *as<StringLiteral>(b) : detail_of(a) == detail_of(b);
}

}  // namespace plasma::core

// How procedures are called.
//
// `swifttailcc` makes `musttail` work between any two signatures, and returns four values in
// registers. `swiftself` and `nest` each name a further register, so parameters lose none.
#pragma once

#include <span>
#include <string>

#include "codegen/llvm/text.h"

namespace plasma::llvm {

inline constexpr std::string_view convention = "swifttailcc";
inline constexpr std::string_view next_parameter = "i64 swiftself";
inline constexpr std::string_view roots_parameter = "ptr nest";

// Later results go through `plasma_results`. LLVM would use memory too, but not rightly in tail
// calls.
inline constexpr std::size_t most_register_results = 3;

// A structure, unless there is just one value or none.
inline std::string return_type(std::span<const core::Kind> results, bool collects) {
  const std::size_t count = std::min(results.size(), most_register_results);
  std::string types = collects ? "i64" : "";
  for (const core::Kind kind : results.first(count)) append_item(types, type_of(kind));
  if (types.empty()) return "void";
  return count + static_cast<int>(collects) == 1 ? types : '{' + types + '}';
}

}  // namespace plasma::llvm

#include "codegen/llvm/convention.h"

#include <algorithm>

namespace plasma::llvm {

// `swifttailcc` allows `musttail` between any two signatures, and returns four integers and four
// floats in registers. C's convention is quicker to compile.
std::string_view Convention::name() const {
  return jumps || has_cursor || results.size() > 1 ? "swifttailcc" : "ccc";
}

// `swiftself` names a further register, so the cursor takes none from the parameters.
std::string Convention::arguments(std::string_view cursor, std::string_view frame,
                                  std::string_view own) const {
  std::string list;
  if (has_cursor) append_item(list, fmt::format("i64 swiftself {}", cursor));
  if (collects) append_item(list, fmt::format("ptr {}", frame));
  if (!own.empty()) append_item(list, own);
  return list;
}

bool Convention::is_in_register(std::size_t result) const {
  constexpr std::size_t registers = 4;
  const auto floats =
      static_cast<std::size_t>(std::ranges::count(results.first(result), core::Kind::real));
  const bool is_float = results[result] == core::Kind::real;
  return (is_float ? floats : result - floats + static_cast<int>(has_cursor)) < registers;
}

std::string Convention::return_type() const {
  std::string types = has_cursor ? "i64" : "";
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (is_in_register(index)) append_item(types, type_of(results[index]));
  }
  if (types.empty()) return "void";
  return types.find(',') == std::string::npos ? types : '{' + types + '}';
}

}  // namespace plasma::llvm

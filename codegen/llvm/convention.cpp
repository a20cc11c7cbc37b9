#include "codegen/llvm/convention.h"

#include <algorithm>

namespace plasma::llvm {
namespace {

// The parameters that x86-64 has no register for. AArch64 has more.
std::vector<bool> past_the_registers(const Convention& convention) {
  int integers_left = convention.collects ? 5 : 6;
  int floats_left = 8;
  std::vector<bool> is_past;
  is_past.reserve(convention.params.size());
  for (const core::Kind kind : convention.params) {
    is_past.push_back(--(kind == core::Kind::real ? floats_left : integers_left) < 0);
  }
  return is_past;
}

}  // namespace

// `swifttailcc` allows `musttail` between any two signatures. It and `swiftcc` return four integers
// and four floats in registers. C's convention is quicker to compile.
//
// Under `swifttailcc` nothing may be passed on the stack. The callee would have to pop it, and
// LLVM 19 gets that wrong on the paths that it lets skip the prologue.
std::string_view Convention::name() const {
  if (jumps) return "swifttailcc";
  if (!has_cursor && results.size() <= 1) return "ccc";
  const std::vector<bool> is_past = past_the_registers(*this);
  return std::find(is_past.begin(), is_past.end(), true) == is_past.end() ? "swifttailcc"
                                                                          : "swiftcc";
}

std::vector<bool> Convention::extra_params() const {
  return jumps ? past_the_registers(*this) : std::vector<bool>(params.size());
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

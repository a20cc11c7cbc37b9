// The spelling of LLVM's IR.
#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "core/ir/primitives.h"

namespace plasma::llvm {

// An operand, without its type: `%v7`, `42` or a constant expression.
using Value = std::string;

// A reference is the number of a cell, so it too is an integer.
constexpr std::string_view type_of(core::Kind kind) {
  constexpr std::array<std::string_view, 4> types{"i64", "i32", "double", "i32"};
  return types[static_cast<int>(kind)];
}

// Any text, as a string of the IR.
std::string quoted(std::string_view text);

// Adds `item` to a list that has commas.
void append_item(std::string& list, std::string_view item);

// The same for a phi: it is `value` if control comes from `label`.
void append_choice(std::string& choices, std::string_view value, std::string_view label);

// The lines that a module needs for what it uses and does not define.
using Declarations = std::set<std::string>;

// The instructions of one function, as they are written.
class Code {
 public:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    add(format, fmt::make_format_args(args...));
  }
  // The same, for an instruction that gives a value.
  template <class... Args>
  Value let(fmt::format_string<Args...> format, Args&&... args) {
    return add_value(format, fmt::make_format_args(args...));
  }

  // Gives nothing if `type` is void. `rest` starts with the callee.
  Value call(std::string_view marker, std::string_view convention, std::string_view type,
             std::string_view rest);

  Value new_value() { return fmt::format("%v{}", values_++); }
  std::string new_label(std::string_view purpose) {
    return fmt::format("{}{}", purpose, labels_++);
  }
  void begin_block(std::string name);

  // Where instructions are going. To write elsewhere, swap it for another.
  struct Cursor {
    std::string* text = nullptr;
    std::string label;
    std::string location;  // As `, !dbg !3`.
  } cursor;
  std::size_t frame_size = 0;  // How many bytes of `%frame` it has used.

 private:
  void add(fmt::string_view format, fmt::format_args args);
  Value add_value(fmt::string_view format, fmt::format_args args);

  std::uint32_t values_ = 0;
  std::uint32_t labels_ = 0;
};

}  // namespace plasma::llvm

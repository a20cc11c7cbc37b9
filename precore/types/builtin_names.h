// The parts of the `Builtin` module that the compiler itself refers to.
#pragma once

#include "ast/base/name.h"

namespace plasma::builtin {

inline const Name module_name("Builtin");

inline const Name int_type("Builtin.Int");
inline const Name float_type("Builtin.Float");
inline const Name bool_type("Builtin.Bool");
inline const Name string_type("Builtin.String");
inline const Name code_point_type("Builtin.CodePoint");
inline const Name list_type("Builtin.List");
inline const Name array_type("Builtin.Array");
inline const Name maybe_type("Builtin.Maybe");
inline const Name result_type("Builtin.Result");
inline const Name io("Builtin.IO");

inline const Name list_nil("Builtin.list_nil");
inline const Name list_cons("Builtin.list_cons");

// `Builtin.Tuple2` and so on. Each has one constructor, which comes next among the symbols.
inline Name tuple_type(std::size_t size) { return Name(fmt::format("Builtin.Tuple{}", size)); }
inline bool is_tuple_type(Name type) {
  const std::string_view text = type.text();
  return text.substr(0, text.size() - 1) == "Builtin.Tuple";
}

// The types that only give out the values that they hold.
inline bool is_container(Name type) {
  return type == list_type || type == array_type || type == maybe_type || type == result_type ||
         is_tuple_type(type);
}

}  // namespace plasma::builtin

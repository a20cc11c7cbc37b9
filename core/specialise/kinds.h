// The types of specialised code: four kinds of register, and the signatures made of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/ir/primitives.h"
#include "precore/types/type_table.h"

namespace plasma::core {

inline std::optional<Kind> kind_named(std::string_view name) {
  for (std::size_t index = 0; index < kind_names.size(); ++index) {
    if (kind_names[index] == name) return static_cast<Kind>(index);
  }
  return std::nullopt;
}

// A specialised module's table starts as this one, so the kinds have the same ids in all of them.
inline TypeTable table_of_kinds() {
  TypeTable types;
  for (const std::string_view name : kind_names) types.add(NamedType{Name(name), {}});
  return types;
}

constexpr TypeId type_of(Kind kind) { return {static_cast<std::uint32_t>(kind) + 1}; }
constexpr bool is_kind(TypeId type) { return type.index - 1 < kind_names.size(); }
constexpr Kind kind_of(TypeId type) { return static_cast<Kind>(type.index - 1); }

}  // namespace plasma::core

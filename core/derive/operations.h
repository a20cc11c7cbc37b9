// The generic operations, and the code that they are given for a data type.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/ir/module.h"

namespace plasma::core {

enum class Generic : std::uint8_t { equal, compare, hash, show };

inline constexpr std::array<std::string_view, 4> generic_names{"equal", "compare", "hash", "show"};

constexpr std::string_view name_of(Generic generic) {
  return generic_names[static_cast<int>(generic)];
}

// Finds the functions that implement the operations, and adds those that the program lacks.
class Implementations {
 public:
  explicit Implementations(Module& program);

  // Builtin's declaration of the operation, or none if the program does not use it.
  FuncId declaration(Generic generic) const { return declarations_[static_cast<int>(generic)]; }
  TypeId signature(Generic generic, TypeId type);
  // It has the type parameters of the type, and applies the declaration to the fields. None if the
  // type is a builtin one that the library gives none.
  FuncId implementation(Generic generic, Name type);

 private:
  class Writer;

  bool can_implement(const Function& function, Generic generic, const DataType& data);

  Module& program_;
  std::array<FuncId, generic_names.size()> declarations_;
  HashMap<Name, FuncId> functions_;  // Those written by hand, and the primitives that are added.
  HashMap<std::pair<Generic, Name>, FuncId> chosen_;
  HashMap<Name, DataId> data_types_;
};

}  // namespace plasma::core

// Reading and changing a field by name are calls of functions that the compiler writes.
#pragma once

#include <span>

#include "core/ir/body.h"

namespace plasma::core {

// Where one constructor holds the field.
struct FieldPlace {
  FuncId constructor;
  std::uint32_t index;
  std::uint32_t fields;  // How many the constructor has.
};

// Takes a record and gives its field or, if it `changes`, also takes a value and gives a copy.
Body accessor_body(std::span<const FieldPlace> places, bool changes);

}  // namespace plasma::core

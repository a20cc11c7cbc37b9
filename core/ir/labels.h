#pragma once

#include <utility>

#include "core/ir/body.h"

namespace plasma::core {

// Tells apart the labels of one `Switch`, in a form that can be hashed.
using LabelKey = std::pair<std::int64_t, Name>;

inline LabelKey key_of(const CaseLabel& label) {
  return match(
      label, [](IntLiteral number) { return LabelKey(number.value, {}); },
      [](StringLiteral string) { return LabelKey(0, string.text); },
      [](FuncId constructor) { return LabelKey(constructor.index, {}); });
}

}  // namespace plasma::core

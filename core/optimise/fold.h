// Works out primitives in advance, exactly as the engines would.
#pragma once

#include <optional>

#include "core/ir/body.h"

namespace plasma::core {

// The literal that `primitive` gives, if that is known and it does not fail. The operands are given
// as the operations that make them, and a lone one is given twice.
std::optional<Operation> fold(PrimitiveId primitive, const Operation& left, const Operation& right);

// Whether `primitive` gives its first operand back when its second is `number`.
bool is_identity(PrimitiveId primitive, std::int64_t number);

}  // namespace plasma::core

#pragma once

#include <span>

#include "ast/base/containers.h"
#include "codegen/interpreter/instructions.h"

namespace plasma::interpreter {

// Orders moves that are to happen all at once, so that none spoils the source of a later one. It
// breaks each cycle by way of `spare`. No slot may be moved to itself, or be written twice.
SmallVector<Move> in_sequence(std::span<const Move> moves, Slot spare);

}  // namespace plasma::interpreter

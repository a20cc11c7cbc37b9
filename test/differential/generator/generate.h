// Writes random programs that are well typed and that end, though some take too long about it.
#pragma once

#include <cstdint>

#include "test/differential/generator/draft.h"

namespace plasma::generator {

// The entrypoint is in `main.p`, and must be given no arguments.
Draft generate(std::uint64_t seed);

}  // namespace plasma::generator

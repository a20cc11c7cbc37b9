#pragma once

#include "ast/base/parallel.h"
#include "ast/diagnostics/diagnostic.h"
#include "codegen/pz/program.h"

namespace plasma::pz {

// Checks every id, kind and count, the order of blocks, and that each register is set before it is
// used. What a reference points to is trusted, and so are ranges, which no file or text can spoil.
// The diagnostics have no place.
Diagnostics verify(const Program& program, const ParallelFor& parallel = sequential_for);

}  // namespace plasma::pz

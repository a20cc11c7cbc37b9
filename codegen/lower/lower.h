// Turns specialised core into PZ. It first settles what everything becomes (plan.h), so that the
// functions can then be lowered on all cores (procedure.h).
#pragma once

#include "ast/base/parallel.h"
#include "codegen/pz/program.h"
#include "core/ir/module.h"

namespace plasma {

// `program` must be specialised, and have an entrypoint.
pz::Program lower_to_pz(const core::Module& program, const ParallelFor& parallel);

}  // namespace plasma

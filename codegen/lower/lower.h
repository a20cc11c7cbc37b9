#pragma once

#include "ast/base/parallel.h"
#include "codegen/pz/program.h"
#include "core/ir/module.h"

namespace plasma {

// `program` must be specialised, and have an entrypoint.
pz::Program lower_to_pz(const core::Module& program, const ParallelFor& parallel);

}  // namespace plasma

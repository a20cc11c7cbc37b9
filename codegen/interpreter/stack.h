// The interpreter's stack, as the runtime sees it.
#pragma once

#include "codegen/interpreter/sites.h"
#include "codegen/runtime/engine.h"

namespace plasma::interpreter {

// Gives the outermost frame. The runtime is one to a process, and so the stack is too.
Bits* start_stack(Sites& sites, std::uint32_t largest_frame);

// These two need the machine to be paused. The first gives how many cells it has looked through.
std::size_t visit_stack_roots(runtime::VisitRoots visit, runtime::Wanted wanted);
void visit_stack_frames(runtime::VisitFrame visit);

}  // namespace plasma::interpreter

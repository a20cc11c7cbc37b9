// Turns PZ into LLVM's textual IR, which suits any 64-bit little-endian target.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ast/base/parallel.h"
#include "codegen/pz/program.h"

namespace plasma::llvm {

// One module. With a `function`, it defines only the procedures that `pz::is_named` it.
std::string emit_whole(const pz::Program& program, std::string_view function = {});

// Modules to compile apart and link together. A small edit to the program changes few of them.
std::vector<std::string> emit_pieces(const pz::Program& program, const ParallelFor& parallel);

}  // namespace plasma::llvm

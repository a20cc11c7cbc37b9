// Turns PZ into LLVM's textual IR, which suits any 64-bit little-endian target.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ast/base/parallel.h"
#include "codegen/pz/program.h"

namespace plasma::llvm {

// The procedures, as one module. With a `function`, it defines only the procedures that
// `pz::is_named` it.
std::string emit_whole(const pz::Program& program, std::string_view function = {});

struct Piece {
  std::string text;
  // False for data, and for a procedure so long that LLVM would take minutes over it.
  bool is_worth_optimising = true;
};

// Modules to compile apart and link together. A small edit to the program changes few of them.
std::vector<Piece> emit_pieces(const pz::Program& program, const ParallelFor& parallel);

}  // namespace plasma::llvm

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
std::string emit_whole(const pz::Program& program, int level, std::string_view function = {});

// How much work a module is worth. Core has been through the optimiser already, so LLVM's passes
// over IR gain little except in arithmetic and in loops over arrays, and they take longer than all
// the rest.
enum class Effort : std::uint8_t {
  least,         // For data, -O0, and a procedure so long that more would take minutes.
  machine_code,  // Good instructions and registers for the IR as it stands.
  full,
};

constexpr Effort most_effort(int level) { return static_cast<Effort>(level); }

struct Piece {
  std::string text;
  Effort effort = Effort::full;
};

// Modules to compile apart and link together. A small edit to the program changes few of them.
std::vector<Piece> emit_pieces(const pz::Program& program, int level, const ParallelFor& parallel);

}  // namespace plasma::llvm

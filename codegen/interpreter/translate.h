// Turns PZ into the interpreter's code.
#pragma once

#include <span>
#include <vector>

#include "codegen/interpreter/foreign.h"
#include "codegen/interpreter/sites.h"

namespace plasma::interpreter {

// It points into the program and the foreign functions that it was made from.
struct Executable {
  // Starts with a call of the entry, which leaves the exit code in slot 0 and stops the machine.
  std::vector<std::byte> code;
  Sites sites;
  std::uint32_t largest_frame = 0;  // In slots.

  std::vector<Cell> statics;
  std::vector<Ref> reference_globals;
  std::vector<Bits> plain_globals;
};

Executable translate(const pz::Program& program, std::span<const ForeignFunction> foreigns);

}  // namespace plasma::interpreter

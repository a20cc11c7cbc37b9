// The `.pz` file of a linked program. docs/pz.md gives the format, which later releases must read.
#pragma once

#include <string>
#include <string_view>

#include "ast/base/parallel.h"
#include "ast/diagnostics/diagnostic.h"
#include "codegen/pz/program.h"

namespace plasma::pz {

inline constexpr std::uint32_t file_version = 1;

// The bytes start with a `#!` line.
std::string write_file(const Program& program, const ParallelFor& parallel = sequential_for);

// Takes any bytes, and gives a verified program or says what they are instead: upstream's bytecode,
// a damaged file, one from a later release, or something else. The diagnostics have no place.
Outcome<Program> read_file(std::string_view bytes, const ParallelFor& parallel = sequential_for);

}  // namespace plasma::pz

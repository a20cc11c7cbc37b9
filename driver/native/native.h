// Installs PZ as native code, by running clang. The diagnostics of these functions have no place.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "ast/base/parallel.h"
#include "ast/diagnostics/diagnostic.h"
#include "codegen/pz/program.h"

namespace plasma::native {

struct Options {
  int level = 2;                                 // Of optimisation: 0, 1 or 2.
  std::string target;                            // A triple, or empty for this machine.
  std::vector<std::filesystem::path> c_sources;  // C or C++, with the foreign functions.
  // A folder where object files are kept by content, for the next build. Empty keeps none.
  std::filesystem::path cache;
};

// Both write `output` atomically.
Diagnostics build_executable(const pz::Program& program, const std::filesystem::path& output,
                             const Options& options, const ParallelFor& parallel);
// Compiles `c_sources` to a shared library, for the interpreter's `RunOptions::libraries`.
Diagnostics build_foreign_library(const std::filesystem::path& output, const Options& options);

// Only if `build_foreign_library` made it.
void remove_foreign_library(const std::filesystem::path& path);

// For `plasma dump asm`. An empty `function` means all of them.
Outcome<std::string> assembly(const pz::Program& program, std::string_view function,
                              const Options& options);

}  // namespace plasma::native

#pragma once

#include <string>
#include <vector>

#include "ast/diagnostics/diagnostic.h"
#include "codegen/pz/program.h"

namespace plasma {

struct RunOptions {
  std::vector<std::string> arguments;  // Without the program's own name.
  // Shared libraries that hold its foreign functions. The C library is searched after them.
  std::vector<std::string> libraries;
};

// Runs a verified program as this process, and gives its exit code. A run-time error, or a call of
// `exit`, ends the process. If there are diagnostics, which have no place, nothing has run.
Outcome<int> interpret(const pz::Program& program, const RunOptions& options);

}  // namespace plasma

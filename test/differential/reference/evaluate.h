// The meaning of a program, against which the engines are judged.
//
// It walks core as `types` gave it, so it owes nothing to `matches`, `link`, `derive`,
// `specialise`, the optimiser, PZ or the runtime. Only the library comes with its matches compiled.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ir/module.h"

namespace plasma::reference {

struct Behaviour {
  std::string output;  // Standard output, and then the message of a run-time error.
  int exit_code;
  bool has_failed;
};

// Runs an entrypoint that takes the command line, which is empty. Gives nothing if that would take
// more than `most_steps`. Use it on a deep stack.
std::optional<Behaviour> evaluate(const std::vector<const core::Module*>& modules,
                                  std::size_t most_steps);

}  // namespace plasma::reference

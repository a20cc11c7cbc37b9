// The optimiser is a list of passes over a specialised program. docs/optimiser.md describes them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "ast/base/parallel.h"
#include "core/ir/module.h"

namespace plasma::core {

struct Optimisation {
  std::string_view name;
  std::string_view summary;
  Module (*run)(Module program, const ParallelFor& parallel);
};

enum class Level : std::uint8_t { o0, o1, o2 };

// Each pass once.
std::span<const Optimisation> all_optimisations();
// In the order in which they run. Some run more than once.
std::vector<Optimisation> optimisations_at(Level level);

}  // namespace plasma::core

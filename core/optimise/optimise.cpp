#include "core/optimise/optimise.h"

#include <array>

#include "core/optimise/passes.h"

namespace plasma::core {
namespace {

// clang-format off
constexpr Optimisation closures{"higher-order", "copy functions for the closures they are passed", specialise_closures};
constexpr Optimisation fusion{"fuse", "join producers to their consumers", fuse};
constexpr Optimisation loops{"loops", "turn self tail calls into loops", make_loops};
constexpr Optimisation holes{"holes", "turn recursion under a constructor into loops", make_holes};
constexpr Optimisation sums{"accumulate", "turn recursion under a sum or a product into loops", accumulate};
constexpr Optimisation shrink{"simplify", "inline small functions, and work out what is known", simplify};
constexpr Optimisation grow{"inline", "simplify, inlining larger functions", inline_more};
constexpr Optimisation unrolling{"unroll", "inline small recursive functions into themselves", unroll};
constexpr Optimisation peeling{"peel", "inline the base cases of recursive functions", peel};
constexpr Optimisation thread{"thread", "skip the branches that a jump decides", thread_jumps};
constexpr Optimisation sinking{"sink", "move what only one arm needs into that arm", sink};
constexpr Optimisation pruning{"prune", "drop the functions that nothing reaches", prune};
// clang-format on

constexpr std::array all{closures, fusion,    loops,   holes,  sums,    shrink,
                         grow,     unrolling, peeling, thread, sinking, pruning};

}  // namespace

std::span<const Optimisation> all_optimisations() { return all; }

std::vector<Optimisation> optimisations_at(Level level) {
  switch (level) {
    case Level::o0:
      return {};
    case Level::o1:
      return {closures, loops, holes, shrink, thread, closures, loops, shrink, thread};
    case Level::o2:
      // clang-format off
      return {closures, shrink, thread, closures, shrink, thread, fusion,
              loops, holes, shrink, thread, closures, loops, grow, thread, closures, loops,
              sums, shrink, thread, unrolling, thread, peeling, thread, shrink, pruning, sinking};
      // clang-format on
  }
  return {};
}

}  // namespace plasma::core

// What the optimiser keeps about each function of a specialised program. A pass chooses its work
// from these, and reads only the bodies that it may change: that is what makes it quick.
#pragma once

#include <cstdint>

#include "ast/base/containers.h"
#include "core/ir/body.h"

namespace plasma::core {

struct Summary {
  // A call of a function, or a closure of one.
  struct Edge {
    FuncId callee;
    std::uint32_t operands;
    bool is_closure;
    bool is_in_loop;
  };

  SmallVector<Edge, 4> edges;
  std::uint32_t size = 0;  // Roughly, in machine instructions.
  bool has_code = false;
  bool is_root = false;    // It is the entrypoint, or is exported.
  bool is_cached = false;  // It is a constant that cannot be laid out before the program runs.
  bool has_loop = false;
  bool has_branch = false;
  bool has_junction = false;  // A join point, not a loop's, takes parameters and branches.
  bool has_apply = false;
  bool has_tail_recursion = false;
  bool has_final_recursion = false;  // Its last call before some return is of itself.
  bool is_simplified = false;        // The simplifier has nothing more to do here.
};

}  // namespace plasma::core

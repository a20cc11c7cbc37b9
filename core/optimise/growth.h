// The budget for making code larger.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/optimise/call_graph.h"

namespace plasma::core {

// Without a profile, a pass must copy everywhere to help the few places that matter. So its limit
// on the size of what it copies is halved each time that the program doubles. The steps are coarse
// so that an edit seldom changes how the rest of the program is compiled.
class Growth {
 public:
  Growth(const Module& program, const CallGraph& graph) {
    std::uint64_t size = 0;
    for (const FuncId id : graph.bottom_up()) size += program.summaries[id].size;
    halvings_ = std::bit_width(size / largest_unrestrained);
  }

  bool is_restrained() const { return halvings_ > 0; }
  std::uint32_t limit(std::uint32_t unrestrained) const { return unrestrained >> halvings_; }

 private:
  static constexpr std::uint64_t largest_unrestrained = 12'000;  // About 8,000 lines of source.

  std::uint64_t halvings_;
};

}  // namespace plasma::core

#pragma once

#include <cstddef>
#include <functional>

namespace plasma {

// Runs `job(0)` to `job(count - 1)` in any order, perhaps at once, and returns when all are done.
// The driver hands one to passes that work function by function, so that they own no threads.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

inline void sequential_for(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t index = 0; index < count; ++index) job(index);
}

}  // namespace plasma

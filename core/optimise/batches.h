#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "ast/base/parallel.h"

namespace plasma::core {

// Calls `job` with runs of `items`, perhaps at once. A run is long enough that its items can share
// the cost of a job's working memory.
template <class Item, class Job>
void in_batches(const ParallelFor& parallel, const std::vector<Item>& items, Job job) {
  constexpr std::size_t size = 128;
  const auto run = [&](std::size_t batch) {
    const std::span<const Item> rest = std::span(items).subspan(batch * size);
    job(rest.first(std::min(size, rest.size())));
  };
  if (items.size() > size) {
    parallel((items.size() + size - 1) / size, run);
  } else if (!items.empty()) {
    run(0);
  }
}

}  // namespace plasma::core

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/ir/module.h"

namespace plasma::core {

// Tarjan's strongly connected components, without recursion. Two functions get the same leader
// exactly when each reaches the other. `successors` gives a function's as an indexable sequence.
template <class Successors>
IdMap<Function, FuncId> find_components(Range<Function> functions, Successors successors) {
  struct Step {
    FuncId id;
    std::uint32_t height;  // Of `open`, with this on top.
    std::size_t followed = 0;
  };
  IdMap<Function, FuncId> leaders(functions.size());
  IdMap<Function, std::uint32_t> lowest(functions.size());  // 0 until it is visited.
  std::vector<FuncId> open;
  std::vector<Step> path;
  const auto enter = [&](FuncId id) {
    open.push_back(id);
    path.push_back({id, lowest[id] = open.size()});
  };
  for (const FuncId root : functions) {
    if (lowest[root] == 0) enter(root);
    while (!path.empty()) {
      auto& [id, height, followed] = path.back();
      const auto& next = successors(id);
      if (followed == next.size()) {
        for (; lowest[id] == height && open.size() >= height; open.pop_back()) {
          leaders[open.back()] = id;
        }
        path.pop_back();
      } else if (lowest[next[followed]] == 0) {
        enter(next[followed]);
      } else if (const FuncId seen = next[followed++]; !leaders[seen]) {
        lowest[id] = std::min(lowest[id], lowest[seen]);
      }
    }
  }
  return leaders;
}

}  // namespace plasma::core

// How the functions of a specialised program are used. It is made from their summaries alone.
#pragma once

#include <vector>

#include "core/ir/module.h"

namespace plasma::core {

class CallGraph {
 public:
  struct Node {
    // How often the functions that are reached name this one.
    std::uint32_t calls = 0;
    std::uint32_t closures = 0;
    bool is_reached = false;    // From the entrypoint or an exported function.
    bool breaks_cycle = false;  // Every cycle has one of these.
    bool calls_itself = false;
    bool is_hot = false;  // It is reached through a loop, a recursion or a closure.
  };

  explicit CallGraph(const Module& program);

  const Node& operator[](FuncId id) const { return nodes_[id]; }
  // The functions with code that are reached. Each comes after those that it names, other than
  // those that break cycles.
  const std::vector<FuncId>& bottom_up() const { return bottom_up_; }

 private:
  void search_from(const Module& program, FuncId root);

  IdMap<Function, Node> nodes_;
  IdMap<Function, bool> is_under_way_;
  std::vector<FuncId> bottom_up_;
};

}  // namespace plasma::core

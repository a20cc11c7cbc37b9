// Which functions of a specialised program call, or make closures of, which others.
#pragma once

#include <span>
#include <vector>

#include "ast/base/parallel.h"
#include "core/ir/module.h"
#include "core/optimise/effects.h"

namespace plasma::core {

class CallGraph {
 public:
  struct Edge {
    FuncId callee;
    bool is_closure;
    std::uint32_t operands;
  };

  struct Node {
    std::span<const Edge> edges;
    std::uint32_t size = 0;  // Roughly, in machine instructions.
    // How often the functions that are reached name this one.
    std::uint32_t calls = 0;
    std::uint32_t closures = 0;
    bool is_reached = false;    // From the entrypoint or an exported function.
    bool breaks_cycle = false;  // Every cycle has one of these.
    bool calls_itself = false;
  };

  CallGraph(const Module& program, const ParallelFor& parallel);

  const Node& operator[](FuncId id) const { return nodes_[id]; }
  // The functions with code that are reached. Each comes after those that it names, other than
  // those that break cycles.
  const std::vector<FuncId>& bottom_up() const { return bottom_up_; }

 private:
  void search_from(const Module& program, FuncId root);

  IdMap<Function, Node> nodes_;
  IdMap<Function, std::vector<Edge>> edges_;  // Of a whole batch, under its first function.
  IdMap<Function, bool> is_under_way_;
  std::vector<FuncId> bottom_up_;
};

inline bool is_root(const Function& function) {
  return function.is_entrypoint || function.is_exported;
}

// Every function with code.
std::vector<FuncId> functions_with_code(const Module& program);

// The call whose results `block` returns at once, or null.
const Let* tail_call_of(const Body& body, const Block& block);

}  // namespace plasma::core

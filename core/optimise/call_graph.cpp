#include "core/optimise/call_graph.h"

#include <ranges>

#include "core/optimise/summarise.h"

namespace plasma::core {

CallGraph::CallGraph(const Module& program)
    : nodes_(program.count<Function>()), is_under_way_(program.count<Function>()) {
  for (const FuncId id : functions_with(program, &Summary::is_root)) {
    if (!nodes_[id].is_reached) search_from(program, id);
  }
  for (const FuncId id : std::views::reverse(bottom_up_)) {
    const bool is_hot = nodes_[id].is_hot |= nodes_[id].breaks_cycle;
    for (const Summary::Edge edge : program.summaries[id].edges) {
      nodes_[edge.callee].is_hot |= is_hot || edge.is_in_loop || edge.is_closure;
    }
  }
}

void CallGraph::search_from(const Module& program, FuncId root) {
  std::vector<std::pair<FuncId, std::span<const Summary::Edge>>> path;  // With the edges to follow.
  const auto enter = [&](FuncId id) {
    nodes_[id].is_reached = true;
    if (!program.summaries[id].has_code) return;
    is_under_way_[id] = true;
    path.emplace_back(id, view(program.summaries[id].edges));
  };
  enter(root);
  while (!path.empty()) {
    auto& [id, edges] = path.back();
    if (edges.empty()) {
      is_under_way_[id] = false;
      bottom_up_.push_back(id);
      path.pop_back();
      continue;
    }
    const Summary::Edge edge = std::exchange(edges, edges.subspan(1)).front();
    Node& callee = nodes_[edge.callee];
    ++(edge.is_closure ? callee.closures : callee.calls);
    callee.breaks_cycle |= is_under_way_[edge.callee];
    callee.calls_itself |= edge.callee == id && !edge.is_closure;
    if (!callee.is_reached) enter(edge.callee);
  }
}

}  // namespace plasma::core

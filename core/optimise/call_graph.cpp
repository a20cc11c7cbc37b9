#include "core/optimise/call_graph.h"

#include "core/optimise/batches.h"

namespace plasma::core {
namespace {

// Adds the edges of `body`, and gives its size.
std::uint32_t survey(const Body& body, std::vector<CallGraph::Edge>& edges) {
  std::uint32_t size = body.count<Block>() - 1;
  for (const Let& let : body.all<Let>()) {
    if (const auto* call = as<Call>(let.operation)) {
      edges.push_back({call->callee, false, let.operands.size()});
    } else if (const auto* closure = as<Closure>(let.operation)) {
      edges.push_back({closure->callee, true, let.operands.size()});
    }
    // Literals are free, and wide calls and objects cost more.
    size += is<Call>(let.operation) || !let.operands.empty() ? 1 + let.operands.size() / 3 : 0;
  }
  return size;
}

}  // namespace

CallGraph::CallGraph(const Module& program, const ParallelFor& parallel)
    : nodes_(program.count<Function>()),
      edges_(program.count<Function>()),
      is_under_way_(program.count<Function>()) {
  const std::vector<FuncId> functions = functions_with_code(program);
  in_batches(parallel, functions, [&](std::span<const FuncId> batch) {
    std::vector<Edge>& edges = edges_[batch.front()];
    std::vector<std::size_t> starts{0};
    for (const FuncId id : batch) {
      nodes_[id].size = survey(program[id].body, edges);
      starts.push_back(edges.size());
    }
    for (std::size_t index = 0; index < batch.size(); ++index) {
      nodes_[batch[index]].edges =
          std::span(edges).subspan(starts[index], starts[index + 1] - starts[index]);
    }
  });
  for (const FuncId id : functions) {
    if (is_root(program[id]) && !nodes_[id].is_reached) search_from(program, id);
  }
}

void CallGraph::search_from(const Module& program, FuncId root) {
  std::vector<std::pair<FuncId, std::size_t>> path;  // With how many edges have been followed.
  const auto enter = [&](FuncId id) {
    nodes_[id].is_reached = true;
    if (!is<Code>(program[id].definition)) return;
    is_under_way_[id] = true;
    path.emplace_back(id, 0);
  };
  enter(root);
  while (!path.empty()) {
    auto& [id, followed] = path.back();
    if (followed == nodes_[id].edges.size()) {
      is_under_way_[id] = false;
      bottom_up_.push_back(id);
      path.pop_back();
      continue;
    }
    const Edge edge = nodes_[id].edges[followed++];
    Node& callee = nodes_[edge.callee];
    ++(edge.is_closure ? callee.closures : callee.calls);
    callee.breaks_cycle |= is_under_way_[edge.callee];
    callee.calls_itself |= edge.callee == id && !edge.is_closure;
    if (!callee.is_reached) enter(edge.callee);
  }
}

std::vector<FuncId> functions_with_code(const Module& program) {
  std::vector<FuncId> functions;
  for (const FuncId id : program.ids<Function>()) {
    if (is<Code>(program[id].definition)) functions.push_back(id);
  }
  return functions;
}

const Let* tail_call_of(const Body& body, const Block& block) {
  if (!is<Return>(block.tail.transfer) || block.lets.empty()) return nullptr;
  const Let& last = body[block.lets.back()];
  if (!is<Call>(last.operation) && !is<Apply>(last.operation)) return nullptr;
  if (last.results.size() != block.tail.operands.size()) return nullptr;
  for (std::uint32_t index = 0; index < last.results.size(); ++index) {
    if (last.results[index] != body[block.tail.operands[index]]) return nullptr;
  }
  return &last;
}

}  // namespace plasma::core

// Decides what to inline from the call graph alone, and then rewrites the functions that are left.
// Each reads the others as they were before the pass, so they can all be rewritten at once.

#include <algorithm>

#include "core/optimise/batches.h"
#include "core/optimise/call_graph.h"
#include "core/optimise/passes.h"
#include "core/optimise/simplifier.h"

namespace plasma::core {
namespace {

using When = Inlining::When;

// No larger than the call itself, or hardly.
constexpr std::uint32_t heaviest_always_inlined = 8;
constexpr std::uint32_t heaviest_inlined_once = 600;

struct Limits {
  std::uint32_t heaviest_inlined;
  std::uint32_t heaviest_unrolled;
};

When when_to_inline(const Function& function, const CallGraph::Node& node, const Inlining& facts,
                    Limits limits) {
  if (function.is_constant && !std::ranges::all_of(function.body.all<Let>(), can_be_static))
    return When::never;
  if (node.breaks_cycle) {
    return node.calls_itself && facts.weight <= limits.heaviest_unrolled ? When::into_itself
                                                                         : When::never;
  }
  if (facts.depth + 1 >= deepest_inlining) return When::never;
  if (facts.weight <= heaviest_always_inlined) return When::always;
  const bool is_used_once = node.calls == 1 && node.closures == 0 && !is_root(function);
  return facts.weight <= (is_used_once ? heaviest_inlined_once : limits.heaviest_inlined)
             ? When::if_room
             : When::never;
}

bool is_inlined(const Inlining& facts) {
  return facts.when == When::always || facts.when == When::if_room;
}

Module simplify_within(Limits limits, Module program, const ParallelFor& parallel) {
  const CallGraph graph(program, parallel);
  IdMap<Function, Inlining> plan(program.count<Function>());
  IdMap<Function, bool> is_pending(program.count<Function>());
  std::vector<FuncId> wave;
  for (const FuncId id : graph.bottom_up()) {
    Inlining& facts = plan[id];
    std::uint64_t weight = graph[id].size;
    for (const CallGraph::Edge edge : graph[id].edges) {
      if (edge.is_closure || !is_inlined(plan[edge.callee])) continue;
      weight += plan[edge.callee].weight;
      facts.depth = std::max(facts.depth, plan[edge.callee].depth + 1);
    }
    facts.weight = std::min<std::uint64_t>(weight, UINT32_MAX);
    facts.when = when_to_inline(program[id], graph[id], facts, limits);
    if (program[id].is_simplified && facts.depth == 0 && facts.when != When::into_itself) continue;
    // One that is inlined everywhere is rewritten only if some caller turns out to have no room.
    is_pending[id] = is_inlined(facts) && graph[id].closures == 0 && !is_root(program[id]);
    if (!is_pending[id]) wave.push_back(id);
  }

  IdMap<Function, Body> bodies(program.count<Function>());
  IdMap<Function, std::vector<FuncId>> still_called(program.count<Function>());
  while (!wave.empty()) {
    in_batches(parallel, wave, [&](std::span<const FuncId> batch) {
      Simplifier simplifier(program, plan);
      for (const FuncId id : batch) {
        bodies[id] = simplifier.simplify(id);
        for (const Let& let : bodies[id].all<Let>()) {
          const auto* call = as<Call>(let.operation);
          if (call != nullptr && is_pending[call->callee]) still_called[id].push_back(call->callee);
        }
      }
    });
    in_batches(parallel, wave, [&](std::span<const FuncId> batch) {
      for (const FuncId id : batch) {
        program[id].body = std::move(bodies[id]);
        program[id].is_simplified = true;
      }
    });
    for (const FuncId id : std::exchange(wave, {})) {
      for (const FuncId callee : still_called[id]) {
        if (is_pending[callee]) wave.push_back(callee);
        is_pending[callee] = false;
      }
    }
  }
  return program;
}

}  // namespace

Module simplify(Module program, const ParallelFor& parallel) {
  return simplify_within({.heaviest_inlined = 20, .heaviest_unrolled = 0}, std::move(program),
                         parallel);
}

Module inline_more(Module program, const ParallelFor& parallel) {
  return simplify_within({.heaviest_inlined = 80, .heaviest_unrolled = 0}, std::move(program),
                         parallel);
}

Module unroll(Module program, const ParallelFor& parallel) {
  return simplify_within({.heaviest_inlined = 20, .heaviest_unrolled = 30}, std::move(program),
                         parallel);
}

}  // namespace plasma::core

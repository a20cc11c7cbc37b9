// Decides what to inline from the call graph alone, and then rewrites the functions that are left.
// Each reads the others as they were before the pass, so they can all be rewritten at once.

#include <algorithm>

#include "core/optimise/call_graph.h"
#include "core/optimise/growth.h"
#include "core/optimise/passes.h"
#include "core/optimise/simplifier.h"

namespace plasma::core {
namespace {

using When = Inlining::When;

// No larger than the call itself, or hardly.
constexpr std::uint32_t heaviest_always_inlined = 8;
constexpr std::uint32_t heaviest_inlined_once = 600;
// A loop spreads the cost of a call over its rounds.
constexpr std::uint32_t weight_of_loops = 12;

struct Limits {
  std::uint32_t heaviest_inlined;
  std::uint32_t heaviest_unrolled;
  bool is_thorough = false;  // Then even a function that has nothing to inline is rewritten.
};

When when_to_inline(const Summary& summary, const CallGraph::Node& node, const Inlining& facts,
                    Limits limits) {
  if (summary.is_cached) return When::never;
  if (node.breaks_cycle) {
    return node.calls_itself && facts.weight <= limits.heaviest_unrolled ? When::into_itself
                                                                         : When::never;
  }
  if (facts.depth + 1 >= deepest_inlining) return When::never;
  if (facts.weight <= heaviest_always_inlined) return When::always;
  // Code that runs a few times gains only if it shows which closures are made.
  if (!node.is_hot && !facts.makes_closure) return When::never;
  const bool is_used_once = node.calls == 1 && node.closures == 0 && !summary.is_root;
  return facts.weight <= (is_used_once ? heaviest_inlined_once : limits.heaviest_inlined)
             ? When::if_room
             : When::never;
}

Module simplify_within(Limits limits, Module program, const ParallelFor& parallel) {
  const CallGraph graph(program);
  const Growth growth(program, graph);
  limits = {growth.limit(limits.heaviest_inlined), growth.limit(limits.heaviest_unrolled),
            limits.is_thorough || !growth.is_restrained()};
  IdMap<Function, Inlining> plan(program.count<Function>());
  IdMap<Function, bool> is_pending(program.count<Function>());
  std::vector<FuncId> wave;
  for (const FuncId id : graph.bottom_up()) {
    Inlining& facts = plan[id];
    const Summary& summary = program.summaries[id];
    std::uint64_t weight =
        summary.size + (summary.has_loop && !graph[id].calls_itself ? weight_of_loops : 0);
    for (const Summary::Edge edge : summary.edges) {
      const Inlining& callee = plan[edge.callee];
      facts.makes_closure |= edge.is_closure;
      if (edge.is_closure || !callee.is_inlined()) continue;
      weight += callee.weight;
      facts.depth = std::max(facts.depth, callee.depth + 1);
      facts.makes_closure |= callee.makes_closure;
    }
    facts.weight = std::min<std::uint64_t>(weight, UINT32_MAX);
    facts.when = when_to_inline(summary, graph[id], facts, limits);
    const bool inlines = facts.depth > 0 || facts.when == When::into_itself;
    if (!inlines && (summary.is_simplified || !limits.is_thorough)) continue;
    // One that is inlined everywhere is rewritten only if some caller turns out to have no room.
    is_pending[id] = facts.is_inlined() && graph[id].closures == 0 && !summary.is_root;
    if (!is_pending[id]) wave.push_back(id);
  }

  while (!wave.empty()) {
    simplify_together(program, plan, wave, parallel);
    for (const FuncId id : std::exchange(wave, {})) {
      for (const Summary::Edge edge : program.summaries[id].edges) {
        if (is_pending[edge.callee]) wave.push_back(edge.callee);
        is_pending[edge.callee] = false;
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
  return simplify_within({.heaviest_inlined = 80, .heaviest_unrolled = 0, .is_thorough = true},
                         std::move(program), parallel);
}

Module unroll(Module program, const ParallelFor& parallel) {
  return simplify_within({.heaviest_inlined = 20, .heaviest_unrolled = 30}, std::move(program),
                         parallel);
}

}  // namespace plasma::core

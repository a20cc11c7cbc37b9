#include "core/ir/editor.h"
#include "core/optimise/batches.h"
#include "core/optimise/call_graph.h"
#include "core/optimise/passes.h"
#include "core/optimise/summarise.h"

namespace plasma::core {

Module prune(Module program, const ParallelFor& parallel) {
  const CallGraph graph(program);
  IdMap<Function, FuncId> renumbered(program.count<Function>());
  std::uint32_t kept = 0;
  for (const FuncId id : program.ids<Function>()) {
    if (graph[id].is_reached || is<Constructor>(program[id].definition)) renumbered[id] = {kept++};
  }
  if (kept == program.count<Function>()) return program;

  in_batches(
      parallel, functions_with(program, &Summary::has_code), [&](std::span<const FuncId> batch) {
        for (const FuncId id : batch) {
          if (!renumbered[id]) program[id].body = {};
          for_each_mention(program[id].body, [&](FuncId& other) { other = renumbered[other]; });
          for (Summary::Edge& edge : program.summaries[id].edges)
            edge.callee = renumbered[edge.callee];
        }
      });
  for (DataType& type : program.all<DataType>()) {
    if (!type.constructors.empty())
      type.constructors.first = renumbered[type.constructors[0]].index;
  }
  for (const FuncId id : program.ids<Function>()) {
    if (!renumbered[id] || renumbered[id] == id) continue;
    program[renumbered[id]] = std::move(program[id]);
    program.summaries[renumbered[id]] = std::move(program.summaries[id]);
  }
  program.all<Function>().resize(kept);
  return program;
}

}  // namespace plasma::core

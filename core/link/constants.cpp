#include "core/link/constants.h"

#include <algorithm>

#include "core/ir/components.h"
#include "core/ir/editor.h"
#include "core/link/messages.h"

namespace plasma::core {
namespace {

constexpr std::size_t most_steps_shown = 8;

// That one function names the next in a cycle.
struct Step {
  FuncId from;
  FuncId to;
  Span span;
};
using Cycle = std::vector<Step>;

class CycleFinder {
 public:
  explicit CycleFinder(const Module& module) : module_(module), named_(module.count<Function>()) {
    for (const FuncId id : module.ids<Function>()) {
      for (const Let& let : module[id].body.all<Let>()) {
        if (const FuncId* other = function_in(let.operation)) named_[id].push_back(*other);
      }
    }
    leaders_ = find_components(module.ids<Function>(),
                               [&](FuncId id) -> const auto& { return named_[id]; });
  }

  // One for each group of functions that reach each other, starting at its first constant.
  std::vector<Cycle> cycles() const {
    std::vector<Cycle> found;
    HashSet<FuncId> searched;
    for (const FuncId id : module_.ids<Function>()) {
      if (!module_[id].is_constant || !runs_code(id) || !searched.insert(leaders_[id]).second) {
        continue;
      }
      if (Cycle cycle = shortest_cycle(id); !cycle.empty()) found.push_back(std::move(cycle));
    }
    return found;
  }

 private:
  bool runs_code(FuncId id) const {
    return std::ranges::any_of(module_[id].body.all<Let>(), [&](const Let& let) {
      const auto* call = as<Call>(let.operation);
      if (call == nullptr) return is<Apply>(let.operation);
      const Definition& callee = module_[call->callee].definition;
      return is<Code>(callee) || is<External>(callee);
    });
  }

  Cycle shortest_cycle(FuncId start) const {
    HashMap<FuncId, FuncId> came_from;
    std::vector<FuncId> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const FuncId other : named_[queue[next]]) {
        if (leaders_[other] == leaders_[start] && came_from.emplace(other, queue[next]).second) {
          queue.push_back(other);
        }
      }
    }
    Cycle cycle;
    for (FuncId to = start; came_from.contains(to) && (cycle.empty() || to != start);) {
      cycle.push_back(step(came_from[to], to));
      to = cycle.back().from;
    }
    std::ranges::reverse(cycle);
    return cycle;
  }

  Step step(FuncId from, FuncId to) const {
    const auto mention = std::ranges::find_if(module_[from].body.all<Let>(), [&](const Let& let) {
      const FuncId* named = function_in(let.operation);
      return named != nullptr && *named == to;
    });
    return {from, to, mention->span};
  }

  const Module& module_;
  IdMap<Function, SmallVector<FuncId>> named_;
  IdMap<Function, FuncId> leaders_;
};

Diagnostics report_cycles(const Module& module, bool has_source) {
  Diagnostics diagnostics;
  if (std::ranges::none_of(module.all<Function>(), &Function::is_constant)) return diagnostics;
  const auto name_of = [&](FuncId id) {
    while (module[id].is_lambda) id = module[id].parent;
    return show_name(module[id].name, has_source ? module.name : Name());
  };
  for (Cycle& cycle : CycleFinder(module).cycles()) {
    const FuncId constant = cycle.front().from;
    Diagnostic& report = diagnostics.report(has_source ? module[constant].span : Span{},
                                            circular_constant, name_of(constant));
    std::erase_if(cycle, [&](const Step& step) { return module[step.to].is_lambda; });
    cycle.resize(std::min(cycle.size(), most_steps_shown));
    for (const Step& step : cycle) {
      std::string text = fmt::format("`{}` uses `{}`", name_of(step.from), name_of(step.to));
      has_source ? report.label(step.span, std::move(text)) : report.hint(std::move(text));
    }
  }
  return diagnostics;
}

}  // namespace

Outcome<Module> check_constants(Module unit) {
  Diagnostics diagnostics = report_cycles(unit, true);
  return {std::move(unit), std::move(diagnostics)};
}

Diagnostics check_linked_constants(const Module& program) { return report_cycles(program, false); }

}  // namespace plasma::core

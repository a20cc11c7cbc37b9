// A nested function captures the outer variables that it reads. It must also capture what the
// nested functions that it defines or mentions do, in order to hand that on.
#include <vector>

#include "precore/passes/passes.h"

namespace plasma::precore {
namespace {

class CaptureFinder {
 public:
  explicit CaptureFinder(Module& unit)
      : unit_(unit), captures_(unit.count<Function>()), mentioners_(unit.count<Function>()) {}

  void run() {
    for (const FuncId function : unit_.ids<Function>()) {
      if (!unit_[function].parent) continue;
      for_each_statement(unit_, unit_[function].body, [&](const Stmt& statement) {
        note_uses(function, statement.uses);
        if (const auto* choice = as<Choice<Arm>>(statement.form)) {
          for (const Arm& arm : unit_[choice->arms]) note_uses(function, arm.uses);
        }
      });
    }
    for (const FuncId function : unit_.ids<Function>()) {
      unit_[function].own_captures = static_cast<std::uint32_t>(captures_[function].size());
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked.
    for (std::size_t next = 0; next < added_.size(); ++next) {
      const auto [function, capture] = added_[next];
      for (const FuncId mentioner : mentioners_[function]) add(mentioner, capture);
    }
    for (const FuncId function : unit_.ids<Function>()) {
      unit_[function].captures = unit_.add_all(captures_[function]);
    }
  }

 private:
  void note_uses(FuncId function, const Uses& uses) {
    for (const Occurrence& use : unit_[uses.vars]) {
      if (const FuncId mentioned = unit_[use.var].function) {
        std::vector<FuncId>& mentioners = mentioners_[mentioned];
        if (mentioners.empty() || mentioners.back() != function) mentioners.push_back(function);
      } else {
        add(function, use);
      }
    }
  }

  // Adds it to `function` and to those around it, out to the one that owns the variable.
  void add(FuncId function, Occurrence capture) {
    for (; function != unit_[capture.var].owner; function = unit_[function].parent) {
      if (!known_.insert(std::uint64_t{function.index} << 32 | capture.var.index).second) return;
      captures_[function].push_back(capture);
      added_.emplace_back(function, capture);
    }
  }

  Module& unit_;
  IdMap<Function, std::vector<Occurrence>> captures_;
  IdMap<Function, std::vector<FuncId>> mentioners_;
  HashSet<std::uint64_t> known_;
  std::vector<std::pair<FuncId, Occurrence>> added_;
};

}  // namespace

Outcome<Module> find_captures(Module unit) {
  CaptureFinder(unit).run();
  return {std::move(unit)};
}

}  // namespace plasma::precore

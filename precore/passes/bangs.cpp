#include "precore/messages.h"
#include "precore/passes/passes.h"

namespace plasma::precore {

Outcome<Module> check_bangs(Module unit) {
  Diagnostics diagnostics;
  const auto check = [&](const Uses& uses) {
    if (uses.bangs.size() < 2) return;
    diagnostics.report(unit[uses.bangs[1]], messages::several_bangs)
        .here("this is the second")
        .label(unit[uses.bangs[0]], "this is the first")
        .hint("give the result of the first to a variable, in a statement of its own");
  };
  for (const Stmt& statement : unit.all<Stmt>()) check(statement.uses);
  // A condition is tested only after those before it, so each counts as a statement.
  for (const Arm& arm : unit.all<Arm>()) check(arm.uses);
  return {std::move(unit), std::move(diagnostics)};
}

}  // namespace plasma::precore

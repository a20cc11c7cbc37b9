// Walks each function's statements in order, knowing which variables have their values. It reads
// the def, use and capture sets, and looks at an expression only to see a call of `die`.
#include <algorithm>
#include <vector>

#include "precore/messages.h"
#include "precore/passes/passes.h"

namespace plasma::precore {
namespace {

class BranchChecker {
 public:
  BranchChecker(Module& unit, Diagnostics& diagnostics)
      : unit_(unit), diagnostics_(diagnostics), set_at_(unit.count<Variable>()) {}

  void check(FuncId id) {
    function_ = id;
    Function& function = unit_[id];
    is_reached_ = true;
    gives_values_ = function.signature != TypeTable::unknown &&
                    !unit_.types.function(function.signature).results.empty();
    check(function.body);
    undo(0);
    if (function.body.reach == Reach::never) return;
    function.returns_implicitly = !gives_values_;
    if (gives_values_ && !function.is_damaged) report_missing_return(function);
  }

 private:
  void check(Block& block) {
    const bool was_reached = is_reached_;
    for (Stmt& statement : unit_[block.statements]) {
      check(statement);
      block.reach = std::min(block.reach, statement.reach);
      if (statement.reach == Reach::never) is_reached_ = false;
    }
    is_reached_ = was_reached;
  }

  void check(Stmt& statement) {
    read(statement.uses);
    match(
        statement.form, [](Invalid) {}, [](Declare) {}, [](Yield) {},
        [&](const Assign& assign) {
          initialise(statement.defs);
          if (assign.targets.empty() && calls_die(unit_, unit_[assign.values[0]])) {
            statement.reach = Reach::never;
          }
        },
        [&](const Return& result) {
          statement.reach = Reach::never;
          if (unit_[function_].is_lambda && !result.values.empty()) gives_values_ = true;
        },
        [&](const Define& define) {
          const Function& nested = unit_[define.function];
          need_captures(nested.captures.take(nested.own_captures), nested.span);
        },
        [&](const Choice<Arm>& choice) { check_choice(statement, choice); },
        [&](Id<Loop> loop) { check_loop(statement, unit_[loop]); });
  }

  void check_choice(Stmt& statement, const Choice<Arm>& choice) {
    struct Tally {
      Occurrence first;
      std::uint32_t arms = 0;        // How many of those that go on initialise it.
      const Arm* missing = nullptr;  // The first that does not.
    };
    const std::size_t before = trail_.size();
    SmallVector<const Arm*, 4> going_on;
    SmallVector<Tally, 4> tallies;
    HashMap<VarId, std::size_t> positions;
    for (Arm& arm : unit_[choice.arms]) {
      initialise(arm.defs);
      read(arm.uses);
      check(arm.body);
      if (arm.body.reach != Reach::always) statement.reach = Reach::sometimes;
      if (arm.body.reach != Reach::never) {
        for (const VarId var : std::span(trail_).subspan(before)) {
          if (unit_[var].span.begin >= statement.span.begin) continue;
          const auto [position, is_new] = positions.try_emplace(var, tallies.size());
          if (is_new) tallies.push_back({{var, set_at_[var]}});
          Tally& tally = tallies[position->second];
          if (tally.missing == nullptr && tally.arms < going_on.size())
            tally.missing = going_on[tally.arms];
          ++tally.arms;
        }
        going_on.push_back(&arm);
      }
      undo(before);
    }
    if (going_on.empty()) statement.reach = Reach::never;

    const std::uint32_t first_def = unit_.count<Occurrence>();
    for (const Tally& tally : tallies) {
      unit_.add(tally.first);
      if (tally.arms == going_on.size()) continue;
      report_partial(statement, tally.first,
                     tally.missing != nullptr ? *tally.missing : *going_on[tally.arms]);
    }
    statement.defs = unit_.since<Occurrence>(first_def);
    initialise(statement.defs);
  }

  void check_loop(Stmt& statement, Loop& loop) {
    const std::size_t before = trail_.size();
    initialise(loop.defs);
    check(loop.body);
    for (const Accumulator& accumulator : unit_[loop.accumulators]) {
      if (loop.body.reach == Reach::never || has_value(accumulator.next)) continue;
      const Variable& next = unit_[accumulator.next];
      diagnostics_.report(next.span, messages::accumulator_not_set, next.name)
          .hint(fmt::format("write `{} = …` in the loop, for the next round's `{}`", next.name,
                            unit_[accumulator.current].name));
    }
    undo(before);
    if (loop.body.reach != Reach::always) statement.reach = Reach::sometimes;
    initialise(statement.defs);
  }

  // Outer variables have theirs, or the function that owns them hears of it.
  bool is_given(const Variable& variable) const {
    return variable.owner != function_ || variable.kind == Variable::Kind::parameter ||
           variable.kind == Variable::Kind::transient || variable.kind == Variable::Kind::function;
  }

  // Says yes wherever there is no way to know, or no need.
  bool has_value(VarId var) const {
    return set_at_[var].is_somewhere() || is_given(unit_[var]) || !is_reached_ ||
           unit_[function_].is_damaged;
  }

  void read(const Uses& uses) {
    for (const Occurrence& use : unit_[uses.vars]) {
      const Variable& variable = unit_[use.var];
      if (variable.function) {
        need_captures(unit_[variable.function].captures, use.span);
      } else if (!has_value(use.var) && reported_.insert(use.var).second) {
        diagnostics_.report(use.span, messages::uninitialised, variable.name)
            .label(variable.span, "declared here");
      }
    }
  }

  void need_captures(VarSet captures, Span span) {
    for (const Occurrence& capture : unit_[captures]) {
      if (has_value(capture.var) || !reported_.insert(capture.var).second) continue;
      diagnostics_.report(span, messages::uninitialised_capture, unit_[capture.var].name)
          .label(capture.span, "read here")
          .label(unit_[capture.var].span, "declared here");
    }
  }

  void initialise(VarSet defs) {
    for (const Occurrence& def : unit_[defs]) {
      const Variable& variable = unit_[def.var];
      if (is_given(variable) || set_at_[def.var].is_somewhere()) {
        if (reported_.contains(def.var)) continue;
        diagnostics_.report(def.span, messages::initialised_twice, variable.name)
            .label(is_given(variable) ? variable.span : set_at_[def.var], "it gets its value here")
            .hint(std::string(messages::never_changes));
      } else {
        set_at_[def.var] = def.span;
        trail_.push_back(def.var);
      }
    }
  }

  void undo(std::size_t length) {
    for (; trail_.size() > length; trail_.pop_back()) set_at_[trail_.back()] = {};
  }

  void report_partial(const Stmt& statement, Occurrence def, const Arm& missing) {
    if (unit_[function_].is_damaged || !reported_.insert(def.var).second) return;
    const Name name = unit_[def.var].name;
    const bool is_written = missing.span.is_somewhere();
    const Span keyword{statement.span.begin, statement.span.begin + 2};
    diagnostics_.report(is_written ? missing.span : keyword, messages::partly_initialised, name)
        .here(is_written ? fmt::format("this branch leaves `{}` without a value", name)
                         : "this has no `else`")
        .label(def.span, "another branch initialises it here");
  }

  void report_missing_return(const Function& function) {
    const std::string name =
        function.is_lambda ? "this lambda" : fmt::format("`{}`", function.name);
    // The innermost block at the end of the function that does not return.
    const Block* open = &function.body;
    bool lacks_else = false;
    while (!open->statements.empty() && !lacks_else) {
      const Stmt& last = unit_[open->statements.back()];
      const auto* choice = as<Choice<Arm>>(last.form);
      if (choice == nullptr || last.reach == Reach::always) break;
      const Arm& arm = *std::ranges::find_if(
          unit_[choice->arms], [](const Arm& arm) { return arm.body.reach != Reach::never; });
      lacks_else = !arm.span.is_somewhere();
      if (!lacks_else) open = &arm.body;
    }
    Diagnostic& error = diagnostics_.report(function.span, messages::missing_return, name);
    error.label(open->closing_brace(), lacks_else
                                           ? "this is reached, as the last `if` has no `else`"
                                           : "this is reached without a `return`");
    const Assign* last =
        open->statements.empty() ? nullptr : as<Assign>(unit_[open->statements.back()].form);
    if (last != nullptr && last->targets.empty()) {
      error.hint(
          "any call but one of `die` needs a `return` after it, even if it never comes back");
    }
  }

  Module& unit_;
  Diagnostics& diagnostics_;
  FuncId function_;
  bool is_reached_ = true;
  bool gives_values_ = false;
  IdMap<Variable, Span> set_at_;  // Nowhere while it has no value.
  std::vector<VarId> trail_;      // Those that have one, in the order in which they got it.
  HashSet<VarId> reported_;
};

}  // namespace

Outcome<Module> check_branches(Module unit) {
  Diagnostics diagnostics;
  BranchChecker checker(unit, diagnostics);
  for (const FuncId function : unit.ids<Function>()) checker.check(function);
  return {std::move(unit), std::move(diagnostics)};
}

}  // namespace plasma::precore

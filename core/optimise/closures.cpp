// Specialises higher-order functions, much as GHC's SpecConstr does for constructors.
//
// Where `map` is called with a closure of `double` that is made nearby, it is copied as
// `map<f=double>`, which takes that closure's captures in its place. The copy starts by making the
// closure again, so its own uses of `f` are known in turn, and usually that closure is then dead.
// A closure that captures another is treated as a call that passes it.

#include "core/optimise/call_graph.h"
#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"

namespace plasma::core {
namespace {

constexpr std::uint32_t largest_copied = 2000;
constexpr std::uint32_t largest_copied_for_a_number = 30;
constexpr std::size_t most_params = 24;
constexpr std::size_t most_generations = 24;  // Of copies that are made for the sake of a copy.
// All copies together may be as large as the program, and this much more.
constexpr std::int64_t spare_budget = 20'000;

// A set of a function's first 64 parameters.
using ParamSet = std::uint64_t;
ParamSet only(std::uint32_t position) { return position < 64 ? ParamSet{1} << position : 0; }

// What is known of one argument: that it is a closure with so many captures, or else a number.
struct Fixed {
  std::uint32_t position;
  FuncId callee;
  std::int64_t number;

  bool operator==(const Fixed&) const = default;
  friend std::size_t hash_value(const Fixed& fixed) {
    return boost::hash_value(std::tuple(fixed.position, fixed.callee.index, fixed.number));
  }
};

class ClosureSpecialiser {
 public:
  ClosureSpecialiser(Module& program, const ParallelFor& parallel)
      : program_(program),
        parallel_(parallel),
        graph_(program),
        facts_(program.count<Function>()) {}

  void run() {
    std::vector<FuncId> pending;
    for (const FuncId id : graph_.bottom_up()) {
      const Summary& summary = program_.summaries[id];
      facts_[id] = {.size = summary.size, .original = id};
      budget_ += summary.size;
      if (std::ranges::any_of(summary.edges, &Summary::Edge::is_closure)) pending.push_back(id);
    }
    if (pending.empty()) return;
    find_applied_params();
    std::vector<FuncId> changed;
    const auto visit = [&](FuncId id) {
      if (specialise_within(id) || facts_[id].maker) changed.push_back(id);
    };
    FuncId copy{program_.count<Function>()};
    for (const FuncId id : pending) {
      for (visit(id); copy.index < program_.count<Function>(); ++copy.index) visit(copy);
    }
    program_.summaries.grow(program_.count<Function>());
    in_batches(parallel_, changed, [&](std::span<const FuncId> batch) {
      Tidier tidier;
      for (const FuncId id : batch) set_body(program_, id, tidier.tidy(program_[id].body));
    });
  }

 private:
  struct Facts {
    ParamSet applied = 0;  // The parameters that it applies, or passes to one that is applied.
    std::uint32_t size = 0;
    FuncId original;
    FuncId maker;  // Of a copy: the function that first needed it.
  };

  // Callees come first, so later sweeps are only for recursion. Stopping early is safe.
  void find_applied_params() {
    IdMap<Function, int> changed_in(program_.count<Function>(), -1);
    for (int sweep = 0, last_change = 0; sweep < 4 && last_change + 1 >= sweep; ++sweep) {
      for (const FuncId id : graph_.bottom_up()) {
        const Summary& summary = program_.summaries[id];
        // One that breaks a cycle may have changed after this function had its last turn.
        const auto has_news = [&](Summary::Edge edge) {
          const bool is_late = graph_[edge.callee].breaks_cycle && sweep > 0;
          return changed_in[edge.callee] >= sweep - (is_late ? 1 : 0);
        };
        const bool is_first_look = sweep == 0 && summary.has_apply;
        if (!is_first_look && std::ranges::none_of(summary.edges, has_news)) continue;
        const ParamSet applied = applied_params(program_[id].body);
        if (std::exchange(facts_[id].applied, applied) != applied)
          changed_in[id] = last_change = sweep;
      }
    }
  }

  ParamSet applied_params(const Body& body) const {
    const Range<Variable> params = body[entry_block].params;
    ParamSet applied = 0;
    for (const Let& let : body.all<Let>()) {
      const bool passes = is<Call>(let.operation) || is<Closure>(let.operation);
      ParamSet positions = passes ? facts_[*function_in(let.operation)].applied : 0;
      if (is<Apply>(let.operation)) positions = only(0);
      for (std::uint32_t position = 0; positions != 0 && position < let.operands.size();
           ++position) {
        const VarId operand = body[let.operands[position]];
        if ((positions & only(position)) != 0 && params.contains(operand)) {
          applied |= only(operand.index - params.first);
        }
      }
    }
    return applied;
  }

  // Works on a copy of the body, since the function may be copied meanwhile.
  bool specialise_within(FuncId id) {
    body_ = program_[id].body;
    bindings_ = Bindings(body_);
    bool has_changed = false;
    for (Let& let : body_.all<Let>()) {
      if (is<Apply>(let.operation)) has_changed |= call_directly(let);
      if (is<Call>(let.operation) || is<Closure>(let.operation)) has_changed |= redirect(let, id);
    }
    if (has_changed) std::swap(program_[id].body, body_);
    return has_changed;
  }

  bool call_directly(Let& apply) {
    const Let* closure = bindings_(body_[apply.operands[0]]);
    if (closure == nullptr || !is<Closure>(closure->operation)) return false;
    const FuncId callee = as<Closure>(closure->operation)->callee;
    SmallVector<VarId> arguments = list_of(body_, closure->operands);
    for (const VarId argument : body_[apply.operands.drop(1)]) arguments.push_back(argument);
    if (!can_call(program_, callee, body_, arguments, body_[apply.results])) return false;
    apply.operation = Call{callee};
    apply.operands = Editor(body_).operands(arguments);
    return true;
  }

  bool redirect(Let& let, FuncId within) {
    FuncId& callee = *function_in(let.operation);
    const Facts facts = facts_[callee];
    const bool takes_numbers =
        is<Closure>(let.operation) && facts.size <= largest_copied_for_a_number;
    if (facts.applied == 0 && !takes_numbers) return false;
    std::vector<Fixed> fixed;
    SmallVector<VarId> arguments;
    for (std::uint32_t position = 0; position < let.operands.size(); ++position) {
      const VarId argument = body_[let.operands[position]];
      const Let* binding = bindings_(argument);
      const auto* closure = binding != nullptr ? as<Closure>(binding->operation) : nullptr;
      const auto* number = binding != nullptr ? as<IntLiteral>(binding->operation) : nullptr;
      if (closure != nullptr && (facts.applied & only(position)) != 0) {
        fixed.push_back({position, closure->callee, binding->operands.size()});
        for (const VarId capture : body_[binding->operands]) arguments.push_back(capture);
      } else if (number != nullptr && takes_numbers) {
        fixed.push_back({position, {}, number->value});
      } else {
        arguments.push_back(argument);
      }
    }
    if (fixed.empty() || arguments.size() > most_params) return false;
    FuncId& copy = copies_[{callee, fixed}];
    if (!copy && may_copy(callee, within)) copy = make_copy(callee, fixed, within);
    if (!copy) return false;
    callee = copy;
    let.operands = Editor(body_).operands(arguments);
    return true;
  }

  // A function that passes itself ever larger closures would be copied without end.
  bool may_copy(FuncId callee, FuncId within) const {
    std::size_t generations = 0;
    for (FuncId id = within; facts_[id].maker; id = facts_[id].maker) {
      if (facts_[id].original == facts_[callee].original || ++generations > most_generations)
        return false;
    }
    return facts_[callee].size <= largest_copied && budget_ > 0;
  }

  FuncId make_copy(FuncId callee, const std::vector<Fixed>& fixed, FuncId maker) {
    Function copy{.name = name_of_copy(callee, fixed),
                  .definition = Code{},
                  .span = program_[callee].span,
                  .body = program_[callee].body};
    Facts facts{0, facts_[callee].size + 1, facts_[callee].original, maker};
    Body& body = copy.body;
    Editor code(body);
    const BlockId rest = move_entry(body);
    const Range<Variable> old_params = body[rest].params;
    SmallVector<VarId> models;  // For the names and kinds of the new parameters.
    const auto add_param = [&](VarId model, FuncId owner, std::uint32_t position) {
      if ((facts_[owner].applied & only(position)) != 0) facts.applied |= only(models.size());
      models.push_back(model);
    };
    auto next = fixed.begin();
    for (std::uint32_t position = 0; position < old_params.size(); ++position) {
      if (next == fixed.end() || next->position != position) {
        add_param(old_params[position], callee, position);
        continue;
      }
      for (std::uint32_t capture = 0; next->callee && capture < next->number; ++capture) {
        const Body& inner = program_[next->callee].body;
        add_param(body.add(inner[inner[entry_block].params[capture]]), next->callee, capture);
      }
      ++next;
    }
    body[entry_block].params = code.variables_like(models);
    rebuild_params(body, rest, fixed);

    const TypeList results = program_.types.function(program_[callee].signature).results;
    copy.signature = signature_of(body, results, program_.types);
    budget_ -= facts.size;
    facts_.grow(facts_.size() + 1, facts);
    return program_.add(std::move(copy));
  }

  // Has the entry make the fixed arguments, and puts them in place of the parameters of `rest`.
  static void rebuild_params(Body& body, BlockId rest, const std::vector<Fixed>& fixed) {
    const Range<Variable> old_params = std::exchange(body[rest].params, {});
    Range<Variable> unused = body[entry_block].params;
    Editor code(body);
    code.start(entry_block);
    SmallVector<VarId> values;
    auto next = fixed.begin();
    for (const VarId param : old_params) {
      std::uint32_t used = 1;
      if (next == fixed.end() || next->position != values.size()) {
        values.push_back(unused[0]);
      } else {
        used = next->callee ? next->number : 0;
        const Operation value =
            next->callee ? Operation(Closure{next->callee}) : IntLiteral{next->number};
        values.push_back(
            code.value(body[param].type, value, list_of(unused.take(used)), body[param].name));
        ++next;
      }
      unused = unused.drop(used);
    }
    code.end(Jump{rest});
    for (VarId& id : body.all<VarId>()) {
      if (old_params.contains(id)) id = values[id.index - old_params.first];
    }
  }

  Name name_of_copy(FuncId callee, const std::vector<Fixed>& fixed) const {
    const Body& body = program_[callee].body;
    std::string suffix;
    for (const Fixed& item : fixed) {
      suffix.append(suffix.empty() ? "" : ",")
          .append(body[body[entry_block].params[item.position]].name.text())
          .append("=");
      suffix += item.callee ? program_[item.callee].name.text() : std::to_string(item.number);
    }
    return name_of_variant(program_[callee].name, suffix);
  }

  Module& program_;
  const ParallelFor& parallel_;
  CallGraph graph_;
  IdMap<Function, Facts> facts_;
  HashMap<std::pair<FuncId, std::vector<Fixed>>, FuncId> copies_;
  std::int64_t budget_ = spare_budget;
  Body body_;
  Bindings bindings_{body_};
};

}  // namespace

Module specialise_closures(Module program, const ParallelFor& parallel) {
  ClosureSpecialiser(program, parallel).run();
  return program;
}

}  // namespace plasma::core

// The `resources` pass. It takes a family at a time: one walk joins the pools of flows.h as values
// move, the pools then fill, and each call is checked against what its function declares.
#include <algorithm>

#include "core/check/messages.h"
#include "core/check/passes.h"
#include "core/check/resources/flows.h"
#include "core/check/types/mismatches.h"
#include "core/ir/family.h"

namespace plasma::core {
namespace {

using plasma::Effect;

// Adds the resource variables that `type` mentions.
void find_variables(const TypeTable& types, TypeId type, SmallVector<Name, 2>& names) {
  HashSet<TypeId> seen;
  for (SmallVector<TypeId> parts{type}; !parts.empty();) {
    const TypeId part = parts.back();
    parts.pop_back();
    if (!types[part].has_function || !seen.insert(part).second) continue;
    const auto add = [&](TypeList list) {
      parts.insert(parts.end(), types[list].begin(), types[list].end());
    };
    if (const auto* named = as<NamedType>(types[part].form)) add(named->arguments);
    if (const auto* function = as<FunctionType>(types[part].form)) {
      add(function->params);
      add(function->results);
      for (const Effect effect : types[function->effects]) {
        if (effect.is_variable()) names.push_back(effect.resource);
      }
    }
  }
}

class ResourceChecker {
 public:
  ResourceChecker(Module& unit, Diagnostics& diagnostics)
      : unit_(unit),
        types_(unit.types),
        diagnostics_(diagnostics),
        hierarchy_(unit),
        flows_(unit, hierarchy_, diagnostics) {}

  void check(Range<Function> family) {
    family_ = family;
    frames_.clear();
    shapes_.clear();
    calls_.clear();
    flows_.clear();
    has_errors_ = false;
    for (const FuncId id : family) enter(id);
    for (Frame& frame : frames_) visit(frame);
    flows_.settle();
    for (const PendingCall& call : calls_) {
      frame_ = call.frame;
      check_call(*call.let, call.syntax, flows_[call.effects]);
    }
    for (Frame& frame : frames_) finish(frame);
    check_escapes();
  }

 private:
  struct Frame {
    FuncId id;
    std::uint32_t first_shape = 0;  // Of its variables.
    SmallVector<ShapeId, 2> results;
    PoolId effects;                  // A lambda's.
    SmallVector<Name, 2> variables;  // The resource variables of it and of those around it.
  };

  struct PendingCall {
    Frame* frame;
    const Let* let;
    CallSyntax syntax;
    PoolId effects;
  };

  Body& body() { return unit_[frame_->id].body; }
  Frame* nested_frame(FuncId id) {
    const bool is_nested =
        family_.contains(id) && unit_[id].parent && is<Code>(unit_[id].definition);
    return is_nested ? &frames_[id.index - family_.first] : nullptr;
  }
  // The resource variables of the functions that one is nested in.
  std::span<const Name> outer_variables(FuncId id) const {
    const FuncId parent = unit_[id].parent;
    if (!family_.contains(parent)) return {};
    return view(frames_[parent.index - family_.first].variables);
  }
  ShapeId& slot(const Frame& frame, VarId var) { return shapes_[frame.first_shape + var.index]; }
  ShapeId shape(VarId var) {
    ShapeId& known = slot(*frame_, var);
    return known ? known : known = flows_.open(body()[var].type);
  }
  void flow(Id<VarId> operand, ShapeId to) {
    if (to) flows_.flow(shape(body()[operand]), to, span_of(body(), operand));
  }
  bool holds_function(VarId var) { return types_[body()[var].type].has_function; }

  void enter(FuncId id) {
    const Function& function = unit_[id];
    Frame& frame = frames_.emplace_back(id, static_cast<std::uint32_t>(shapes_.size()));
    shapes_.resize(shapes_.size() + function.body.count<Variable>());
    if (!is<Code>(function.definition)) return;
    std::ranges::copy(outer_variables(id), std::back_inserter(frame.variables));
    if (family_.size() > 1) find_variables(types_, function.signature, frame.variables);
    if (function.is_lambda) frame.effects = flows_.pool();

    Substitution itself{.is_all_rigid = true};
    const auto shape_of = [&](TypeId type, bool is_inferred) {
      return is_inferred || !types_[type].has_function ? flows_.open(type)
                                                       : flows_.written(type, itself);
    };
    const FunctionType signature = types_.function(function.signature);
    for (std::uint32_t index = 0; index < signature.params.size(); ++index) {
      slot(frame, function.body[entry_block].params[index]) = shape_of(
          types_[signature.params[index]], function.is_lambda || index < function.captures);
    }
    for (const TypeId type : types_[signature.results]) {
      frame.results.push_back(shape_of(type, function.is_lambda));
    }
  }

  void visit(Frame& frame) {
    frame_ = &frame;
    for (const Block& block : body().all<Block>()) {
      for (const Let& let : body()[block.lets]) visit(let);
      const Operands values = block.tail.operands;
      if (is<Return>(block.tail.transfer) && values.size() == frame.results.size()) {
        for (std::uint32_t index = 0; index < values.size(); ++index)
          flow(values[index], frame.results[index]);
      } else if (const auto* jump = as<Jump>(block.tail.transfer)) {
        const Range<Variable> params = body()[jump->target].params;
        for (std::uint32_t index = 0; index < std::min(values.size(), params.size()); ++index) {
          flow(values[index], shape(params[index]));
        }
      } else if (const auto* choice = as<Match>(block.tail.transfer)) {
        for (const Arm& arm : body()[choice->arms]) bind(arm, body()[values[0]]);
      }
    }
  }

  void visit(const Let& let) {
    has_errors_ |= is<Invalid>(let.operation);
    if (is<Copy>(let.operation) && let.results.size() == 1) {
      slot(*frame_, let.results[0]) = shape(body()[let.operands[0]]);
    } else if (const auto* direct = as<Call>(let.operation)) {
      call(let, *direct);
    } else if (const auto* closure = as<Closure>(let.operation)) {
      close(let, *closure);
    } else if (const auto* indirect = as<Apply>(let.operation)) {
      apply(let, indirect->syntax);
    } else if (const auto* define = as<Define>(let.operation);
               define && nested_frame(define->function)) {
      Substitution none;
      pass_operands(let, define->function, none);
    }
  }

  Substitution substitution_for(FuncId callee, TypeList type_arguments) {
    Substitution substitution;
    for (const TypeId type : types_[type_arguments])
      substitution.types.push_back(flows_.open(type));
    substitution.rigid = outer_variables(callee);
    return substitution;
  }

  // What is inferred has one shape for all mentions, and what is written has a new one for each.
  ShapeId param(FuncId callee, std::uint32_t index, Substitution& substitution) {
    const Function& function = unit_[callee];
    const Frame* nested = nested_frame(callee);
    if (nested != nullptr && (function.is_lambda || index < function.captures)) {
      return slot(*nested, function.body[entry_block].params[index]);
    }
    return flows_.written(types_[types_.function(function.signature).params[index]], substitution);
  }

  ShapeId result(FuncId callee, std::uint32_t index, Substitution& substitution) {
    const Frame* nested = nested_frame(callee);
    if (nested != nullptr && nested->effects) return nested->results[index];
    return flows_.written(types_[types_.function(unit_[callee].signature).results[index]],
                          substitution);
  }

  PoolId effects_of(FuncId callee, Substitution& substitution) {
    const Frame* nested = nested_frame(callee);
    if (nested != nullptr && nested->effects) return nested->effects;
    return flows_.pool(types_.function(unit_[callee].signature).effects, substitution);
  }

  void pass_operands(const Let& let, FuncId callee, Substitution& substitution) {
    for (std::uint32_t index = 0; index < let.operands.size(); ++index) {
      const Id<VarId> operand = let.operands[index];
      if (holds_function(body()[operand])) flow(operand, param(callee, index, substitution));
    }
  }

  void call(const Let& let, const Call& call) {
    Substitution substitution = substitution_for(call.callee, call.type_arguments);
    pass_operands(let, call.callee, substitution);
    for (std::uint32_t index = 0; index < let.results.size(); ++index) {
      const VarId var = let.results[index];
      if (holds_function(var)) slot(*frame_, var) = result(call.callee, index, substitution);
    }
    const Function& callee = unit_[call.callee];
    if (types_.function(callee.signature).effects.empty() && !callee.is_lambda) {
      check_call(let, call.syntax, {});
    } else {
      check_later(let, call.syntax, effects_of(call.callee, substitution));
    }
  }

  void close(const Let& let, const Closure& closure) {
    Substitution substitution = substitution_for(closure.callee, closure.type_arguments);
    pass_operands(let, closure.callee, substitution);
    const FunctionType signature = types_.function(unit_[closure.callee].signature);
    SmallVector<ShapeId> parts;
    for (std::uint32_t index = let.operands.size(); index < signature.params.size(); ++index) {
      parts.push_back(param(closure.callee, index, substitution));
    }
    const auto params = static_cast<std::uint32_t>(parts.size());
    for (std::uint32_t index = 0; index < signature.results.size(); ++index) {
      parts.push_back(result(closure.callee, index, substitution));
    }
    slot(*frame_, let.results[0]) =
        flows_.function(view(parts), params, effects_of(closure.callee, substitution));
  }

  void apply(const Let& let, CallSyntax syntax) {
    const ShapeId applied = shape(body()[let.operands[0]]);
    const Operands arguments = let.operands.drop(1);
    if (!applied) return;
    const EffectShape callee = flows_[applied];
    if (!callee.effects || callee.parts.size() != arguments.size() + let.results.size()) return;
    for (std::uint32_t index = 0; index < arguments.size(); ++index) {
      flow(arguments[index], flows_[callee.parts][index]);
    }
    for (std::uint32_t index = 0; index < let.results.size(); ++index) {
      slot(*frame_, let.results[index]) = flows_[callee.parts][arguments.size() + index];
    }
    check_later(let, syntax, callee.effects);
  }

  // Lets the parts of the matched value flow to the arm's variables.
  void bind(const Arm& arm, VarId subject) {
    bool binds_function = false;
    for (const VarId var : arm.bindings) binds_function |= holds_function(var);
    if (!binds_function) return;
    for (SmallVector<std::pair<PatternId, ShapeId>> parts{{arm.pattern, shape(subject)}};
         !parts.empty();) {
      const Pattern& pattern = body()[parts.back().first];
      const ShapeId value = parts.back().second;
      parts.pop_back();
      const auto give = [&](VarId var) {
        if (var) flows_.flow(value, shape(var), pattern.span);
      };
      match(
          pattern.form, [](Invalid) {}, [](IntLiteral) {}, [](StringLiteral) {},
          [&](AnyPattern any) { give(any.binding); },
          [&](ConstructorPattern named) {
            has_errors_ |= named.candidates.empty();
            if (named.candidates.empty()) return;
            Substitution substitution;
            if (value)
              std::ranges::copy(flows_[flows_[value].parts],
                                std::back_inserter(substitution.types));
            for (std::uint32_t index = 0; index < named.fields.size(); ++index) {
              parts.emplace_back(named.fields[index],
                                 param(body()[named.candidates[0]], index, substitution));
            }
          },
          [&](OrPattern either) {
            for (const PatternId alternative : either.alternatives)
              parts.emplace_back(alternative, value);
          },
          [&](AsPattern both) {
            give(both.binding);
            parts.emplace_back(both.inner, value);
          });
    }
  }

  void check_later(const Let& let, CallSyntax syntax, PoolId effects) {
    if (frame_->effects) flows_.pour(effects, frame_->effects, let.span);
    calls_.push_back({frame_, &let, syntax, effects});
  }

  void check_call(const Let& let, CallSyntax syntax, std::span<const Effect> effects) {
    if (effects.empty()) {
      if (syntax == CallSyntax::bang && !has_errors_)
        diagnostics_.report(let.span, messages::needless_bang);
      return;
    }
    const Function& caller = unit_[frame_->id];
    const auto declared = types_[types_.function(caller.signature).effects];
    for (const Effect effect : effects) {
      if (caller.is_lambda || hierarchy_.allows(declared, effect)) continue;
      const std::string_view name = show_name(effect.resource, unit_.name);
      const std::string who = describe_function(unit_, frame_->id);
      diagnostics_.report(let.span, messages::undeclared_effect, verb_of(effect), name, who)
          .label(caller.span, "declared here")
          .hint(caller.is_constant ? "a constant can have no effects"
                                   : fmt::format("add `{} {}` after the parameters of {}",
                                                 verb_of(effect), name, who));
    }
    if (syntax != CallSyntax::bang && !effects[0].resource.empty()) {
      Diagnostic& report = diagnostics_
                               .report(let.span, messages::missing_bang, verb_of(effects[0]),
                                       show_name(effects[0].resource, unit_.name))
                               .hint("put `!` before its opening parenthesis");
      if (const Span callee = callee_span(let); callee.is_somewhere())
        report.fix(callee.after(), "!");
    }
  }

  Span callee_span(const Let& let) {
    const auto* direct = as<Call>(let.operation);
    if (direct == nullptr) return span_of(body(), let.operands[0]);
    const bool is_known = direct->name_size > 0 && direct->name_size < UINT16_MAX;
    return is_known ? Span{let.span.begin, let.span.begin + direct->name_size} : Span{};
  }

  // Writes the effects that were found into the function's types.
  void finish(const Frame& frame) {
    Function& function = unit_[frame.id];
    for (const VarId var : function.body.ids<Variable>()) {
      function.body[var].type = flows_.solved(function.body[var].type, slot(frame, var));
    }
    if (nested_frame(frame.id) == nullptr) return;
    FunctionType signature = types_.function(function.signature);
    SmallVector<TypeId> params;
    SmallVector<TypeId> results;
    for (const VarId var : function.body[entry_block].params)
      params.push_back(function.body[var].type);
    for (const ShapeId result : frame.results) {
      results.push_back(flows_.solved(types_[signature.results[results.size()]], result));
    }
    if (frame.effects) signature.effects = types_.effects(flows_[frame.effects]);
    function.signature = types_.add(
        FunctionType{types_.list(view(params)), types_.list(view(results)), signature.effects});
  }

  // All else about a nested function is written, so its own resource variables can get out only
  // through what it captures. One report a family is enough.
  void check_escapes() {
    for (const Frame& frame : frames_) {
      const std::span<const Name> outer = outer_variables(frame.id);
      if (nested_frame(frame.id) == nullptr || frame.variables.size() == outer.size()) continue;
      const Function& function = unit_[frame.id];
      const Range<Variable> captures = function.body[entry_block].params.take(function.captures);
      for (const Variable& capture : function.body[captures]) {
        SmallVector<Name, 2> names;
        find_variables(types_, capture.type, names);
        for (const Name name : names) {
          if (std::ranges::count(outer, name) > 0) continue;
          diagnostics_.report(capture.span, messages::escaping_effect, capture.name, name);
          return;
        }
      }
    }
  }

  Module& unit_;
  TypeTable& types_;
  Diagnostics& diagnostics_;
  Hierarchy hierarchy_;
  Flows flows_;
  Range<Function> family_;
  std::vector<Frame> frames_;
  Frame* frame_ = nullptr;
  std::vector<ShapeId> shapes_;
  std::vector<PendingCall> calls_;
  bool has_errors_ = false;  // Then a call may have effects that cannot be seen.
};

}  // namespace

Outcome<Module> check_resources(Module unit) {
  Diagnostics diagnostics;
  ResourceChecker checker(unit, diagnostics);
  for_each_family(unit, [&](Range<Function> family) { checker.check(family); });
  return {std::move(unit), std::move(diagnostics)};
}

}  // namespace plasma::core

#include "core/optimise/simplifier.h"

#include "core/optimise/rewrite.h"

namespace plasma::core {
namespace {

// Once a draft has so many lets, only the tiniest functions are inlined into it.
constexpr std::uint32_t fullest_draft = 2500;

}  // namespace

Body Simplifier::simplify(FuncId id) {
  self_ = id;
  draft_.clear();
  common_arguments_.clear();
  code_.span = {};
  const Body& body = program_[id].body;
  const Range<Variable> params = draft_.add_all(body[body[entry_block].params]);
  code_.block(params);
  known_.reset();
  copy(id, list_of(params), {}, 0);
  return tidier_.tidy(draft_);
}

// Starts in the open block, and leaves none open.
void Simplifier::copy(FuncId id, Variables arguments, TargetId exit, std::uint32_t depth) {
  const Body& body = program_[id].body;
  // A trace is of more use if it shows where a builtin was called than where it failed.
  const bool is_builtin = depth > 0 && program_[id].name.text().starts_with("Builtin.");
  const Frame frame{body,
                    static_cast<std::uint32_t>(values_.size()),
                    targets_.count<Target>(),
                    exit,
                    code_.span,
                    is_builtin,
                    depth};
  values_.resize(frame.first_value + body.count<Variable>());
  targets_.all<Target>().resize(frame.first_target + body.count<Block>());
  for (const BlockId block : body.ids<Block>()) {
    const auto* jump = as<Jump>(body[block].tail.transfer);
    if (jump != nullptr && jump->target <= block)
      targets_[frame.target(jump->target)].is_loop = true;
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    value(frame, body[entry_block].params[index]) = arguments[index];
  }
  for (const BlockId block : body.ids<Block>()) {
    if (block == entry_block || enter(frame.target(block), frame, body[block].params)) {
      copy(frame, body[block]);
    }
  }
  values_.resize(frame.first_value);
  targets_.all<Target>().resize(frame.first_target);
}

// Opens a target's block, if anything leads to it.
bool Simplifier::enter(TargetId id, const Frame& frame, Range<Variable> params) {
  const Target& target = targets_[id];
  if (!target.block) return false;
  known_.start(target.block, target.dominator);
  if (target.tested) known_.assume(target.tested, target.label, target.holds);
  for (std::uint32_t index = 0; index < params.size(); ++index) {
    const VarId param = draft_[target.block].params[index];
    const VarId same = target.is_loop ? VarId{} : common_arguments_[target.arguments[index]];
    draft_[param].name = frame.body[params[index]].name;
    value(frame, params[index]) = same ? same : param;
  }
  return true;
}

void Simplifier::copy(const Frame& frame, const Block& block) {
  const Let* tail_call = tail_call_of(frame.body, block);
  for (const Let& let : frame.body[block.lets]) {
    code_.span = frame.span_for(let.span);
    copy(frame, let, &let == tail_call);
    if (!code_.open_block()) return;
  }
  const Tail& tail = block.tail;
  code_.span = frame.span_for(tail.span);
  if (const auto* onward = as<Jump>(tail.transfer)) {
    jump(frame.target(onward->target), values(frame, tail.operands));
  } else if (is<Return>(tail.transfer)) {
    const SmallVector<VarId> results = values(frame, tail.operands);
    frame.exit ? jump(frame.exit, results) : code_.end(Return{}, results);
  } else if (is<Unreachable>(tail.transfer)) {
    code_.end(Unreachable{});
  } else {
    branch(frame, tail);
  }
}

SmallVector<VarId> Simplifier::values(const Frame& frame, Operands operands) {
  SmallVector<VarId> result;
  for (const VarId id : frame.body[operands]) result.push_back(known_.sharpen(value(frame, id)));
  return result;
}

void Simplifier::copy(const Frame& frame, const Let& let, bool is_tail_call) {
  const SmallVector<VarId> operands = values(frame, let.operands);
  if (const auto* direct = as<Call>(let.operation)) {
    return call(frame, let, direct->callee, operands, is_tail_call);
  }
  const Let* made = is<Apply>(let.operation) ? known_.binding_of(operands[0]) : nullptr;
  if (const auto* closure = made != nullptr ? as<Closure>(made->operation) : nullptr) {
    SmallVector<VarId> arguments = list_of(draft_, made->operands);
    arguments.insert(arguments.end(), operands.begin() + 1, operands.end());
    if (can_call(program_, closure->callee, draft_, arguments, frame.body[let.results])) {
      return call(frame, let, closure->callee, arguments, is_tail_call);
    }
  }
  const auto* compute = as<Compute>(let.operation);
  const Effect effect = compute != nullptr ? info(compute->primitive).effect : Effect::pure;
  if (effect > Effect::fails || is<Apply>(let.operation) || is<Fill>(let.operation)) {
    keep(frame, let, let.operation, operands);
    if (effect == Effect::stops) code_.end(Unreachable{});
  } else {
    value(frame, let.results[0]) =
        known_.value(frame.body[let.results[0]], let.operation, operands);
  }
}

void Simplifier::keep(const Frame& frame, const Let& let, const Operation& operation,
                      Variables operands) {
  const Range<Variable> results = draft_.add_all(frame.body[let.results]);
  code_.let(results, operation, operands);
  for (std::uint32_t index = 0; index < results.size(); ++index)
    value(frame, let.results[index]) = results[index];
}

void Simplifier::call(const Frame& frame, const Let& let, FuncId callee, Variables arguments,
                      bool is_tail_call) {
  if (!should_inline(callee, frame.depth)) return keep(frame, let, Call{callee}, arguments);
  if (plan_[callee].head) callee = plan_[callee].head;
  if (is_tail_call) return copy(callee, arguments, frame.exit, frame.depth + 1);
  const TargetId rest = targets_.add(Target{});
  copy(callee, arguments, rest, frame.depth + 1);
  enter(rest, frame, let.results);
  targets_.all<Target>().pop_back();
}

bool Simplifier::should_inline(FuncId callee, std::uint32_t depth) const {
  const bool has_room = draft_.count<Let>() < fullest_draft;
  switch (plan_[callee].when) {
    case Inlining::When::never:
      return false;
    case Inlining::When::into_itself:
      return callee == self_ && depth == 0;
    case Inlining::When::as_head:
      return has_room && depth == 0;
    case Inlining::When::if_room:
      return has_room && depth < deepest_inlining;
    case Inlining::When::always:
      // Through closures, even tiny functions can call each other without end.
      return depth < (has_room ? deepest_inlining : 3);
  }
  return false;
}

void Simplifier::jump(TargetId id, Variables arguments) {
  Target& target = targets_[id];
  if (!target.block) {
    target.block = code_.block(code_.variables_like(arguments));
    target.arguments = common_arguments_.add_all(arguments);
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    VarId& common = common_arguments_[target.arguments[index]];
    if (common != arguments[index]) common = {};
  }
  target.dominator = known_.dominators().common(target.dominator, code_.open_block());
  code_.end(Jump{target.block}, arguments);
}

void Simplifier::branch(const Frame& frame, const Tail& tail) {
  const VarId tested = value(frame, frame.body[tail.operands[0]]);
  if (const auto label = known_.label(tested)) {
    const BlockId taken = arm_for(frame.body, tail.transfer, *label);
    return taken ? jump(frame.target(taken), {}) : code_.end(Unreachable{});
  }
  if (const auto* test = as<If>(tail.transfer)) {
    return branch_on_truth(tested, frame.target(test->if_true), frame.target(test->if_false));
  }
  const Switch& test = *as<Switch>(tail.transfer);
  SmallVector<Case> cases;
  for (const Case& item : frame.body[test.cases]) {
    if (!known_.lacks(tested, item.label)) cases.push_back(item);
  }
  if (cases.size() + (test.otherwise ? 1 : 0) <= 1) {
    const BlockId taken = cases.empty() ? test.otherwise : cases[0].target;
    return taken ? jump(frame.target(taken), {}) : code_.end(Unreachable{});
  }
  for (Case& item : cases) item.target = arm(frame.target(item.target), tested, item.label);
  const BlockId otherwise =
      test.otherwise ? arm(frame.target(test.otherwise), tested, cases[0].label, false) : BlockId{};
  code_.end(Switch{draft_.add_all(cases), otherwise}, {tested});
}

void Simplifier::branch_on_truth(VarId condition, TargetId if_true, TargetId if_false) {
  while (const Let* let = known_.binding_of(condition)) {
    const auto* compute = as<Compute>(let->operation);
    if (compute == nullptr || let->operands.empty()) break;
    const PrimitiveId primitive = compute->primitive;
    const VarId left = draft_[let->operands[0]];
    if (primitive == PrimitiveId::bool_not) {
      condition = left;
      std::swap(if_true, if_false);
      continue;
    }
    const bool is_unequal = primitive == PrimitiveId::int_neq;
    if (!is_unequal && primitive != PrimitiveId::int_eq && primitive != PrimitiveId::small_eq)
      break;
    const Let* right = known_.binding_of(draft_[let->operands[1]]);
    const auto* number = right != nullptr ? as<IntLiteral>(right->operation) : nullptr;
    if (number == nullptr) break;
    if (is_unequal) std::swap(if_true, if_false);
    return branch_on_number(left, *number, if_true, if_false);
  }
  if (const auto label = known_.label(condition)) {
    return jump(*label == CaseLabel(IntLiteral{0}) ? if_false : if_true, {});
  }
  code_.end(If{arm(if_true, condition, IntLiteral{1}), arm(if_false, condition, IntLiteral{0})},
            {condition});
}

// As a switch, a comparison tells its arms about the number, and can be threaded.
void Simplifier::branch_on_number(VarId tested, IntLiteral number, TargetId if_equal,
                                  TargetId otherwise) {
  if (known_.lacks(tested, number)) return jump(otherwise, {});
  if (const auto label = known_.label(tested))
    return jump(*label == CaseLabel(number) ? if_equal : otherwise, {});
  const Id<Case> only = draft_.add(Case{number, arm(if_equal, tested, number)});
  code_.end(Switch{Range<Case>::of(only), arm(otherwise, tested, number, false)}, {tested});
}

BlockId Simplifier::arm(TargetId id, VarId tested, const CaseLabel& label, bool holds) {
  targets_[id] = {.block = code_.block(),
                  .dominator = code_.open_block(),
                  .holds = holds,
                  .tested = tested,
                  .label = label};
  return targets_[id].block;
}

// A body that may be inlined is replaced only when no thread can be reading it.
void simplify_together(Module& program, const IdMap<Function, Inlining>& plan,
                       const std::vector<FuncId>& functions, const ParallelFor& parallel) {
  const auto finish = [&](FuncId id, Body body) {
    set_body(program, id, std::move(body));
    program.summaries[id].is_simplified = true;
  };
  std::vector<FuncId> shared;
  HashMap<FuncId, Body> held_back;
  for (const FuncId id : functions) {
    if (!plan[id].is_inlined()) continue;
    shared.push_back(id);
    held_back[id];
  }
  in_batches(parallel, functions, [&](std::span<const FuncId> batch) {
    Simplifier simplifier(program, plan);
    for (const FuncId id : batch) {
      Body body = simplifier.simplify(id);
      if (plan[id].is_inlined()) {
        held_back.at(id) = std::move(body);
      } else {
        finish(id, std::move(body));
      }
    }
  });
  in_batches(parallel, shared, [&](std::span<const FuncId> batch) {
    for (const FuncId id : batch) finish(id, std::move(held_back.at(id)));
  });
}

}  // namespace plasma::core

#include <algorithm>

#include "codegen/interpreter/open_primitives.h"
#include "codegen/interpreter/translator.h"

namespace plasma::interpreter {

enum class Translator::Relation : std::uint8_t {
  equal,
  less,
  has_tag,
  float_equal,
  float_less,
  float_at_most,
};

struct Translator::Condition {
  Relation relation;
  Slot left;
  Variant<Slot, Immediate> right;  // Floats are compared only in slots, and tags only as constants.
  bool is_negated = false;
};

namespace {

constexpr std::size_t most_tests_in_turn = 2;

Bits tag_of(Ref object) { return runtime::tag_in(*runtime::cells_of(object)); }

}  // namespace

void Translator::translate_call(const pz::Instruction& instruction, pz::ProcId callee) {
  frame_.release(instruction.operands);
  Continuation continuation{frame_.top() + 1, {}};
  move_to_row(instruction.operands, {continuation.frame_distance});
  std::uint32_t next = continuation.frame_distance;
  SmallVector<Move> to_pinned;
  if (instruction.results.size() == 1) {
    continuation.result = frame_.choose(instruction.results[0]);
  } else {
    for (const pz::RegId result : instruction.results) {
      const Slot arrival{next++};
      if (liveness_.is_pinned(result)) {
        to_pinned.push_back({frame_.slot_of(result), arrival});
      } else {
        frame_.assign(result, arrival);
      }
    }
  }
  frame_.touch(next);
  if (callee) {
    code_.emit(label_of(callee), Call{{}, continuation});
  } else {
    code_.emit(Apply{continuation});
  }
  add_site();
  emit_moves(view(to_pinned));
}

void Translator::translate_foreign_call(const pz::Instruction& instruction, pz::ForeignId callee) {
  const Slot arguments = scratch();
  move_to_row(instruction.operands, arguments);
  code_.emit(CallForeign{&foreigns_[callee.index], arguments, result_slot(instruction)});
  add_site();
}

void Translator::translate(const pz::Tail& tail) {
  match(
      tail.transfer,
      [&](const pz::Unreachable&) {
        code_.emit(Trap());
        add_site();
      },
      [&](const pz::Return&) { translate_return(tail.operands); },
      [&](const pz::Jump& next) {
        frame_.prepare_jump(tail, next.target);
        SmallVector<Slot> targets;
        for (const pz::RegId param : (*body_)[next.target].params) {
          targets.push_back(liveness_.use_count(param) > 0 ? frame_.slot_of(param) : nowhere);
        }
        move(tail.operands, view(targets));
        jump(next.target);
      },
      [&](const pz::Switch& test) { translate_switch((*body_)[tail.operands[0]], test); },
      [&](const pz::Call& call) {
        move_to_row(tail.operands, {0});
        code_.emit(label_of(call.callee), Jump());
      },
      [&](const pz::Apply&) {
        move_to_row(tail.operands, {0});
        code_.emit(TailApply());
      });
}

void Translator::translate_return(pz::Operands operands) {
  if (operands.size() != 1) {
    move_to_row(operands, {0});
    code_.emit(ReturnInPlace());
  } else if (const std::optional<Bits> bits = constant((*body_)[operands[0]])) {
    code_.emit(Return<Immediate>{{*bits}});
  } else {
    code_.emit(Return<Slot>{slot_of((*body_)[operands[0]])});
  }
}

bool Translator::translate_comparison(const pz::Instruction& instruction, const pz::Tail& tail) {
  using enum pz::PrimitiveId;
  using enum Relation;
  struct Meaning {
    pz::PrimitiveId primitive;
    Relation relation;
    bool is_swapped = false;
    bool is_negated = false;
  };
  static constexpr std::array<Meaning, 14> meanings{{
      {int_eq, equal},
      {small_eq, equal},
      {ref_same, equal},
      {int_neq, equal, false, true},
      {int_lt, less},
      {int_gt, less, true},
      {int_lteq, less, true, true},
      {int_gteq, less, false, true},
      {float_eq, float_equal},
      {float_neq, float_equal, false, true},
      {float_lt, float_less},
      {float_gt, float_less, true},
      {float_lteq, float_at_most},
      {float_gteq, float_at_most, true},
  }};

  const auto* compute = as<pz::Compute>(instruction.operation);
  const auto* test = as<pz::Switch>(tail.transfer);
  if (compute == nullptr || test == nullptr) return false;
  const auto* meaning = std::ranges::find(meanings, compute->primitive, &Meaning::primitive);
  if (meaning == meanings.end() || instruction.results[0] != (*body_)[tail.operands[0]] ||
      liveness_.use_count(instruction.results[0]) != 1) {
    return false;
  }
  std::array targets{test->otherwise, test->otherwise};
  for (const pz::Case& item : (*body_)[test->cases]) {
    if (item.value <= 1) targets[item.value] = item.target;
  }
  if (!targets[0] || !targets[1]) return false;

  pz::RegId left = operand(instruction, meaning->is_swapped ? 1 : 0);
  pz::RegId right = operand(instruction, meaning->is_swapped ? 0 : 1);
  Condition condition{meaning->relation, {}, {}, meaning->is_negated};
  if (condition.relation == equal && constant(left)) std::swap(left, right);
  const std::optional<Bits> bound = constant(left);
  if (condition.relation == less && bound && from_bits<Word>(*bound) < INT64_MAX) {
    // `3 < x` is `not x < 4`.
    condition = {less, slot_of(right), Immediate{*bound + 1}, !condition.is_negated};
  } else {
    condition.left = slot_of(left);
    if (constant(right) && kind_of(right) != pz::Kind::real) {
      condition.right = Immediate{*constant(right)};
    } else {
      condition.right = slot_of(right);
    }
  }
  branch(condition, targets[1], targets[0]);
  return true;
}

void Translator::translate_switch(pz::RegId subject, const pz::Switch& test) {
  SmallVector<Arm> arms;
  for (const pz::Case& item : (*body_)[test.cases]) arms.push_back({item.value, item.target});
  std::sort(arms.begin(), arms.end(), [](const Arm& a, const Arm& b) { return a.value < b.value; });
  pz::BlockId otherwise = test.otherwise;
  if (!otherwise) {
    otherwise = arms.back().target;
    // A table would only have to test for it.
    if (arms.size() <= most_tests_in_turn + 1) arms.pop_back();
  }
  choose_among(slot_of(subject), test.type, view(arms), otherwise);
}

// By tag, if there is a `type`. A few arms are tested in turn, close ones go through a table, and
// scattered ones are halved until they are few or close.
void Translator::choose_among(Slot subject, pz::DataId type, std::span<const Arm> arms,
                              pz::BlockId otherwise) {
  if (arms.empty()) return jump(otherwise);
  if (arms.size() <= most_tests_in_turn) {
    if (arms.size() > 1 && comes_next(arms[0].target)) {
      branch(is_arm(subject, type, arms[1].value), true, label_of(arms[1].target));
      return choose_among(subject, type, arms.first(1), otherwise);
    }
    for (const Arm& arm : arms.first(arms.size() - 1)) {
      branch(is_arm(subject, type, arm.value), true, label_of(arm.target));
    }
    return branch(is_arm(subject, type, arms.back().value), arms.back().target, otherwise);
  }

  const Bits first = arms.front().value;
  const Bits spread = arms.back().value - first;
  if (spread < 8 * arms.size()) {
    const auto count = static_cast<std::uint32_t>(spread + 1);
    type ? code_.emit(Table<true>{subject, count, first})
         : code_.emit(Table<false>{subject, count, first});
    SmallVector<Label> targets(count + 1, label_of(otherwise));
    for (const Arm& arm : arms) targets[arm.value - first] = label_of(arm.target);
    code_.emit_offsets(view(targets));
  } else if (type) {
    const Slot tag = scratch();
    code_.emit(Unary<tag_of>{tag, subject});
    choose_among(tag, {}, arms, otherwise);
  } else {
    const std::size_t half = arms.size() / 2;
    const Label upper = code_.add_labels(1)[0];
    branch({Relation::less, subject, Immediate{to_bits(arms[half].value)}}, false, upper);
    // The lower half must not fall into the upper.
    const pz::BlockId next = std::exchange(next_block_, {});
    choose_among(subject, {}, arms.first(half), otherwise);
    next_block_ = next;
    code_.bind(upper);
    choose_among(subject, {}, arms.subspan(half), otherwise);
  }
}

// Comparing with an atom saves loading the tag.
Translator::Condition Translator::is_arm(Slot subject, pz::DataId type, Word value) const {
  if (!type) return {Relation::equal, subject, Immediate{to_bits(value)}};
  const Range<pz::Constructor> constructors = program_[type].constructors;
  if (const Ref atom = layout_.records[constructors[value]].atom) {
    return {Relation::equal, subject, Immediate{atom}};
  }
  if (const Ref atom =
          constructors.size() == 2 ? layout_.records[constructors[1 - value]].atom : 0) {
    return {Relation::equal, subject, Immediate{atom}, true};
  }
  return {Relation::has_tag, subject, Immediate{to_bits(value)}};
}

void Translator::branch(const Condition& condition, bool when, Label target) {
  const auto emit = [&]<auto Test, class Operand>() {
    const Operand right = *as<Operand>(condition.right);
    when != condition.is_negated
        ? code_.emit(target, Branch<Test, Operand, true>{{}, condition.left, right})
        : code_.emit(target, Branch<Test, Operand, false>{{}, condition.left, right});
  };
  const auto emit_either = [&]<auto Test>() {
    is<Slot>(condition.right) ? emit.template operator()<Test, Slot>()
                              : emit.template operator()<Test, Immediate>();
  };
  switch (condition.relation) {
    case Relation::equal:
      return emit_either.operator()<open::int_eq>();
    case Relation::less:
      return emit_either.operator()<open::int_lt>();
    case Relation::has_tag:
      return emit.operator()<open::has_tag, Immediate>();
    case Relation::float_equal:
      return emit.operator()<open::float_eq, Slot>();
    case Relation::float_less:
      return emit.operator()<open::float_lt, Slot>();
    case Relation::float_at_most:
      return emit.operator()<open::float_lteq, Slot>();
  }
}

void Translator::branch(const Condition& condition, pz::BlockId if_true, pz::BlockId if_false) {
  const bool when = !comes_next(if_true);
  branch(condition, when, label_of(when ? if_true : if_false));
  jump(when ? if_false : if_true);
}

void Translator::jump(pz::BlockId target) {
  if (!comes_next(target)) code_.emit(label_of(target), Jump());
}

}  // namespace plasma::interpreter

#include <algorithm>

#include "codegen/interpreter/open_primitives.h"
#include "codegen/interpreter/translator.h"
#include "codegen/runtime/primitives.h"

namespace plasma::interpreter {
namespace {

using enum pz::PrimitiveId;

constexpr bool commutes(pz::PrimitiveId primitive) {
  constexpr std::array commuting{int_add, int_mul, int_and,   int_or,   int_xor,
                                 int_eq,  int_neq, float_add, float_mul};
  return std::ranges::count(commuting, primitive) > 0;
}

// Whether the runtime must be able to see where the machine is.
constexpr bool needs_site(pz::PrimitiveId primitive) {
  return info(primitive).form != core::Form::open ||
         info(primitive).effect == core::Effect::fails || primitive == array_read_part ||
         primitive == array_write_part;
}

}  // namespace

template <auto Function>
void Translator::translate_binary(const pz::Instruction& instruction, bool commutes) {
  pz::RegId left = operand(instruction, 0);
  pz::RegId right = operand(instruction, 1);
  if (commutes && constant(left)) std::swap(left, right);
  const Slot first = slot_of(left);
  if (const std::optional<Bits> bits = constant(right)) {
    code_.emit(Binary<Function, Immediate>{result_slot(instruction), first, {*bits}});
  } else {
    code_.emit(Binary<Function, Slot>{result_slot(instruction), first, slot_of(right)});
  }
}

template <pz::PrimitiveId Primitive, auto Function>
void Translator::translate_function(const pz::Instruction& instruction) {
  if constexpr (Primitive == array_write) {
    translate_store_element(instruction);
  } else if constexpr (Primitive == array_get || Primitive == array_read) {
    translate_load_element(instruction);
  } else if constexpr (Primitive == string_flat) {
    call_runtime(instruction, handle<Flatten>);
  } else if constexpr (Primitive == small_to_int || Primitive == array_freeze) {
    translate_copy(instruction);
  } else if constexpr (needs_site(Primitive)) {
    constexpr bool is_in_line = info(Primitive).form == core::Form::open;
    call_runtime(instruction, handle<CallRuntime<Function, is_in_line>>);
  } else if constexpr (arity(Function) == 2) {
    translate_binary<Function>(instruction, commutes(Primitive));
  } else {
    const Slot from = slot_of(operand(instruction, 0));
    code_.emit(Unary<Function>{result_slot(instruction), from});
  }
}

void Translator::translate_copy(const pz::Instruction& instruction) {
  const Slot from = slot_of(operand(instruction, 0));
  frame_.release(instruction.operands);
  const Slot to = frame_.choose(instruction.results[0], from);
  if (to != from) code_.emit(Moves<1>{{{{to, from}}}});
}

void Translator::call_runtime(const pz::Instruction& instruction, Handler handler) {
  SmallVector<Slot> slots;
  for (const pz::RegId id : (*body_)[instruction.operands]) slots.push_back(slot_of(id));
  if (as<pz::Compute>(instruction.operation)->primitive == array_make) {
    slots.push_back(slot_with(layout::array_header(kind_of(operand(instruction, 1)))));
  }
  slots.push_back(result_slot(instruction));
  code_.emit(handler, std::as_bytes(view(slots)));
  add_site();
}

// Gives false unless the second operand is a constant that allows something quicker.
bool Translator::translate_by_constant(const pz::Instruction& instruction,
                                       pz::PrimitiveId primitive) {
  if (primitive != int_sub && primitive != int_div && primitive != int_mod) return false;
  const std::optional<Bits> bits = constant(operand(instruction, 1));
  if (!bits || (primitive != int_sub && from_bits<Word>(*bits) < 2)) return false;
  const Slot from = slot_of(operand(instruction, 0));
  const Slot to = result_slot(instruction);
  if (primitive == int_sub) {
    code_.emit(Binary<open::int_add, Immediate>{to, from, {-*bits}});
  } else if (primitive == int_div) {
    code_.emit(Divide<false>::by(from_bits<Word>(*bits), to, from));
  } else {
    code_.emit(Divide<true>::by(from_bits<Word>(*bits), to, from));
  }
  return true;
}

void Translator::translate_primitive(const pz::Instruction& instruction,
                                     pz::PrimitiveId primitive) {
  if (translate_by_constant(instruction, primitive)) return;
// Each primitive is the C++ function of its name, in the namespace that its form gives.
#define FUNCTION_open(name) open::name
#define FUNCTION_call(name) runtime::plasma_##name
#define FUNCTION_allocating(name) runtime::plasma_##name
#define PRIMITIVE(name, signature, effect, form) \
  case name:                                     \
    return translate_function<name, FUNCTION_##form(name)>(instruction);
  switch (primitive) {
#include "core/ir/primitives.def"
  }
}

}  // namespace plasma::interpreter

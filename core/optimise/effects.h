// What may be done with a let.
#pragma once

#include "core/ir/body.h"
#include "core/ir/primitives.h"

namespace plasma::core {

inline bool is_any_call(const Let& let) {
  return is<Call>(let.operation) || is<Apply>(let.operation);
}

// Whether an operation could do anything but give its results: fail, for one, or never end.
inline bool may_have_effect(const Operation& operation) {
  if (const auto* compute = as<Compute>(operation)) {
    return info(compute->primitive).effect > Effect::guarded;
  }
  return is<Call>(operation) || is<Apply>(operation) || is<Fill>(operation);
}

// The same, but knows that dividing by a literal is safe. `binding_of` gives a variable's let, or
// null.
template <class BindingOf>
bool may_have_effect(const Body& body, const Let& let, BindingOf binding_of) {
  const auto* compute = as<Compute>(let.operation);
  if (compute == nullptr ||
      (compute->primitive != PrimitiveId::int_div && compute->primitive != PrimitiveId::int_mod)) {
    return may_have_effect(let.operation);
  }
  const Let* divisor = binding_of(body[let.operands[1]]);
  const auto* number = divisor != nullptr ? as<IntLiteral>(divisor->operation) : nullptr;
  return number == nullptr || number->value == 0;
}

// Whether a let makes a value that can be laid out before the program runs, if its operands can.
inline bool can_be_static(const Let& let) {
  const auto* construct = as<Construct>(let.operation);
  return construct != nullptr ? !construct->is_unfinished
                              : is<IntLiteral>(let.operation) || is<FloatLiteral>(let.operation) ||
                                    is<StringLiteral>(let.operation) || is<Hole>(let.operation) ||
                                    is<Closure>(let.operation);
}

// A number, a string, a hole, or a constructor or closure that holds nothing. It costs nothing to
// make again.
inline bool is_literal(const Let& let) { return let.operands.empty() && can_be_static(let); }

}  // namespace plasma::core

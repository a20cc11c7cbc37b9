// The primitives that are done in line. core/ir/primitives.def says what each does.
#pragma once

#include <cmath>
#include <limits>

#include "codegen/interpreter/machine.h"
#include "codegen/runtime/engine.h"
#include "codegen/runtime/text.h"

namespace plasma::interpreter::open {

// On unsigned numbers, where that is what wraps.
inline Bits int_add(Bits a, Bits b) { return a + b; }
inline Bits int_sub(Bits a, Bits b) { return a - b; }
inline Bits int_mul(Bits a, Bits b) { return a * b; }
inline Bits int_minus(Bits a) { return -a; }
inline Bits int_and(Bits a, Bits b) { return a & b; }
inline Bits int_or(Bits a, Bits b) { return a | b; }
inline Bits int_xor(Bits a, Bits b) { return a ^ b; }
inline Bits int_comp(Bits a) { return ~a; }
inline Bits int_lshift(Bits a, Bits count) { return a << count % 64; }
inline Bits int_rshift(Bits a, Bits count) { return a >> count % 64; }
inline Word int_ashift(Word a, Bits count) { return a >> count % 64; }

inline Word int_div(Word a, Word b) {
  if (b == 0) runtime::plasma_fail_division();
  return b == -1 ? static_cast<Word>(int_minus(a)) : a / b;
}

inline Word int_mod(Word a, Word b) {
  if (b == 0) runtime::plasma_fail_division();
  return b == -1 ? 0 : a % b;
}

inline bool int_lt(Word a, Word b) { return a < b; }
inline bool int_gt(Word a, Word b) { return a > b; }
inline bool int_lteq(Word a, Word b) { return a <= b; }
inline bool int_gteq(Word a, Word b) { return a >= b; }
inline bool int_eq(Word a, Word b) { return a == b; }
inline bool int_neq(Word a, Word b) { return a != b; }
inline Small int_to_small(Bits a) { return static_cast<Small>(a); }
inline double int_to_float(Word a) { return static_cast<double>(a); }

inline Bits bool_not(Bits a) { return a ^ 1; }
inline constexpr auto bool_and = int_and;
inline constexpr auto bool_or = int_or;
inline constexpr auto small_eq = int_eq;
inline constexpr auto ref_same = int_eq;

inline double float_add(double a, double b) { return a + b; }
inline double float_sub(double a, double b) { return a - b; }
inline double float_mul(double a, double b) { return a * b; }
inline double float_div(double a, double b) { return a / b; }
inline double float_minus(double a) { return -a; }
inline double float_abs(double a) { return std::fabs(a); }
inline double float_sqrt(double a) { return std::sqrt(a); }
inline bool float_lt(double a, double b) { return a < b; }
inline bool float_gt(double a, double b) { return a > b; }
inline bool float_lteq(double a, double b) { return a <= b; }
inline bool float_gteq(double a, double b) { return a >= b; }
inline bool float_eq(double a, double b) { return a == b; }
inline bool float_neq(double a, double b) { return a != b; }

inline Word float_to_int(double a) {
  if (a >= 0x1p63) return std::numeric_limits<Word>::max();
  if (a <= -0x1p63) return std::numeric_limits<Word>::min();
  return std::isnan(a) ? 0 : static_cast<Word>(a);
}

inline constexpr auto string_size = runtime::length_of;
inline constexpr auto string_decode = runtime::code_point_at;
inline constexpr auto string_next = runtime::offset_after;
inline Word string_byte(Ref flat, Word offset) {
  return static_cast<unsigned char>(runtime::flat_bytes(flat)[offset]);
}

inline constexpr auto array_length = runtime::length_of;

// These have instructions of their own.
inline constexpr std::nullptr_t small_to_int = nullptr;
inline constexpr std::nullptr_t string_flat = nullptr;
inline constexpr std::nullptr_t array_freeze = nullptr;
inline constexpr std::nullptr_t array_get = nullptr;
inline constexpr std::nullptr_t array_read = nullptr;
inline constexpr std::nullptr_t array_write = nullptr;

inline Cell* part_of(Ref array, Word index, Word parts, Word part) {
  const Word length = runtime::length_of(array);
  if (index < 1 || index > length) runtime::plasma_fail_index(index, length);
  return runtime::contents_of(array) + 2 * ((index - 1) * parts + part);
}
inline Bits array_get_part(Ref array, Word index, Word parts, Word part) {
  return read_at<Bits>(part_of(array, index, parts, part));
}
inline constexpr auto array_read_part = array_get_part;
inline void array_write_part(Ref array, Word index, Word parts, Word part, Bits value) {
  write_at(part_of(array, index, parts, part), value);
}

// Not a primitive, but what a `switch` on a reference tests.
inline bool has_tag(Ref object, Bits tag) {
  return runtime::tag_in(*runtime::cells_of(object)) == tag;
}

}  // namespace plasma::interpreter::open

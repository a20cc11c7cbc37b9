// The interpreter's instructions. machine.h says how they are run.
//
// Each reads all its operands before it writes a result, unless it says otherwise, so a result may
// take the slot of an operand. An `Offset` comes first, where the assembler can find it.
#pragma once

#include <array>
#include <utility>

#include "codegen/interpreter/machine.h"
#include "codegen/runtime/engine.h"
#include "codegen/runtime/primitives.h"

namespace plasma::interpreter {

template <std::size_t Count, class Body>
void unrolled(Body body) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (body(Index), ...);
  }(std::make_index_sequence<Count>());
}

// Moving and computing.

struct Set {
  Immediate value;
  Slot to;

  void run(Machine& m) const { m[to] = m[value]; }
};

struct Move {
  Slot to;
  Slot from;
};

// One after another.
template <std::size_t Count>
struct Moves {
  std::array<Move, Count> moves;

  void run(Machine& m) const {
    unrolled<Count>([&](std::size_t index) { m[moves[index].to] = m[moves[index].from]; });
  }
};
inline constexpr std::size_t most_moves = 4;

template <class Result, class... Params>
constexpr std::size_t arity(Result (* /*function*/)(Params...)) {
  return sizeof...(Params);
}

// Gives 0 for a function without a result.
template <class Result, class... Params, class... Arguments>
Bits invoke(Result (*function)(Params...), Arguments... arguments) {
  if constexpr (std::is_void_v<Result>) {
    function(from_bits<Params>(arguments)...);
    return 0;
  } else {
    return to_bits(function(from_bits<Params>(arguments)...));
  }
}

template <auto Function>
struct Unary {
  Slot to;
  Slot from;

  void run(Machine& m) const { m[to] = invoke(Function, m[from]); }
};

template <auto Function, class Operand>
struct Binary {
  Slot to;
  Slot left;
  Operand right;

  void run(Machine& m) const { m[to] = invoke(Function, m[left], m[right]); }
};

// For a function that may collect or fail. One that is in line may only fail.
template <auto Function, bool IsInLine>
struct CallRuntime {
  std::array<Slot, arity(Function) + 1> slots;  // The operands, then the result.

  void run(Machine& m) const {
    m.pause();
    const Bits result = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return invoke(Function, m[slots[Index]]...);
    }(std::make_index_sequence<arity(Function)>());
    if (!IsInLine) m.resume();
    m[slots.back()] = result;
  }
};

struct Flatten {
  CallRuntime<runtime::plasma_string_flat, false> call;

  Flow run(Machine& m) const {
    const auto& [text, to] = call.slots;
    if (*m.object(m[text]) != runtime::string_header) [[unlikely]] {
      call.run(m);
      return Flow::jumped;
    }
    m[to] = m[text];
    return Flow::onward;
  }
};

// By a constant of at least 2, with a multiplication (Granlund and Montgomery, "Division by
// Invariant Integers using Multiplication", figure 5.1).
template <bool GivesRemainder>
struct Divide {
  Slot to;
  Slot from;
  Word divisor;
  Word multiplier;
  Word shift;

  static Divide by(Word divisor, Slot to, Slot from) {
    const int bits = 64 - std::countl_zero(static_cast<Bits>(divisor - 1));
    const auto multiplier = static_cast<Word>((__uint128_t{1} << (63 + bits)) / divisor + 1);
    return {to, from, divisor, multiplier, bits - 1};
  }

  void run(Machine& m) const {
    const auto number = from_bits<Word>(m[from]);
    const Word high = static_cast<Word>(__int128_t{number} * multiplier >> 64) + number;
    const Word quotient = (high >> shift) - (number >> 63);
    m[to] = GivesRemainder ? number - quotient * divisor : quotient;
  }
};

template <class Value>
struct LoadGlobal {
  const Value* global;
  Slot to;

  void run(Machine& m) const { m[to] = *global; }
};

template <class Value>
struct StoreGlobal {
  Value* global;
  Slot from;

  void run(Machine& m) const { *global = from_bits<Value>(m[from]); }
};

// Objects. A wide value is a `Bits`, and a narrow one a `Cell`.

// Comes after each allocation, which the nursery's slack allows.
struct CheckHeap {
  static Flow run(Machine& m) {
    if (m.next < runtime::plasma_limit) [[likely]]
      return Flow::onward;
    m.pause();
    runtime::plasma_collect();
    m.resume();
    return Flow::jumped;
  }
};

// Leaves the fields to `Store`s.
struct Allocate {
  Offset code;  // If it is not a closure, a field takes this cell.
  Cell header;
  std::uint32_t cells;
  Slot to;

  // Gives the object's end.
  Cell* begin_object(Machine& m) const {
    m.object(m.next)[0] = header;
    m.object(m.next)[runtime::code_cell] = code;
    return m.object(m.next) + cells;
  }
  void run(Machine& m) const {
    m[to] = m.next;
    begin_object(m);
    m.next += cells;
  }
};

// The whole making of a short object.
template <std::size_t Wide, std::size_t Narrow>
struct Construct {
  Allocate object;
  std::array<Slot, Wide + Narrow> fields;  // In the order in which they lie.

  Flow run(Machine& m) const {
    Cell* narrow = object.begin_object(m) - Narrow;
    Cell* wide = narrow - 2 * Wide;
    unrolled<Wide>([&](std::size_t index) { write_at(wide + 2 * index, m[fields[index]]); });
    unrolled<Narrow>([&](std::size_t index) { narrow[index] = m[fields[Wide + index]]; });
    m[object.to] = m.next;
    m.next += object.cells;
    return CheckHeap::run(m);
  }
};
inline constexpr std::size_t most_constructed = 4;  // Of each width.

struct Field {
  Slot slot;
  std::uint32_t cell;
};

// Loads several fields of one object.
template <std::size_t Wide, std::size_t Narrow>
struct Unpack {
  Slot from;
  std::array<Field, Wide + Narrow> fields;

  void run(Machine& m) const {
    const Cell* object = m.object(m[from]);
    unrolled<Wide + Narrow>([&](std::size_t index) {
      const Cell* field = object + fields[index].cell;
      m[fields[index].slot] = index < Wide ? read_at<Bits>(field) : *field;
    });
  }
};
inline constexpr std::size_t most_unpacked = 3;  // Of each width.

// How a value goes into an object that exists already.
struct Wide {
  using Value = Bits;
  static constexpr bool needs_barrier = false;
};
struct Narrow {
  using Value = Cell;
  static constexpr bool needs_barrier = false;
};
struct Reference {
  using Value = Ref;
  static constexpr bool needs_barrier = true;
};

template <class Sort>
Flow store(Machine& m, Bits cell, Bits value) {
  if (Sort::needs_barrier && cell >= runtime::plasma_first_old) [[unlikely]] {
    m.pause();
    runtime::plasma_store_old(cell, value);
    m.resume();
    return Flow::jumped;
  }
  write_at(m.object(cell), from_bits<typename Sort::Value>(value));
  return Flow::onward;
}

template <class Sort>
struct Store {
  Slot object;
  Field field;

  Flow run(Machine& m) const { return store<Sort>(m, m[object] + field.cell, m[field.slot]); }
};

template <class Value>
Bits cell_of_element(const Machine& m, Bits array, Bits index) {
  const Bits length = m.object(array)[runtime::length_cell];
  if (index - 1 >= length) [[unlikely]] {
    m.pause();
    runtime::plasma_fail_index(from_bits<Word>(index), from_bits<Word>(length));
  }
  return array + runtime::contents_cell + (index - 1) * (std::is_same_v<Value, Bits> ? 2 : 1);
}

template <class Value>
struct LoadElement {
  Slot to;
  Slot array;
  Slot index;

  void run(Machine& m) const {
    m[to] = read_at<Value>(m.object(cell_of_element<Value>(m, m[array], m[index])));
  }
};

template <class Sort>
struct StoreElement {
  Slot array;
  Slot index;
  Slot from;

  Flow run(Machine& m) const {
    return store<Sort>(m, cell_of_element<typename Sort::Value>(m, m[array], m[index]), m[from]);
  }
};

// Control.

struct Jump {
  Offset target;

  Flow run(Machine& m) const {
    m.jump(target);
    return Flow::jumped;
  }
};

template <auto Test, class Operand, bool When>
struct Branch {
  Jump jump;
  Slot left;
  Operand right;

  Flow run(Machine& m) const {
    return invoke(Test, m[left], m[right]) == When ? jump.run(m) : Flow::onward;
  }
};

// After it come the targets for `count` values from `first`, and one for all others.
template <bool ByTag>
struct Table {
  Slot subject;
  std::uint32_t count;
  Bits first;

  Flow run(Machine& m) const {
    const Bits index = (ByTag ? runtime::tag_in(*m.object(m[subject])) : m[subject]) - first;
    return Jump{read_at<Offset>(m.pc + (index < count ? index : count) * sizeof(Offset))}.run(m);
  }
};

// The arguments are in the callee's frame already.
inline void enter_frame(Machine& m, const Continuation& continuation) {
  Bits* frame = m.frame + continuation.frame_distance;
  if (frame >= stack_limit) [[unlikely]] {
    m.pause();
    runtime::fail_stack_overflow();
  }
  frame[-1] = std::bit_cast<Bits>(m.pc);
  m.frame = frame;
}

struct Call {
  Jump jump;
  Continuation continuation;

  Flow run(Machine& m) const {
    enter_frame(m, continuation);
    return jump.run(m);
  }
};

struct TailApply {
  static Flow run(Machine& m) { return Jump{m.object(m[Slot{0}])[runtime::code_cell]}.run(m); }
};

struct Apply {
  Continuation continuation;

  Flow run(Machine& m) const {
    enter_frame(m, continuation);
    return TailApply::run(m);
  }
};

template <class Operand>
struct Return {
  Operand value;

  Flow run(Machine& m) const {
    const Bits result = m[value];
    m.leave_frame();
    m[m.continuation().result] = result;
    return Flow::jumped;
  }
};

// For no results, or several. The caller finds them at the start of this frame.
struct ReturnInPlace {
  static Flow run(Machine& m) {
    m.leave_frame();
    return Flow::jumped;
  }
};

struct Trap {
  static Flow run(Machine& m) {
    m.pause();
    runtime::fail("the program has reached code that is marked as unreachable");
  }
};

}  // namespace plasma::interpreter

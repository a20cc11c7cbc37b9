// The interpreter's registers, and how it gets from one instruction to the next.
//
// An instruction is the address of its handler and then its operands, which are a plain struct with
// a `run` function. Each handler ends by jumping to the next one, with the machine's registers as
// the arguments, so they stay in the processor's registers.
//
// A frame is a row of 64-bit slots. The slot before it holds the address to return to, and the call
// that ends at that address says how far back the caller's frame is.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "codegen/runtime/arithmetic.h"
#include "codegen/runtime/heap.h"

namespace plasma::interpreter {

using runtime::Cell;
using runtime::Ref;
using runtime::Small;
using runtime::Word;

// What a slot holds. The upper half of a small or a reference is zero.
using Bits = std::uint64_t;

template <class T>
T from_bits(Bits bits) {
  if constexpr (std::is_same_v<T, double>) return std::bit_cast<double>(bits);
  return static_cast<T>(bits);
}

template <class T>
Bits to_bits(T value) {
  if constexpr (std::is_same_v<T, double>) return std::bit_cast<Bits>(value);
  return static_cast<Bits>(value);
}

// For objects, which are aligned only to four bytes, and for the bytes of the code.
template <class T>
T read_at(const void* address) {
  T value;
  std::memcpy(static_cast<void*>(&value), address, sizeof value);
  return value;
}

template <class T>
void write_at(void* address, const T& value) {
  std::memcpy(address, static_cast<const void*>(&value), sizeof value);
}

// The two sorts of operand.
struct Slot {
  std::uint32_t index;

  bool operator==(const Slot&) const = default;
};

struct Immediate {
  Bits bits;
};

// Bytes from the start of the code.
using Offset = std::uint32_t;

// The last operands of a call, which its callee reads when it returns.
struct alignas(void*) Continuation {
  std::uint32_t frame_distance;
  Slot result;
};

struct Machine {
  const std::byte* pc;  // Just past the instruction that is running.
  Bits* frame;
  const std::byte* code;
  Cell* cells;
  Ref next;  // The nursery's cursor.

  Bits& operator[](Slot slot) const { return frame[slot.index]; }
  Bits operator[](Immediate immediate) const { return immediate.bits; }
  Cell* object(Bits reference) const { return runtime::Cells(cells).at(reference); }

  void jump(Offset target) { pc = code + target; }
  const Continuation& continuation() const { return reinterpret_cast<const Continuation*>(pc)[-1]; }
  void leave_frame();

  // These go around anything that may collect or fail. Since they leave nothing to be kept across
  // the call, a handler needs no frame of its own on its quick path.
  void pause() const;
  void resume();
};

inline Machine paused;
inline const Bits* stack_limit;  // Any frame fits if it starts before this.

inline void Machine::leave_frame() {
  pc = std::bit_cast<const std::byte*>(frame[-1]);
  frame -= continuation().frame_distance;
}

inline void Machine::pause() const {
  paused.pc = pc;
  paused.frame = frame;
  runtime::plasma_next = next;
}

inline void Machine::resume() {
  *this = paused;
  next = runtime::plasma_next;
}

using Handler = void (*)(const std::byte* pc, Bits* frame, const std::byte* code, Cell* cells,
                         Ref next);

// What `run` gives, if it may do either.
enum class Flow : bool { jumped, onward };

// Instructions are aligned as their handlers are.
constexpr std::size_t instruction_size(std::size_t operand_bytes) {
  return runtime::round_up(sizeof(Handler) + operand_bytes, sizeof(Handler));
}

template <class Operands>
inline constexpr std::size_t size_of = std::is_empty_v<Operands> ? 0 : sizeof(Operands);

// Gives whether the instruction after it is the next to run.
template <class Operands>
[[gnu::always_inline]] inline bool step(Machine& machine) {
  const auto& operands = *reinterpret_cast<const Operands*>(machine.pc + sizeof(Handler));
  machine.pc += instruction_size(size_of<Operands>);
  if constexpr (std::is_void_v<decltype(operands.run(machine))>) {
    operands.run(machine);
    return true;
  } else {
    return operands.run(machine) == Flow::onward;
  }
}

// GCC has no such attribute, and makes these calls jumps when it optimises.
#ifdef __clang__
#define PLASMA_MUST_TAIL [[clang::musttail]]
#else
#define PLASMA_MUST_TAIL
#endif

// The handler of one instruction, or of a run of them: a superinstruction.
template <class... Run>
[[gnu::flatten]] void handle(const std::byte* pc, Bits* frame, const std::byte* code, Cell* cells,
                             Ref next) {
  Machine m{pc, frame, code, cells, next};
  if (!(step<Run>(m) && ...)) {
    // Keeps the two jumps apart, so that the processor predicts a branch and not an address.
    asm volatile("");
    PLASMA_MUST_TAIL return read_at<Handler>(m.pc)(m.pc, m.frame, m.code, m.cells, m.next);
  }
  PLASMA_MUST_TAIL return read_at<Handler>(m.pc)(m.pc, m.frame, m.code, m.cells, m.next);
}

}  // namespace plasma::interpreter

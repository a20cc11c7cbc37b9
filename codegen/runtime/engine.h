// What the runtime and an engine, the interpreter or native code, ask of each other.
#pragma once

#include "codegen/runtime/object.h"

namespace plasma::runtime {

using VisitRoots = void (*)(Ref* first, size_t count);
// Gives false when it wants no more frames. `line` is 0 if it is not known.
using VisitFrame = bool (*)(const char* function, const char* file, unsigned line);

// A minor collection needs only the references that may be young. An engine may leave out those
// that it has shown to an earlier collection, since every collection leaves all objects old.
enum class Wanted : uint8_t { young, all };

struct Engine {
  // Shows the collector every reference in registers, frames and globals. Gives the number of cells
  // that it had to look through.
  size_t (*visit_roots)(VisitRoots visit, Wanted wanted);
  // From the innermost outward.
  void (*visit_frames)(VisitFrame visit);

  bool addresses_cells_directly;  // So that cell N must lie at byte 4N.
  const Cell* statics;            // To go at `first_ref`.
  size_t static_cells;
  int argument_count;
  const char* const* arguments;
};

// In bytes. `PLASMA_STACK_LIMIT` and `PLASMA_HEAP_LIMIT` set them, within what the system allows.
struct Limits {
  size_t stack;
  size_t heap;  // Of live data.
};

const Limits& limits();
const Engine& engine();

// `description` must outlive the run.
void start(const Engine& description);
// Writes out what is left of the output, and gives the exit code for the system.
int finish(Word exit_code);

// Memory that costs nothing until it is touched.
char* reserve_stack(size_t bytes);

// These report a run-time error and end the process.
[[noreturn, gnu::format(printf, 1, 2)]] void fail(const char* format, ...);
[[noreturn]] void fail_stack_overflow();
[[noreturn]] void fail_out_of_memory();

extern "C" {
[[noreturn]] void plasma_fail_division();
[[noreturn]] void plasma_fail_index(Word index, Word length);

// For foreign calls. The first gives memory for `free`; the second may collect.
char* plasma_to_c_string(Ref text);
Ref plasma_from_c_string(const char* text);
}

}  // namespace plasma::runtime

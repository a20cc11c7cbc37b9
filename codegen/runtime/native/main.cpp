// The engine of a native executable.
//
// Code runs on a large stack of its own. That has a guard, so no code has to check for overflow.
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "codegen/runtime/arithmetic.h"
#include "codegen/runtime/engine.h"
#include "codegen/runtime/heap.h"
#include "codegen/runtime/native/frame.h"

using namespace plasma::runtime;

extern "C" {

// From the program.
Word plasma_main(size_t next);
extern const Cell plasma_statics[];
extern const size_t plasma_static_cells;
extern Ref plasma_global_refs[];
extern const size_t plasma_global_ref_count;

// The latest frame. Code puts it here before any call to the runtime that may collect.
RootFrame* plasma_roots;

// From GCC's libbacktrace, whose header is not on clang's path.
struct backtrace_state;  // NOLINT(readability-identifier-naming)
using BacktraceError = void (*)(void* data, const char* message, int number);
using BacktraceFrame = int (*)(void* data, uintptr_t pc, const char* file, int line,
                               const char* function);
backtrace_state* backtrace_create_state(const char* path, int is_threaded, BacktraceError error,
                                        void* data);
int backtrace_full(backtrace_state* state, int skip, BacktraceFrame frame, BacktraceError error,
                   void* data);
}

namespace {

// Larger than any frame.
constexpr size_t guard_size = 8 * megabyte;
constexpr size_t signal_stack_size = 256 * kilobyte;

char* guard;
Word exit_code;

// A frame that has waited since the last collection holds only old objects, and so do those beyond
// it. So a minor collection costs no more when the stack is deep.
size_t visit_roots(VisitRoots visit, Wanted wanted) {
  size_t cost = plasma_global_ref_count;
  visit(plasma_global_refs, plasma_global_ref_count);
  for (RootFrame* frame = plasma_roots; frame != nullptr; frame = frame->caller) {
    if (wanted == Wanted::young && (frame->count & frame_was_visited) != 0) break;
    const uint32_t count = frame->count & ~frame_was_visited;
    visit(frame->slots, count);
    frame->count |= frame_was_visited;
    cost += count + sizeof(RootFrame) / sizeof(Cell);
  }
  return cost;
}

// Reads the executable's own DWARF, where only Plasma functions have a dot in their names.
void visit_frames(VisitFrame visit) {
  const BacktraceError ignore = [](void*, const char*, int) {};
  const BacktraceFrame show = [](void* data, uintptr_t, const char* file, int line,
                                 const char* function) {
    if (function == nullptr || file == nullptr || strchr(function, '.') == nullptr) return 0;
    const char* slash = strrchr(file, '/');
    const VisitFrame visit = *static_cast<VisitFrame*>(data);
    return visit(function, slash == nullptr ? file : slash + 1, line) ? 0 : 1;
  };
  if (backtrace_state* state = backtrace_create_state(nullptr, 0, ignore, nullptr)) {
    backtrace_full(state, 0, show, ignore, static_cast<void*>(&visit));
  }
}

// Any other fault happens again on return, and then has its usual effect.
void handle_fault(int /*signal*/, siginfo_t* fault, void* /*context*/) {
  const char* address = static_cast<const char*>(fault->si_addr);
  if (address >= guard && address < guard + guard_size) fail_stack_overflow();
}

// | signal stack | guard | ← frames |
stack_t make_stack() {
  const size_t size = round_up(limits().stack, 64 * kilobyte);
  char* memory = reserve_stack(signal_stack_size + guard_size + size);
  guard = memory + signal_stack_size;
  mprotect(guard, guard_size, PROT_NONE);

  const stack_t signal_stack{.ss_sp = memory, .ss_flags = 0, .ss_size = signal_stack_size};
  sigaltstack(&signal_stack, nullptr);
  struct sigaction action{};
  action.sa_sigaction = handle_fault;
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
  sigaction(SIGSEGV, &action, nullptr);
  return {.ss_sp = guard + guard_size, .ss_flags = 0, .ss_size = size};
}

}  // namespace

// How code that is not optimised makes an object.
extern "C" size_t plasma_take_cells(size_t count, RootFrame* frame) {
  plasma_roots = frame;
  return allocate(count);
}

int main(int count, char** arguments) {
  const Engine native{visit_roots,         visit_frames, true,         plasma_statics,
                      plasma_static_cells, count - 1,    arguments + 1};
  start(native);

  ucontext_t outside;
  ucontext_t inside;
  getcontext(&inside);
  inside.uc_stack = make_stack();
  inside.uc_link = &outside;
  makecontext(&inside, [] { exit_code = plasma_main(plasma_next); }, 0);
  swapcontext(&outside, &inside);
  return finish(exit_code);
}

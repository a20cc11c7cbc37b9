// The life of a program: its start, its limits, its failures and its end.
#include <ctype.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "codegen/runtime/arithmetic.h"
#include "codegen/runtime/engine.h"
#include "codegen/runtime/primitives.h"
#include "codegen/runtime/text.h"

namespace plasma::runtime {
namespace {

constexpr size_t default_stack = gigabyte;
constexpr size_t most_heap = 13 * gigabyte;
constexpr unsigned most_frames_shown = 32;

const Engine* current_engine = nullptr;
Limits current_limits;

// Reads a size such as `512M`.
size_t size_setting(const char* name, size_t otherwise) {
  const char* text = getenv(name);
  if (text == nullptr || *text == '\0') return otherwise;
  char* suffix = nullptr;
  const size_t number = lesser(strtoull(text, &suffix, 10), gigabyte);
  const int letter = toupper(static_cast<unsigned char>(*suffix));
  const size_t unit = letter == 'K' ? kilobyte : letter == 'M' ? megabyte : gigabyte;
  if (isdigit(static_cast<unsigned char>(*text)) == 0 || (unit == gigabyte && letter != 'G') ||
      suffix[1] != '\0' || number * unit < megabyte) {
    fail("%s is `%s`, but must be a size of at least 1M, such as 512M or 2G", name, text);
  }
  return number * unit;
}

Limits choose_limits() {
  const auto memory = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  const size_t room = lesser(addresses.rlim_cur, memory);
  return {size_setting("PLASMA_STACK_LIMIT", lesser(default_stack, room / 4)),
          lesser(size_setting("PLASMA_HEAP_LIMIT", room / 2), most_heap)};
}

bool wants_trace() {
  const char* setting = getenv("PLASMA_BACKTRACE");
  return setting != nullptr ? strcmp(setting, "0") != 0 : isatty(STDERR_FILENO) != 0;
}

bool print_frame(const char* function, const char* file, unsigned line) {
  static unsigned shown = 0;
  if (shown++ == most_frames_shown) {
    fputs("  ...\n", stderr);
    return false;
  }
  if (line == 0) {
    fprintf(stderr, "  in %s\n", function);
  } else {
    fprintf(stderr, "  in %s at %s:%u\n", function, file, line);
  }
  return true;
}

// Ends the message that has been begun.
[[noreturn]] void end_in_failure() {
  fputc('\n', stderr);
  if (current_engine != nullptr && wants_trace()) current_engine->visit_frames(print_frame);
  _exit(1);
}

[[noreturn]] void fail_with_text(const char* prefix, Ref message) {
  const Bytes bytes = bytes_of(message);
  fflush(nullptr);
  fputs(prefix, stderr);
  fwrite(bytes.data, 1, bytes.size, stderr);
  end_in_failure();
}

Word read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

}  // namespace

const Limits& limits() { return current_limits; }
const Engine& engine() { return *current_engine; }

void start(const Engine& description) {
  // Then writes fail with an error instead.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  current_limits = choose_limits();
  current_engine = &description;
  start_heap();
}

int finish(Word exit_code) {
  plasma_output_flush();
  return static_cast<int>(exit_code & 0xFF);
}

char* reserve(size_t bytes, void* address) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* memory = mmap(address, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  if (address != nullptr && memory != address) {
    munmap(memory, bytes);
    return nullptr;
  }
  return static_cast<char*>(memory);
}

char* reserve_stack(size_t bytes) {
  char* memory = reserve(bytes);
  if (memory == nullptr) fail("there is not enough memory for a stack of %zu MB", bytes / megabyte);
  return memory;
}

void fail(const char* format, ...) {
  fflush(nullptr);
  fputs("Error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  end_in_failure();
}

void fail_stack_overflow() {
  fail("stack overflow: the stack is limited to %zu MB (see PLASMA_STACK_LIMIT)",
       current_limits.stack / megabyte);
}

void plasma_fail_division() { fail("division by zero"); }

void plasma_fail_index(Word index, Word length) {
  fail("index %lld is out of bounds for an array of length %lld", static_cast<long long>(index),
       static_cast<long long>(length));
}

void plasma_die(Ref message) { fail_with_text("Die: ", message); }
void plasma_fail(Ref message) { fail_with_text("Error: ", message); }

void plasma_exit(Word code) {
  const int status = finish(code);
  fflush(nullptr);
  _exit(status);
}

Word plasma_argument_count() { return current_engine->argument_count; }

Ref plasma_argument(Word index) {
  return plasma_from_c_string(current_engine->arguments[index - 1]);
}

Word plasma_clock_wall() { return read_clock(CLOCK_REALTIME); }
Word plasma_clock_steady() { return read_clock(CLOCK_MONOTONIC); }

}  // namespace plasma::runtime

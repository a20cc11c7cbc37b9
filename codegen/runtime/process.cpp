// The life of a program: its start, its failures and its end.
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "codegen/runtime/engine.h"
#include "codegen/runtime/memory.h"
#include "codegen/runtime/primitives.h"
#include "codegen/runtime/text.h"

namespace plasma::runtime {
namespace {

constexpr unsigned most_frames_shown = 32;

const Engine* current_engine = nullptr;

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

const Engine& engine() { return *current_engine; }

void start(const Engine& description) {
  // Then writes fail with an error instead.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  choose_limits();
  current_engine = &description;
  start_heap();
}

int finish(Word exit_code) {
  plasma_output_flush();
  return static_cast<int>(exit_code & 0xFF);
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

void plasma_fail_division() { fail("division by zero"); }

void plasma_fail_index(Word index, Word length) {
  // The source can count from the end, as in `a[-2]`, but a negative value never does.
  fail("index %lld is out of bounds for an array of length %lld%s", static_cast<long long>(index),
       static_cast<long long>(length), index < 0 ? ", counting from its start" : "");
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

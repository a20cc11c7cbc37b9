#include "driver/commands/console.h"

#include <cstdlib>
#include <utility>

#include <unistd.h>

#include "ast/diagnostics/render.h"
#include "driver/system/descriptor.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\x1B[K";

bool prints_json = false;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_terminal() { return isatty(STDERR_FILENO) == 1 && variable("TERM") != "dumb"; }

}  // namespace

void offer_json_diagnostics(CommandLine& line) {
  line.option("--format text|json", "With json, print one object a line to standard output",
              [](const std::string& format) { prints_json = format == "json"; });
}

void print_diagnostics(const Diagnostics& diagnostics, const Source& source) {
  if (diagnostics.empty()) return;
  // If standard output takes nothing, the diagnostics can still be seen as text.
  if (prints_json && write_whole(STDOUT_FILENO, render_json(diagnostics, source))) return;
  write_standard_error(
      render_text(diagnostics, source, is_terminal() && variable("NO_COLOR").empty()));
}

void require_success(const Diagnostics& diagnostics, const Source& source) {
  print_diagnostics(diagnostics, source);
  if (diagnostics.has_errors()) throw Exit{1};
}

Progress::Progress() : is_terminal_(is_terminal()), next_update_(Clock::now() + 250ms) {}

void Progress::show(std::string_view step) {
  if (!is_terminal_ || Clock::now() < next_update_) return;
  next_update_ = Clock::now() + 50ms;
  announce(step);
}

void Progress::announce(std::string_view step) {
  if (!is_terminal_) return;
  write_standard_error(fmt::format("{}{}", erase_line, step));
  is_shown_ = true;
}

void Progress::clear() {
  if (std::exchange(is_shown_, false)) write_standard_error(erase_line);
}

}  // namespace plasma::driver

// What the commands say on standard error.
#pragma once

#include <chrono>
#include <string_view>

#include "ast/diagnostics/diagnostic.h"
#include "ast/source/source.h"
#include "driver/commands/command_line.h"

namespace plasma::driver {

// Declares `--format`, which holds for all the diagnostics that the process prints from then on.
void offer_json_diagnostics(CommandLine& line);

// In colour on a terminal, unless `NO_COLOR` is set.
void print_diagnostics(const Diagnostics& diagnostics, const Source& source = {});

// Prints the diagnostics of a step, and ends the command if there is an error among them.
void require_success(const Diagnostics& diagnostics, const Source& source = {});

// One line that is rewritten as a build goes on. It shows only on a terminal, and only once the
// build has taken long enough to be noticed.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::string_view step);
  // Shows it at once, for a step that is sure to be long.
  void announce(std::string_view step);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool is_terminal_;
  bool is_shown_ = false;
  Clock::time_point next_update_;
};

}  // namespace plasma::driver

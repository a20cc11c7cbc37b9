// What the commands that compile have in common: their options, and how they report.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driver/commands/command_line.h"
#include "driver/commands/console.h"
#include "driver/commands/module_flags.h"
#include "driver/coordinator/coordinator.h"
#include "driver/pipeline/timings.h"

namespace plasma::driver {

// The options that `compiler_opts` in a build file may hold too.
struct CompilerFlags {
  std::optional<core::Level> level;
  bool warnings_are_errors = false;

  void declare(CommandLine& line);
};

class Session {
 public:
  // Declares the common options, so the session must be made before `line` is parsed.
  explicit Session(CommandLine& line);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  // Gives the timings, if they were asked for.
  ~Session();

  CompilerFlags flags;
  ModuleFlags modules;
  bool is_verbose = false;
  Progress progress;

  // For a command to adjust.
  Settings settings(core::Level default_level = core::Level::o1);
  Timings* timings() { return shows_timings_ || !trace_path_.empty() ? &timings_ : nullptr; }

  // Prints the diagnostics that have not been printed yet, and says whether none is an error.
  bool report(const Coordinator& coordinator);
  // Links and reports. Ends the command if there are errors.
  Work link(Coordinator& coordinator, Name entry = {});
  // Writes the timings. Unlike the destructor, it can fail the command.
  void finish();
  // Finishes and ends the process, which spares it from freeing a whole program piece by piece.
  [[noreturn]] void exit(int code);

 private:
  std::string schedule_;
  std::string library_folder_;
  bool verifies_;
  bool shows_timings_ = false;
  std::string trace_path_;

  bool has_begun_ = false;  // Until then, an error in the command line leaves nothing to report.
  Timings timings_;
  HashSet<std::string> printed_;
};

std::vector<Input> inputs_from(const std::vector<std::string>& paths);

// Throws a `Failure` if writing to `output` would destroy a source, or a file that was read.
void protect_inputs(const std::string& output, const Coordinator& coordinator,
                    std::vector<std::string> also_read = {});

}  // namespace plasma::driver

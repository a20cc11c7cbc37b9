#include "driver/commands/session.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "ast/base/archive.h"
#include "driver/commands/messages.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

bool is_source(const std::string& path) {
  constexpr std::string_view extensions[] = {".p", ".plz", ".core", ".pzs", ".h", ".hpp",
                                             ".c", ".cc",  ".cpp",  ".cxx", ".C"};
  const auto is_named_so = [&](std::string_view name) {
    return std::ranges::count(extensions, extension_of(name)) > 0;
  };
  return exists(path) && (is_named_so(path) || is_named_so(real_path(path)));
}

}  // namespace

void CompilerFlags::declare(CommandLine& line) {
  line.option("-O 0|1|2", "How hard to optimise (default 1, or 2 for native code)",
              [this](const std::string& digit) { level = core::Level(digit[0] - '0'); });
  line.option("--warnings-as-errors", "Fail if there is a warning", warnings_are_errors);
  line.option("--no-simplify", "", [this](const std::string&) { level = core::Level::o0; });
  // The language makes every tail call a jump, so there is nothing to switch.
  for (const char* form : {"--simplify", "--tailcalls", "--no-tailcalls"}) {
    line.option(form, "", [](const std::string&) {});
  }
}

Session::Session(CommandLine& line) : verifies_(std::getenv("PLASMA_VERIFY") != nullptr) {
  flags.declare(line);
  modules.declare(line);
  line.option("--schedule phases|memory", "The order of work (default memory)", schedule_);
  line.option("--timings", "Show the time and memory of each pass", shows_timings_);
  line.option("--report-timing", "", shows_timings_);
  line.option("--trace FILE", "Write a trace of the passes, which Perfetto opens",
              [this](const std::string& path) {
                // It is easily taken for a flag, and then the next word is the program.
                if (is_source(path) || extension_of(path).starts_with(".pz")) {
                  throw Failure(messages::output_is_input, path);
                }
                trace_path_ = path;
              });
  line.option("--verify", "Verify the result of every pass", verifies_);
  line.option("--library-dir DIR", "Compile Builtin and Std from these sources", library_folder_);
  line.option("-v, --verbose", "Name each module that is compiled", is_verbose);
}

Session::~Session() {
  try {
    finish();
  } catch (const Failure& failure) {
    print_diagnostics(failure.diagnostics);
  }
}

void Session::finish() {
  if (!has_begun_) return;
  progress.clear();
  if (std::exchange(shows_timings_, false)) write_standard_error(timings_.table());
  if (!trace_path_.empty()) write_atomically(std::exchange(trace_path_, {}), timings_.trace());
}

void Session::exit(int code) {
  finish();
  std::exit(code);
}

Settings Session::settings(core::Level default_level) {
  has_begun_ = true;
  Settings settings{.passes = pipeline(flags.level.value_or(default_level)),
                    .instruments = {verifies_, timings()},
                    .jobs = modules.threads(),
                    .schedule = schedule_ == "phases" ? Schedule::phases : Schedule::memory,
                    .warnings_are_errors = flags.warnings_are_errors,
                    .search_path = modules.search_path(),
                    .library_folder = library_folder_};
  if (is_verbose) {
    settings.instruments.observer = [](const Pass& pass, const Work& work) {
      if (pass.name != "parse") return;
      write_standard_error(fmt::format("Compiling {}\n", work.source.path));
    };
  } else {
    settings.progress = [this](std::string_view step) { progress.show(step); };
  }
  return settings;
}

bool Session::report(const Coordinator& coordinator) {
  progress.clear();
  for (const auto& [source, diagnostics] : coordinator.reports()) {
    // The programs of a build file may share a module.
    if (printed_.insert(source.path + encode(diagnostics)).second) {
      print_diagnostics(diagnostics, source);
    }
  }
  return !coordinator.has_errors();
}

Work Session::link(Coordinator& coordinator, Name entry) {
  std::optional<Work> program = coordinator.link(entry);
  if (!report(coordinator)) throw Exit{1};
  return *std::move(program);
}

std::vector<Input> inputs_from(const std::vector<std::string>& paths) {
  std::vector<Input> inputs;
  inputs.reserve(paths.size());
  for (const std::string& path : paths) inputs.push_back({path});
  return inputs;
}

void protect_inputs(const std::string& output, const Coordinator& coordinator,
                    std::vector<std::string> also_read) {
  for (const Unit* unit : coordinator.units()) {
    if (!unit->file.bytes) also_read.push_back(unit->file.path);
  }
  if (is_source(output) || is_among(output, also_read)) {
    throw Failure(messages::output_is_input, output);
  }
}

}  // namespace plasma::driver

#include <algorithm>
#include <utility>

#include "codegen/pz/file.h"
#include "driver/commands/commands.h"
#include "driver/commands/foreign_library.h"
#include "driver/commands/messages.h"
#include "driver/commands/session.h"
#include "driver/native/native.h"
#include "driver/project/build_file.h"
#include "driver/project/messages.h"
#include "driver/project/receipt.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/interruption.h"

namespace plasma::driver {
namespace {

struct Options {
  std::string output;
  bool is_native = false;
  std::string target;
  std::vector<std::string> c_sources;
  std::string entry;
  std::string build_file = "BUILD.plz";
  std::string build_folder;
  bool rebuilds = false;

  void declare(CommandLine& line) {
    line.option("-o, --output FILE", "Where to write (default NAME.pz, or NAME)", output);
    line.option("--native", "Make an executable that needs only the C library", is_native);
    line.option("--target TRIPLE", "Make it for another machine, such as aarch64-linux-gnu",
                target);
    line.option("--c-source FILE", "Take foreign functions from this C or C++ file", c_sources);
    line.option("-e, --entrypoint NAME", "The entrypoint to use, such as Main.main", entry);
    line.option("--build-file FILE", "Read the programs from this (default BUILD.plz)", build_file);
    line.option("--build-dir DIR", "Keep compiled modules here (default _build)", build_folder);
    line.option("--rebuild", "Use nothing from an earlier build", rebuilds);
    offer_json_diagnostics(line);
  }
};

// One program to build.
struct Target {
  std::string stem;  // The path of its output, less the extension.
  std::vector<Input> inputs;
  std::vector<std::string> c_sources;
  Reach reach = Reach::everywhere;
  CompilerFlags flags;
};

bool names_a_file(const std::string& operand) {
  constexpr std::string_view extensions[] = {".p", ".pz", ".pzo", ".pzs", ".pzt", ".core"};
  return std::ranges::count(extensions, extension_of(operand)) > 0 || !folder_of(operand).empty();
}

CompilerFlags flags_of(const Program& program, Diagnostics& diagnostics) {
  CompilerFlags flags;
  CommandLine line("plzc", "", split(program.options.text, ' '));
  flags.declare(line);
  for (const char* form : {"-v, --verbose", "--dump-stages", "--report-timing"}) {
    line.option(form, "", [](const std::string&) {});
  }
  try {
    const std::vector<std::string> operands = line.read_options();
    if (!operands.empty()) line.refuse(fmt::format("`{}` is not an option", operands[0]));
  } catch (const Failure& failure) {
    diagnostics.report(program.options.span, messages::bad_compiler_options,
                       failure.diagnostics.begin()->message);
  }
  return flags;
}

std::vector<Target> targets_in(const std::string& path, const std::vector<std::string>& wanted,
                               const Settings& settings) {
  const Source source{path, read_file(path)};
  auto [programs, diagnostics] = read_build_file(source);
  require_success(std::exchange(diagnostics, {}), source);

  const std::string_view folder = folder_of(path);
  std::vector<Target> targets;
  for (const Program* program : choose_programs(programs, wanted, diagnostics)) {
    targets.push_back({.stem = join_path(folder, program->name.text),
                       .inputs = find_modules(*program, folder, settings.search_path, diagnostics),
                       .c_sources = find_c_sources(*program, folder),
                       .reach = Reach::search_path,
                       .flags = flags_of(*program, diagnostics)});
  }
  require_success(diagnostics, source);
  return targets;
}

// Empty if it cannot be used.
std::string open_build_folder(const std::string& path) {
  if (make_writable_folder(path)) return path;
  print_diagnostics(Failure(messages::no_build_folder, path).diagnostics);
  return {};
}

class Builder {
 public:
  Builder(Session& session, const Options& options, std::string build_folder)
      : session_(&session), options_(&options), build_folder_(std::move(build_folder)) {}

  void build(Target target) {
    const std::string output = !options_->output.empty() ? options_->output
                               : options_->is_native     ? target.stem
                                                         : target.stem + ".pz";
    const core::Level level = session_->flags.level.value_or(
        target.flags.level.value_or(options_->is_native ? core::Level::o2 : core::Level::o1));
    Settings settings = session_->settings(level);
    settings.reach = target.reach;
    settings.warnings_are_errors |= target.flags.warnings_are_errors;
    settings.cache_folder = build_folder_;
    settings.reads_cache = !options_->rebuilds;

    const Receipt receipt(build_folder_, output, describe(target, settings, level));
    if (!options_->rebuilds && receipt.still_holds()) return;

    linked_.reset();
    Coordinator& coordinator = coordinator_.emplace(std::move(settings));
    coordinator.run(target.inputs);
    linked_ = session_->link(coordinator, Name(options_->entry));
    const bool calls_c = linked_->program->count<pz::Foreign>() > 0;
    if (calls_c && target.c_sources.empty() && target.reach == Reach::everywhere) {
      target.c_sources = c_sources_in_project(coordinator);
    }
    fit_foreign_functions(*linked_->program, target.c_sources, native::Undeclared::is_an_error,
                          options_->target);
    std::vector<std::string> also_read = target.c_sources;
    also_read.push_back(options_->build_file);
    protect_inputs(output, coordinator, std::move(also_read));

    const std::string image = install(*linked_->program, target, level, output, coordinator);
    write_atomically(output, image, FileMode::executable);
    // Warnings must be shown again, and only the C compiler knows what its sources include.
    if (coordinator.reports().empty() && target.c_sources.empty() && !calls_c) {
      receipt.write(coordinator, image);
    }
  }

 private:
  // Everything but the files that bears on the output.
  std::string describe(const Target& target, const Settings& settings, core::Level level) const {
    std::string text =
        fmt::format("{} {} {} {} {} {} {}", static_cast<int>(level), options_->is_native,
                    options_->target, options_->entry, static_cast<int>(target.reach),
                    target.c_sources.size(), settings.library_folder);
    for (const auto& [path, name] : target.inputs) text += fmt::format("\n{} {}", name, path);
    for (const std::string& folder : settings.search_path) text += fmt::format("\n-I {}", folder);
    if (target.reach != Reach::everywhere) return text;

    // A `BUILD.plz` that comes or goes moves the project's root, and so what an import means.
    HashSet<std::string_view> folders;
    for (const Input& input : target.inputs) {
      const std::string_view folder = folder_of(input.path);
      const auto root = folders.insert(folder).second ? project_root(folder) : std::nullopt;
      if (root) text += fmt::format("\n{} is in {}", folder, *root);
    }
    return text;
  }

  // Gives the bytes of the output.
  std::string install(const pz::Program& program, const Target& target, core::Level level,
                      const std::string& output, Coordinator& coordinator) const {
    const native::Options native{.level = static_cast<int>(level),
                                 .target = options_->target,
                                 .c_sources = {target.c_sources.begin(), target.c_sources.end()},
                                 .cache = options_->rebuilds ? "" : build_folder_};
    if (!options_->is_native) {
      const Timer timer(session_->timings(), "write");
      const std::string library = with_extension(output, ".so");
      if (target.c_sources.empty()) {
        native::remove_foreign_library(library);
      } else if (!is_special(output)) {
        require_success(native::build_foreign_library(library, native));
      }
      return pz::write_file(program, coordinator.parallel_for());
    }
    const Timer timer(session_->timings(), "native");
    session_->progress.announce("Compiling to native code");
    const TemporaryFolder folder;
    const std::string executable = join_path(folder.path(), "program");
    const Diagnostics diagnostics =
        native::build_executable(program, executable, native, coordinator.parallel_for());
    session_->progress.clear();
    require_success(diagnostics);
    return read_file(executable);
  }

  Session* session_;
  const Options* options_;
  std::string build_folder_;
  // Those of the latest program, which are not freed if it is the last.
  std::optional<Coordinator> coordinator_;
  std::optional<Work> linked_;
};

}  // namespace

int build(CommandLine& line) {
  Options options;
  options.declare(line);
  Session session(line);
  const std::vector<std::string> operands = line.parse("[FILE|PROGRAM...]");
  options.is_native |= !options.target.empty();

  std::vector<Target> targets;
  std::string_view home;
  if (std::ranges::any_of(operands, names_a_file)) {
    targets = {{std::string(stem_of(operands[0])), inputs_from(operands)}};
  } else {
    if (!exists(options.build_file) && options.build_file == Options().build_file) {
      line.refuse("there is no BUILD.plz here, so name a file to build");
    }
    targets = targets_in(options.build_file, operands, session.settings());
    home = folder_of(options.build_file);
  }
  if (targets.size() > 1 && !options.output.empty()) line.refuse("`-o` needs a single program");

  Builder builder(session, options,
                  open_build_folder(options.build_folder.empty() ? join_path(home, "_build")
                                                                 : options.build_folder));
  int code = 0;
  for (Target& target : targets) {
    target.c_sources.insert(target.c_sources.end(), options.c_sources.begin(),
                            options.c_sources.end());
    try {
      builder.build(std::move(target));
    } catch (const Exit& exit) {
      code = exit.code;  // The other programs may build, or have errors of their own.
    }
  }
  session.exit(code);
}

}  // namespace plasma::driver

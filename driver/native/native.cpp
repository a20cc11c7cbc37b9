#include "driver/native/native.h"

#include <algorithm>

#include "codegen/embedded_runtime.h"
#include "codegen/llvm/emit.h"
#include "driver/native/messages.h"
#include "driver/native/object_cache.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/interruption.h"
#include "driver/system/process.h"

namespace plasma::native {
namespace {

using Command = std::vector<std::string>;

Command operator+(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

Command flags_for(llvm::Effort effort) {
  // There are no variables for the dearer way of tracking them to find. And a few comparisons are
  // quicker than a jump through a table.
  const Command always{"-mllvm", "-experimental-debug-variable-locations=false", "-mllvm",
                       "-min-jump-table-entries=12"};
  if (effort == llvm::Effort::least) return always + Command{"-O0"};
  if (effort == llvm::Effort::full) return always + Command{"-O2"};
  return always + Command{"-O2",          "-Xclang", "-disable-llvm-passes", "-mllvm",
                          "-disable-lsr", "-mllvm",  "-enable-misched=false"};
}

// Runs clang for one target, in a folder of its own. Each step gives the path of what it made.
class Toolchain {
 public:
  explicit Toolchain(const Options& options) : options_(options), cache_(options.cache) {
    const std::string_view target = options.target;
    if (target.empty()) return;
    const bool is_known = target.starts_with("x86_64-") || target.starts_with("aarch64-");
    if (!is_known || !target.ends_with("-linux-gnu")) {
      throw driver::Failure(messages::unknown_target, options.target);
    }
    clang_.push_back("--target=" + options.target);
  }

  void require_target_libraries() const {
    // Clang gives the bare name of a file that it cannot find.
    const std::string found = driver::run_tool(clang_ + Command{"-print-file-name=libbacktrace.a"});
    if (!found.starts_with('/')) throw driver::Failure(messages::missing_target, options_.target);
  }

  // `stage` is -c for an object, or -S for assembly.
  std::string compile(const llvm::Piece& piece, std::size_t number, const char* stage) const {
    const Command command =
        clang_ + Command{stage, "-fno-pic", "-Wno-override-module"} + flags_for(piece.effort);
    return cache_.find_or_make(describe(command) + piece.text, [&] {
      const std::string source = path(fmt::format("piece{}.ll", number));
      driver::write_atomically(source, piece.text);
      return run(command + Command{source}, source + ".o");
    });
  }

  std::string compile_runtime() const {
    std::string object = path("runtime.o");
    if (options_.target.empty()) {
      driver::write_atomically(object, runtime_object());
      return object;
    }
    return cache_.find_or_make(describe(clang_) + std::string(runtime_object()), [&] {
      for (const EmbeddedFile& file : runtime_sources()) {
        driver::make_folders(path(driver::folder_of(file.path)));
        driver::write_atomically(path(file.path), file.text);
      }
      const std::string flags = '@' + path("codegen/runtime/native/flags");
      return run(clang_ + Command{flags, "-I", folder_.path(), "-c", path("runtime.cpp")}, object);
    });
  }

  // These are never cached, since only the C compiler knows what they include.
  std::string compile_foreign(std::size_t number) const {
    std::string source = options_.c_sources[number];
    if (source.starts_with('-') || source.starts_with('@')) source.insert(0, "./");
    return run(clang_ + Command{"-O2", "-fPIC", "-c", source},
               path(fmt::format("foreign{}.o", number)));
  }

  void link(const Command& arguments, const std::string& output) const {
    Command command = clang_ + Command{"-fuse-ld=lld"} + arguments + Command{"-lm"};
    const auto is_c = [](const std::filesystem::path& source) {
      return source.extension() == ".c";
    };
    if (!std::ranges::all_of(options_.c_sources, is_c)) command.emplace_back("-lstdc++");
    driver::write_atomically(output, driver::read_file(run(command, path("linked"))),
                             driver::FileMode::executable);
    cache_.prune();
  }

 private:
  static std::string describe(const Command& command) {
    std::string text;
    for (const std::string& word : command) text += word + '\n';
    return text;
  }
  static std::string run(const Command& command, std::string output) {
    driver::run_tool(command + Command{"-o", output});
    return output;
  }
  std::string path(std::string_view name) const { return driver::join_path(folder_.path(), name); }

  const Options& options_;
  ObjectCache cache_;
  driver::TemporaryFolder folder_;
  Command clang_{"clang-19"};
};

template <class Work>
Diagnostics failures_of(Work work) {
  try {
    work();
  } catch (driver::Failure& failure) {
    return std::move(failure.diagnostics);
  }
  return {};
}

}  // namespace

Diagnostics build_executable(const pz::Program& program, const std::filesystem::path& output,
                             const Options& options, const ParallelFor& parallel) {
  return failures_of([&] {
    const Toolchain toolchain(options);
    if (!options.target.empty()) toolchain.require_target_libraries();
    std::vector<llvm::Piece> pieces = llvm::emit_pieces(program, options.level, parallel);
    // The longest first, so that the cores finish together.
    std::ranges::stable_sort(pieces, std::greater(),
                             [](const llvm::Piece& piece) { return piece.text.size(); });

    std::vector<std::function<std::string()>> jobs{[&] { return toolchain.compile_runtime(); }};
    for (std::size_t index = 0; index < options.c_sources.size(); ++index) {
      jobs.emplace_back([&, index] { return toolchain.compile_foreign(index); });
    }
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      jobs.emplace_back([&, index] { return toolchain.compile(pieces[index], index, "-c"); });
    }
    Command objects(jobs.size());
    parallel(jobs.size(), [&](std::size_t index) { objects[index] = jobs[index](); });

    // Closures and references hold addresses in 32 bits, so the executable has a fixed place.
    toolchain.link(objects + Command{"-no-pie", "-static-libgcc", "-lbacktrace",
                                     "-Wl,--gc-sections,--as-needed"},
                   output);
  });
}

Diagnostics build_foreign_library(const std::filesystem::path& output, const Options& options) {
  return failures_of([&] {
    const Toolchain toolchain(options);
    Command arguments{"-shared"};
    for (std::size_t index = 0; index < options.c_sources.size(); ++index) {
      arguments.push_back(toolchain.compile_foreign(index));
    }
    toolchain.link(arguments, output);
  });
}

Outcome<std::string> assembly(const pz::Program& program, std::string_view function,
                              const Options& options) {
  Outcome<std::string> result;
  result.diagnostics = failures_of([&] {
    const llvm::Piece whole{llvm::emit_whole(program, options.level, function),
                            llvm::most_effort(options.level)};
    result.value = driver::read_file(Toolchain(options).compile(whole, 0, "-S"));
  });
  return result;
}

}  // namespace plasma::native

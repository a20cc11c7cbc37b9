#include "driver/native/toolchain.h"

#include <algorithm>

#include "codegen/embedded_runtime.h"
#include "driver/native/messages.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/process.h"

namespace plasma::native {
namespace {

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

std::string describe(const Command& command) {
  std::string text;
  for (const std::string& word : command) text += word + '\n';
  return text;
}

std::string run(const Command& command, std::string output) {
  driver::run_tool(command + Command{"-o", output});
  return output;
}

}  // namespace

Command operator+(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

bool is_c(const std::filesystem::path& source) { return source.extension() == ".c"; }

Toolchain::Toolchain(const Options& options) : options_(options), cache_(options.cache) {
  const std::string_view target = options.target;
  if (target.empty()) return;
  const bool is_known = target.starts_with("x86_64-") || target.starts_with("aarch64-");
  if (!is_known || !target.ends_with("-linux-gnu")) {
    throw driver::Failure(messages::unknown_target, options.target);
  }
  clang_.push_back("--target=" + options.target);
}

void Toolchain::require_target_libraries() const {
  if (options_.target.empty()) return;
  // Clang gives the bare name of a file that it cannot find.
  const std::string found = driver::run_tool(clang_ + Command{"-print-file-name=libbacktrace.a"});
  if (!found.starts_with('/')) throw driver::Failure(messages::missing_target, options_.target);
}

std::string Toolchain::compile(const llvm::Piece& piece, std::size_t number,
                               const char* stage) const {
  const Command command =
      clang_ + Command{stage, "-fno-pic", "-Wno-override-module"} + flags_for(piece.effort);
  return cache_.find_or_make(describe(command) + piece.text, [&] {
    const std::string source = path(fmt::format("piece{}.ll", number));
    driver::write_atomically(source, piece.text);
    return run(command + Command{source}, source + ".o");
  });
}

std::string Toolchain::compile_runtime() const {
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
std::string Toolchain::compile_foreign(std::size_t number) const {
  std::string source = options_.c_sources[number];
  if (source.starts_with('-') || source.starts_with('@')) source.insert(0, "./");
  return run(clang_ + Command{"-O2", "-fPIC", "-c", source},
             path(fmt::format("foreign{}.o", number)));
}

void Toolchain::link(const Command& arguments, const std::string& output) const {
  Command command = clang_ + Command{"-fuse-ld=lld"} + arguments + Command{"-lm"};
  if (!std::ranges::all_of(options_.c_sources, is_c)) command.emplace_back("-lstdc++");
  driver::write_atomically(output, driver::read_file(run(command, path("linked"))),
                           driver::FileMode::executable);
  cache_.prune();
}

std::string Toolchain::code_after(const std::string& source, std::string_view text) const {
  const std::string file = path(source.empty() || is_c(source) ? "after.c" : "after.cpp");
  driver::write_atomically(file, text);
  Command command = clang_ + Command{"-g", "-w", "-S", "-emit-llvm", file};
  // This changes the language in other ways too, so a source is spared it where possible.
  if (!text.empty()) command.emplace_back("-fms-extensions");
  if (!source.empty()) command.push_back("--include=" + source);
  return driver::read_file(run(command, path("after.ll")));
}

std::string Toolchain::path(std::string_view name) const {
  return driver::join_path(folder_.path(), name);
}

}  // namespace plasma::native

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "codegen/llvm/emit.h"
#include "driver/native/native.h"
#include "driver/native/object_cache.h"
#include "driver/system/interruption.h"

namespace plasma::native {

using Command = std::vector<std::string>;

Command operator+(Command command, const Command& more);

// As opposed to C++.
bool is_c(const std::filesystem::path& source);

// Runs clang for one target, in a folder of its own. Each `compile` gives the path of what it made,
// and a step that fails throws a `Failure`.
class Toolchain {
 public:
  explicit Toolchain(const Options& options);

  // `stage` is -c for an object, or -S for assembly.
  std::string compile(const llvm::Piece& piece, std::size_t number, const char* stage) const;
  std::string compile_runtime() const;
  std::string compile_foreign(std::size_t number) const;
  void link(const Command& arguments, const std::string& output) const;

  // The LLVM IR of `source` and then `text`, with debug information. The text may use
  // `__if_exists`, and without a source it is C.
  std::string code_after(const std::string& source, std::string_view text) const;
  void require_target_libraries() const;

 private:
  std::string path(std::string_view name) const;

  const Options& options_;
  ObjectCache cache_;
  driver::TemporaryFolder folder_;
  Command clang_{"clang-19"};
};

}  // namespace plasma::native

#include "driver/native/native.h"

#include <algorithm>

#include "driver/native/toolchain.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"

namespace plasma::native {
namespace {

// Marks the libraries that we make, so that no other file is taken for one.
constexpr std::string_view library_name = "plasma_foreign_functions";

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
    toolchain.require_target_libraries();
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
    Command arguments{"-shared", fmt::format("-Wl,-soname,{}", library_name)};
    for (std::size_t index = 0; index < options.c_sources.size(); ++index) {
      arguments.push_back(toolchain.compile_foreign(index));
    }
    toolchain.link(arguments, output);
  });
}

void remove_foreign_library(const std::filesystem::path& path) {
  const std::optional<std::string> bytes = driver::read_file_if_possible(path);
  std::error_code ignored;
  if (bytes && bytes->find(library_name) != std::string::npos)
    std::filesystem::remove(path, ignored);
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

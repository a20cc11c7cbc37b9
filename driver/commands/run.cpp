#include "codegen/interpreter/interpreter.h"
#include "driver/commands/commands.h"
#include "driver/commands/foreign_library.h"
#include "driver/commands/session.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

struct Loaded {
  pz::Program program;
  std::vector<std::string> libraries;
};

// The compiler's threads and memory are gone before the program starts.
Loaded load(Session& session, const std::vector<std::string>& files,
            std::vector<std::string> c_sources) {
  Coordinator coordinator(session.settings());
  coordinator.run(inputs_from(files));
  Work linked = session.link(coordinator);
  Loaded loaded{*std::move(linked.program)};
  if (loaded.program.count<pz::Foreign>() == 0) return loaded;

  // `plasma build` leaves the foreign functions of `x.pz` in `x.so`.
  for (const std::string& file : files) {
    const std::string library = with_extension(real_path(file), ".so");
    if (extension_of(file) != ".p" && exists(library)) loaded.libraries.push_back(library);
  }
  if (c_sources.empty()) c_sources = c_sources_in_project(coordinator);
  // A program that was linked earlier has been fitted to all else, and needs no C compiler.
  if (linked.core || !c_sources.empty()) {
    using enum native::Undeclared;
    fit_foreign_functions(loaded.program, c_sources,
                          loaded.libraries.empty() ? is_an_error : is_trusted);
  }
  const std::vector<std::string> compiled = foreign_libraries(c_sources);
  loaded.libraries.insert(loaded.libraries.begin(), compiled.begin(), compiled.end());
  return loaded;
}

int run_program(CommandLine& line, std::string_view usage) {
  std::vector<std::string> files;
  std::vector<std::string> c_sources;
  line.option("-l LIBRARY", "Finish the link with this .pz library", files);
  line.option("--c-source FILE", "Take foreign functions from this C or C++ file", c_sources);
  Session session(line);
  const std::vector<std::string> operands = line.parse(usage);
  files.insert(files.begin(), operands[0]);

  const auto [program, libraries] = load(session, files, std::move(c_sources));
  session.finish();

  const auto [code, diagnostics] = interpret(
      program, {.arguments = {operands.begin() + 1, operands.end()}, .libraries = libraries});
  require_success(diagnostics);
  return code;
}

}  // namespace

int run(CommandLine& line) { return run_program(line, "FILE [-- ARGUMENT...]"); }

int plzrun(CommandLine& line) {
  line.stop_at_first_operand();
  return run_program(line, "FILE [ARGUMENT...]");
}

}  // namespace plasma::driver

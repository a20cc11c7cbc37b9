#include "codegen/interpreter/interpreter.h"
#include "driver/commands/commands.h"
#include "driver/commands/foreign_library.h"
#include "driver/commands/session.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

// The compiler's threads and memory are gone before the program starts.
pz::Program load(Session& session, const std::vector<std::string>& files) {
  Coordinator coordinator(session.settings());
  coordinator.run(inputs_from(files));
  return *session.link(coordinator).program;
}

int run_program(CommandLine& line, std::string_view usage) {
  std::vector<std::string> files;
  std::vector<std::string> c_sources;
  line.option("-l LIBRARY", "Finish the link with this .pz library", files);
  line.option("--c-source FILE", "Take foreign functions from this C or C++ file", c_sources);
  Session session(line);
  const std::vector<std::string> operands = line.parse(usage);
  files.insert(files.begin(), operands[0]);

  const pz::Program program = load(session, files);
  session.finish();

  RunOptions options{.arguments = {operands.begin() + 1, operands.end()},
                     .libraries = foreign_libraries(c_sources)};
  // `plasma build` leaves the foreign functions of `x.pz` in `x.so`.
  for (const std::string& file : files) {
    const std::string library = with_extension(file, ".so");
    if (program.count<pz::Foreign>() > 0 && extension_of(file) != ".p" && exists(library)) {
      options.libraries.push_back(real_path(library));
    }
  }
  const auto [code, diagnostics] = interpret(program, options);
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

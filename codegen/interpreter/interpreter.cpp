#include "codegen/interpreter/interpreter.h"

#include "codegen/interpreter/stack.h"
#include "codegen/interpreter/translate.h"
#include "codegen/runtime/engine.h"

namespace plasma {
namespace interpreter {
namespace {

std::span<Ref> reference_globals;

std::size_t visit_roots(runtime::VisitRoots visit, runtime::Wanted wanted) {
  visit(reference_globals.data(), reference_globals.size());
  return reference_globals.size() + visit_stack_roots(visit, wanted);
}

int run(Executable& executable, const std::vector<std::string>& arguments) {
  std::vector<const char*> words;
  words.reserve(arguments.size());
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  const runtime::Engine engine{.visit_roots = visit_roots,
                               .visit_frames = visit_stack_frames,
                               .addresses_cells_directly = false,
                               .statics = executable.statics.data(),
                               .static_cells = executable.statics.size(),
                               .argument_count = static_cast<int>(words.size()),
                               .arguments = words.data()};
  reference_globals = executable.reference_globals;
  runtime::start(engine);

  Bits* frame = start_stack(executable.sites, executable.largest_frame);
  const std::byte* code = executable.code.data();
  paused = {code, frame, code, runtime::plasma_cells, runtime::plasma_next};
  read_at<Handler>(code)(code, frame, code, paused.cells, paused.next);
  paused.frame = frame;
  return runtime::finish(from_bits<Word>(frame[0]));
}

}  // namespace
}  // namespace interpreter

Outcome<int> interpret(const pz::Program& program, const RunOptions& options) {
  auto [foreigns, diagnostics] = interpreter::find_foreign_functions(program, options.libraries);
  if (diagnostics.has_errors()) return {1, std::move(diagnostics)};
  interpreter::Executable executable = interpreter::translate(program, foreigns);
  return {interpreter::run(executable, options.arguments), {}};
}

}  // namespace plasma

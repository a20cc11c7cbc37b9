// Runs the code, and shows its stack to the runtime.
#include "codegen/interpreter/interpreter.h"

#include "codegen/interpreter/translate.h"
#include "codegen/runtime/engine.h"

namespace plasma {
namespace interpreter {
namespace {

// The runtime is one to a process, and so this is too.
Executable* running = nullptr;
Bits* stack_base = nullptr;

// From the innermost outward, while `visit` gives true.
template <class Visit>
void for_each_frame(Visit visit) {
  for (Machine machine = paused; machine.frame != stack_base; machine.leave_frame()) {
    if (!visit(static_cast<Offset>(machine.pc - machine.code), machine)) return;
  }
}

std::size_t visit_roots(runtime::VisitRoots visit, runtime::Wanted /*wanted*/) {
  visit(running->reference_globals.data(), running->reference_globals.size());
  for_each_frame([&](Offset site, const Machine& machine) {
    for (const Slot slot : running->sites.references_at(site)) {
      auto reference = from_bits<Ref>(machine[slot]);
      visit(&reference, 1);
      machine[slot] = reference;
    }
    return true;
  });
  return running->reference_globals.size() +
         (paused.frame - stack_base) * sizeof(Bits) / sizeof(Cell);
}

void visit_frames(runtime::VisitFrame visit) {
  for_each_frame([&](Offset end, const Machine& /*machine*/) {
    const auto& [procedure, place, references] = running->sites.at(end);
    const std::string function(
        (place->function.empty() ? procedure->name : place->function).text());
    return visit(function.c_str(), std::string(place->file.text()).c_str(), place->line);
  });
}

int run(Executable& executable, const std::vector<std::string>& arguments) {
  std::vector<const char*> words;
  words.reserve(arguments.size());
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  const runtime::Engine engine{.visit_roots = visit_roots,
                               .visit_frames = visit_frames,
                               .addresses_cells_directly = false,
                               .statics = executable.statics.data(),
                               .static_cells = executable.statics.size(),
                               .argument_count = static_cast<int>(words.size()),
                               .arguments = words.data()};
  running = &executable;
  runtime::start(engine);

  const std::size_t slots = runtime::limits().stack / sizeof(Bits);
  stack_base = reinterpret_cast<Bits*>(
      runtime::reserve_stack((slots + executable.largest_frame) * sizeof(Bits)));
  stack_limit = stack_base + slots;
  const std::byte* code = executable.code.data();
  paused = {code, stack_base, code, runtime::plasma_cells, runtime::plasma_next};
  read_at<Handler>(code)(code, stack_base, code, paused.cells, paused.next);
  paused.frame = stack_base;
  return runtime::finish(from_bits<Word>(stack_base[0]));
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

#include "precore/tree/dump.h"

#include <algorithm>

#include "ast/syntax/lexer.h"
#include "codegen/layout/layout.h"
#include "codegen/llvm/emit.h"
#include "codegen/pz/text.h"
#include "driver/commands/commands.h"
#include "driver/commands/messages.h"
#include "driver/commands/session.h"
#include "driver/native/native.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/tools/explorer/explorer.h"

namespace plasma::driver {
namespace {

struct Request {
  std::string function;
  native::Options native;
};

bool has_function(const Work& work, const Request& request) {
  return request.function.empty() ||
         std::ranges::any_of(work.program->all<pz::Procedure>(),
                             [&](const pz::Procedure& procedure) {
                               return pz::is_named(procedure, request.function);
                             });
}

// A well-known point in the pipeline.
struct Stage {
  std::string_view name;
  std::string_view summary;
  std::string_view pass;  // The last that must run.
  // Null if the pass shows the stage itself.
  std::string (*show)(const Work&, const Request&) = nullptr;
  bool is_native = false;
};

constexpr Stage stages[] = {
    {"tokens", "The tokens of the source", "parse",
     [](const Work& work, const Request&) {
       return ast::dump_tokens(ast::lex(work.source).value, work.source).text;
     }},
    {"ast", "The syntax tree", "parse"},
    {"symbols", "The symbol spaces, their entries and mentions", "resolve",
     [](const Work& work, const Request& request) {
       return precore::dump_symbols(*work.precore, work.source, request.function).text;
     }},
    {"precore", "Checked pre-core", "unused"},
    {"core", "The module's checked core, as a .pzo holds it", "matches"},
    {"pz", "The program's bytecode", "codegen"},
    {"layout", "Where the fields of its objects lie", "codegen",
     [](const Work& work, const Request&) {
       return layout::print(*work.program, layout::lay_out(*work.program));
     }},
    {"llvm", "The program as LLVM IR", "codegen",
     [](const Work& work, const Request& request) {
       if (!has_function(work, request)) return std::string();
       return llvm::emit_whole(*work.program, request.native.level, request.function);
     },
     true},
    {"asm", "The program in assembly language", "codegen",
     [](const Work& work, const Request& request) {
       if (!has_function(work, request)) return std::string();
       auto [text, diagnostics] = native::assembly(*work.program, request.function, request.native);
       require_success(diagnostics);
       return text;
     },
     true},
};

void list_and_exit(const std::string& /*value*/) {
  std::string text = "Stages:\n";
  for (const Stage& stage : stages)
    text += fmt::format("  {:<12}  {}\n", stage.name, stage.summary);
  text += "\nPasses:\n";
  for (const Pass& pass : all_passes())
    text += fmt::format("  {:<12}  {}\n", pass.name, pass.summary);
  write_standard_output(text);
  throw Exit{0};
}

Stage stage_named(const std::string& name) {
  const auto* stage = std::ranges::find(stages, name, &Stage::name);
  if (stage != std::end(stages)) return *stage;
  const Pass pass = pass_named(name);
  return {pass.name, pass.summary, pass.name};
}

// Cuts the pipeline after the last run of a pass, or to nothing if it never runs.
void stop_after(std::vector<Pass>& passes, std::string_view name) {
  while (!passes.empty() && passes.back().name != name) passes.pop_back();
}

core::Level usual_level(const Stage& stage) {
  std::vector<Pass> passes = pipeline(core::Level::o1);
  stop_after(passes, stage.pass);
  return stage.is_native || passes.empty() ? core::Level::o2 : core::Level::o1;
}

// A file that is not source holds only the result of one pass.
bool holds_result(const Work& work, const Pass& pass) {
  if (pass.name == "codegen") return work.program.has_value();
  if (work.program) return false;
  if (work.tree) return true;
  return work.core && (pass.phase == Phase::program || pass.name == "matches");
}

}  // namespace

int dump(CommandLine& line) {
  Request request;
  line.option("--list", "List the stages and passes that WHAT may be", list_and_exit);
  line.option("--function NAME", "Show only this function", request.function);
  line.option("--target TRIPLE", "For asm, the machine to compile for", request.native.target);
  tools::Exploration page;
  bool is_page = false;
  bool shows_assembly = false;
  line.option("--html", "In place of WHAT, show every pass beside the source, as a page", is_page);
  line.option("--native", "With --html, go on as far as assembly language", shows_assembly);
  line.option("-o, --output FILE", "With --html, write the page here", page.output);
  Session session(line);
  const std::vector<std::string> operands = line.parse("[WHAT] FILE");
  if (is_page) {
    if (operands.size() > 1) line.refuse("`--html` shows every pass, so it takes only FILE");
    page.file = operands[0];
    page.function = request.function;
    request.native.level = static_cast<int>(session.flags.level.value_or(core::Level::o2));
    if (shows_assembly) page.assembly = request.native;
    return tools::explore(session, page);
  }
  if (operands.size() < 2) line.refuse("WHAT or FILE is missing");
  if (shows_assembly || !page.output.empty()) line.refuse("`--native` and `-o` go with `--html`");
  const std::string& what = operands[0];
  const std::string& file = operands[1];

  const Stage stage = stage_named(what);
  const core::Level level = session.flags.level.value_or(usual_level(stage));
  request.native.level = static_cast<int>(level);
  Settings settings = session.settings(level);
  stop_after(settings.passes, stage.pass);
  if (settings.passes.empty()) throw Failure(messages::stage_not_reached, file, what);
  const Pass last = settings.passes.back();
  const bool is_whole_program = last.phase == Phase::program;
  settings.compiles_imports = is_whole_program;
  settings.keep = is_whole_program ? Keep::core : Keep::everything;

  Coordinator coordinator(std::move(settings));
  coordinator.run(inputs_from({file}));
  std::optional<Work> program;
  if (is_whole_program) program = session.link(coordinator);
  const Work& work = program ? *program : coordinator.inputs()[0]->work;

  // A module with errors is shown too.
  const bool succeeded = session.report(coordinator);
  if (!holds_result(work, last)) {
    if (!succeeded) return 1;
    throw Failure(messages::stage_not_reached, file, what);
  }
  const std::string text =
      stage.show != nullptr ? stage.show(work, request) : last.show(work, request.function).text;
  if (text.empty() && !request.function.empty()) {
    throw Failure(messages::no_such_function, request.function, what);
  }
  write_standard_output(text);
  session.finish();
  return succeeded ? 0 : 1;
}

}  // namespace plasma::driver

#include <utility>

#include "ast/diagnostics/render.h"
#include "core/text/parse.h"
#include "driver/commands/commands.h"
#include "driver/commands/messages.h"
#include "driver/commands/session.h"
#include "driver/coordinator/library.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "precore/types/builtin_names.h"

namespace plasma::driver {
namespace {

Work read_core(const std::string& path) {
  Work work{.source = path == "-" ? Source{"<stdin>", read_standard_input()}
                                  : Source{path, read_file(path)}};
  work.core = work.take(core::parse(work.source));
  if (work.is_sound()) work.diagnostics.append(core::verify(*work.core));
  require_success(std::exchange(work.diagnostics, {}), work.source);
  return work;
}

void require_fit(const Work& work, const Pass& pass) {
  std::string reason;
  if (!pass.takes) {
    reason = "it does not work on core";
  } else if (work.program) {
    reason = "`codegen` has made it PZ";
  } else if (work.core->is_specialised && *pass.takes != core::Stage::specialised) {
    reason = "it is specialised already";
  } else {
    reason = render_text(core::verify(*work.core, *pass.takes), work.source, false);
  }
  if (!reason.empty()) throw Failure(messages::pass_cannot_take, pass.name, reason);
}

core::Module builtin_module(Settings settings) {
  Coordinator coordinator(std::move(settings));
  coordinator.run(inputs_from({join_path(embedded_folder, "builtin.pzo")}));
  return *std::move(coordinator.inputs()[0]->work.core);
}

// Unlike a build, this takes no module that it is not given, except for `Builtin`.
Work joined(std::vector<Work> modules, const Settings& settings) {
  Work program;
  bool has_builtin = false;
  for (Work& module : modules) {
    has_builtin |= module.core->name == builtin::module_name;
    program.modules.push_back(*std::move(module.core));
  }
  if (!has_builtin) program.modules.push_back(builtin_module(settings));
  return program;
}

}  // namespace

int opt(CommandLine& line) {
  std::string names;
  std::string function;
  std::string entry;
  line.option("--passes A,B", "The passes to run, in order", names);
  line.option("--function NAME", "Show only this function", function);
  line.option("-e, --entrypoint NAME", "For `link`, the entrypoint to use", entry);
  Session session(line);
  const std::vector<std::string> files = line.parse("FILE.core...");

  std::vector<Pass> passes;
  for (const std::string& name : split(names, ',')) passes.push_back(pass_named(name));
  std::vector<Work> modules;
  modules.reserve(files.size());
  for (const std::string& file : files) modules.push_back(read_core(file));

  const Settings settings = session.settings();
  Workers workers(settings.jobs);
  for (const Pass& pass : passes) {
    for (const Work& work : modules) require_fit(work, pass);
    if (pass.name == "link") {
      Work program = joined(std::exchange(modules, {}), settings);
      modules.emplace_back(std::move(program)).entry = Name(entry);
    }
    for (Work& work : modules) {
      work.parallel = workers.parallel_for();
      run_pass(pass, work, settings.instruments);
      require_success(std::exchange(work.diagnostics, {}), work.source);
    }
  }

  const Pass last = passes.empty() ? pass_named("anf") : passes.back();
  for (const Work& work : modules) write_standard_output(last.show(work, function).text);
  session.finish();
  return 0;
}

}  // namespace plasma::driver

// `plasma doc`
#include "driver/commands/commands.h"
#include "driver/commands/module_flags.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/tools/common/sources.h"
#include "driver/tools/doc/site.h"
#include "driver/tools/messages.h"

namespace plasma::tools {

int doc(driver::CommandLine& line) {
  std::string folder = "_build/doc";
  bool has_library = false;
  SiteOptions options{.title = "Reference"};
  driver::ModuleFlags flags;
  line.option("-o, --output DIR", "Write the pages here (default _build/doc)", folder);
  line.option("--library", "Document Builtin and Std, alone or with the given files", has_library);
  line.option("--private", "Show what is not exported too", options.shows_private);
  line.option("--title TEXT", "The heading of the index", options.title);
  flags.declare(line);
  const std::vector<std::string> operands = line.parse("[FILE|FOLDER...]");
  for (const std::string& operand : operands) {
    const bool names_library =
        operand == "Builtin" || operand == "Std" || operand.starts_with("Std.");
    if (names_library && !driver::exists(operand)) {
      line.refuse(fmt::format("`{}` is not a file, but `--library` documents the standard library",
                              operand));
    }
  }

  std::vector<std::string> paths;
  if (!has_library || !operands.empty()) paths = sources_named(operands);
  if (has_library) std::ranges::move(semantic::library_sources(), std::back_inserter(paths));
  semantic::Project project({flags.search_path(), flags.threads(), semantic::Depth::signatures});
  project.open(paths);
  if (!report(project)) return 1;

  std::vector<const semantic::Module*> modules;
  for (const auto& module : project.modules()) {
    if (!module->has_source() || (module->is_library() && !has_library)) continue;
    if (!modules.empty() && modules.back()->name() == module->name()) {
      throw driver::Failure(messages::documented_twice, module->name(),
                            modules.back()->source().path, module->source().path);
    }
    modules.push_back(module.get());
  }
  driver::make_folders(folder);
  for (const auto& [name, text] : make_site(modules, options)) {
    driver::write_atomically(driver::join_path(folder, name), text);
  }
  driver::write_standard_output(fmt::format("Documented {} in {}\n",
                                            counted(modules.size(), "module"),
                                            driver::join_path(folder, "index.html")));
  return 0;
}

}  // namespace plasma::tools

// `plasma rename`
#include "driver/commands/commands.h"
#include "driver/commands/console.h"
#include "driver/commands/module_flags.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/interruption.h"
#include "driver/tools/common/sources.h"
#include "driver/tools/rename/rename.h"

namespace plasma::tools {
namespace {

// If one file cannot be written, those before it are put back.
void write_all(std::span<const Rewrite> rewrites) {
  const driver::Uninterrupted until_all_agree;
  std::size_t done = 0;
  try {
    for (; done < rewrites.size(); ++done)
      rewrite(rewrites[done].before.path, rewrites[done].after);
  } catch (const driver::Failure&) {
    for (const Rewrite& made : rewrites.first(done)) rewrite(made.before.path, made.before.text);
    throw;
  }
}

}  // namespace

int rename(driver::CommandLine& line) {
  driver::ModuleFlags flags;
  flags.declare(line);
  const std::vector<std::string> operands = line.parse("FILE:LINE:COLUMN NEW");
  const Place place(operands[0]);

  semantic::Project project({flags.search_path(), flags.threads()});
  const semantic::Module& module = open_for_references(project, place, flags.include_folders);
  const Source source = module.source();
  const auto [rewrites, diagnostics] =
      plan_rename(project, module, place.offset_in(module), operands[1]);
  driver::require_success(diagnostics, source);

  write_all(rewrites);
  std::string summary;
  for (const Rewrite& made : rewrites) {
    summary += fmt::format("{}: {}\n", made.before.path, counted(made.spans.size(), "mention"));
  }
  driver::write_standard_output(summary);
  return 0;
}

}  // namespace plasma::tools

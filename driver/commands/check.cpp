#include <algorithm>
#include <iterator>

#include "driver/commands/commands.h"
#include "driver/commands/session.h"
#include "driver/system/files.h"
#include "driver/tools/common/sources.h"

namespace plasma::driver {
namespace {

// A folder stands for its sources, as it does for the tools. A file may be of any kind.
std::vector<std::string> files_named(const std::vector<std::string>& operands) {
  if (operands.empty()) return tools::sources_named({});
  std::vector<std::string> files;
  for (const std::string& operand : operands) {
    if (is_folder(operand)) {
      std::ranges::move(tools::sources_named({&operand, 1}), std::back_inserter(files));
    } else {
      files.push_back(operand);
    }
  }
  return files;
}

}  // namespace

int check(CommandLine& line) {
  offer_json_diagnostics(line);
  Session session(line);
  const std::vector<std::string> files = files_named(line.parse("[FILE|FOLDER...]"));

  Settings settings = session.settings();
  settings.keep = Keep::nothing;
  Coordinator coordinator(std::move(settings));
  coordinator.run(inputs_from(files));
  session.exit(session.report(coordinator) ? 0 : 1);
}

}  // namespace plasma::driver

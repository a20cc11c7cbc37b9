#include "driver/commands/commands.h"
#include "driver/commands/session.h"

namespace plasma::driver {

int check(CommandLine& line) {
  offer_json_diagnostics(line);
  Session session(line);
  const std::vector<std::string> files = line.parse("FILE...");

  Settings settings = session.settings();
  settings.keep = Keep::nothing;
  Coordinator coordinator(std::move(settings));
  coordinator.run(inputs_from(files));
  session.exit(session.report(coordinator) ? 0 : 1);
}

}  // namespace plasma::driver

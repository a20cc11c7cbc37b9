#include "driver/commands/commands.h"
#include "driver/commands/session.h"

namespace plasma::driver {

int check(CommandLine& line) {
  std::string format;
  line.option("--format text|json", "With json, print one object a line to standard output",
              format);
  Session session(line);
  const std::vector<std::string> files = line.parse("FILE...");
  session.uses_json = format == "json";

  Settings settings = session.settings();
  settings.keep = Keep::nothing;
  Coordinator coordinator(std::move(settings));
  coordinator.run(inputs_from(files));
  const bool succeeded = session.report(coordinator);
  session.finish();
  return succeeded ? 0 : 1;
}

}  // namespace plasma::driver

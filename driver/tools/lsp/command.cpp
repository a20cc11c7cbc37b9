// `plasma lsp`
#include <unistd.h>

#include "driver/commands/commands.h"
#include "driver/tools/lsp/server.h"
#include "driver/tools/lsp/stream.h"

namespace plasma::tools {

int language_server(driver::CommandLine& line) {
  driver::ModuleFlags flags;
  flags.declare(line);
  line.option("--stdio", "", [](const std::string&) {});  // Some clients always pass it.
  line.parse("");

  lsp::Server server(flags, [](const std::string& content) {
    driver::write_standard_output(lsp::framed(content));
  });
  lsp::MessageReader reader(STDIN_FILENO);
  while (!server.exit_code()) {
    const std::optional<std::string> content = reader.next();
    if (!content) return 1;
    server.receive(*content);
    if (reader.is_idle()) server.publish_diagnostics();
  }
  return *server.exit_code();
}

}  // namespace plasma::tools

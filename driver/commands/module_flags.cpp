#include "driver/commands/module_flags.h"

#include <charconv>
#include <cstdlib>

#include <fmt/core.h>

#include "driver/system/workers.h"

namespace plasma::driver {

void ModuleFlags::declare(CommandLine& line) {
  line.option("-I DIR", "Look for modules in this folder too", include_folders);
  line.option("-j, --jobs N", "Use at most N threads (default: one for each core)",
              [this, &line](const std::string& text) {
                const char* end = text.data() + text.size();
                if (std::from_chars(text.data(), end, jobs).ptr != end || jobs == 0) {
                  line.refuse(fmt::format("`-j` takes a number above 0, not `{}`", text));
                }
              });
}

std::vector<std::string> ModuleFlags::search_path() const {
  std::vector<std::string> folders = include_folders;
  if (const char* path = std::getenv("PLASMA_PATH")) {
    for (std::string& folder : split(path, ':')) folders.push_back(std::move(folder));
  }
  return folders;
}

unsigned ModuleFlags::threads() const { return jobs > 0 ? jobs : available_cores(); }

}  // namespace plasma::driver

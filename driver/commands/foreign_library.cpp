#include "driver/commands/foreign_library.h"

#include <fcntl.h>

#include "driver/commands/console.h"
#include "driver/native/native.h"
#include "driver/system/files.h"
#include "driver/system/interruption.h"

namespace plasma::driver {

// The file is open but in no folder, so nothing is left of it however the program ends.
std::vector<std::string> foreign_libraries(const std::vector<std::string>& c_sources) {
  if (c_sources.empty()) return {};
  const TemporaryFolder folder;
  const std::string path = join_path(folder.path(), "foreign.so");
  require_success(
      native::build_foreign_library(path, {.c_sources = {c_sources.begin(), c_sources.end()}}));
  return {fmt::format("/proc/self/fd/{}", open(path.c_str(), O_RDONLY | O_CLOEXEC))};
}

}  // namespace plasma::driver

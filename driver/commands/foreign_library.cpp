#include "driver/commands/foreign_library.h"

#include "driver/commands/console.h"
#include "driver/native/native.h"

namespace plasma::driver {

ForeignLibrary::ForeignLibrary(const std::vector<std::string>& c_sources) {
  if (c_sources.empty()) return;
  paths_.push_back(join_path(folder_.emplace().path(), "foreign.so"));
  require_success(native::build_foreign_library(
      paths_[0], {.c_sources = {c_sources.begin(), c_sources.end()}}));
}

}  // namespace plasma::driver

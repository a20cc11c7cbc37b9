#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/system/files.h"

namespace plasma::driver {

// C sources, compiled for the interpreter to call for as long as this lives.
class ForeignLibrary {
 public:
  explicit ForeignLibrary(const std::vector<std::string>& c_sources);

  // For `RunOptions::libraries`.
  const std::vector<std::string>& paths() const { return paths_; }

 private:
  std::optional<TemporaryFolder> folder_;
  std::vector<std::string> paths_;
};

}  // namespace plasma::driver

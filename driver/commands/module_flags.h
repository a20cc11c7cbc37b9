#pragma once

#include <string>
#include <vector>

#include "driver/commands/command_line.h"

namespace plasma::driver {

// `-I` and `-j`, which every command that reads modules takes.
struct ModuleFlags {
  std::vector<std::string> include_folders;
  unsigned jobs = 0;

  void declare(CommandLine& line);

  // The `-I` folders, then those of `PLASMA_PATH`.
  std::vector<std::string> search_path() const;
  unsigned threads() const;
};

}  // namespace plasma::driver

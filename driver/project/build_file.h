// `BUILD.plz`, which lists the programs in a folder and their modules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/coordinator/coordinator.h"
#include "driver/project/tables.h"

namespace plasma::driver {

struct Program {
  Value name;
  std::vector<Value> modules;
  std::vector<Value> c_sources;
  Value options;
};

Outcome<std::vector<Program>> read_build_file(const Source& source);

// Those that are `wanted`, or all if none is.
std::vector<const Program*> choose_programs(const std::vector<Program>& programs,
                                            const std::vector<std::string>& wanted,
                                            Diagnostics& diagnostics);

// The files of a program's modules, in the build file's folder or else on the search path.
std::vector<Input> find_modules(const Program& program, std::string_view folder,
                                const std::vector<std::string>& search_path,
                                Diagnostics& diagnostics);

std::vector<std::string> find_c_sources(const Program& program, std::string_view folder);

}  // namespace plasma::driver

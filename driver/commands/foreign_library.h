#pragma once

#include <string>
#include <vector>

namespace plasma::driver {

// Compiles C sources, if there are any, and gives what `RunOptions::libraries` needs to call them.
std::vector<std::string> foreign_libraries(const std::vector<std::string>& c_sources);

}  // namespace plasma::driver

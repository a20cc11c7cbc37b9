#pragma once

#include <string>
#include <vector>

namespace plasma::driver {

// Runs a program from `PATH`, with no shell and no input, and gives what it wrote to its standard
// output and error. Throws a `Failure` if it cannot be started or does not exit with 0.
// Many threads may call this at once.
std::string run_tool(const std::vector<std::string>& command);

}  // namespace plasma::driver

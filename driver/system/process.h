#pragma once

#include <functional>
#include <string>
#include <vector>

namespace plasma::driver {

struct Finished {
  int exit_code;       // Or -1 after a signal, whose name then ends the output.
  std::string output;  // Its standard output and error, as they came.
};

// Runs `work`, which gives an exit code, in a copy of this process that has no input. No other
// thread may be busy meanwhile.
Finished run_apart(const std::function<int()>& work);

// Runs a program from `PATH`, with no shell and no input, and gives what it wrote to its standard
// output and error. Throws a `Failure` if it cannot be started or does not exit with 0.
// Many threads may call this at once.
std::string run_tool(const std::vector<std::string>& command);

}  // namespace plasma::driver

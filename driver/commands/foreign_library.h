// The C that a program calls.
#pragma once

#include <string>
#include <vector>

#include "driver/coordinator/coordinator.h"
#include "driver/native/prototypes.h"

namespace plasma::driver {

// For sources that are compiled apart from their project's `BUILD.plz`: the `c_sources` of the
// program there that lists most of their modules.
std::vector<std::string> c_sources_in_project(const Coordinator& coordinator);

// Ends the command if the program's foreign functions cannot be called as they are declared.
void fit_foreign_functions(pz::Program& program, const std::vector<std::string>& c_sources,
                           native::Undeclared undeclared, const std::string& target = {});

// Compiles C sources, if there are any, and gives what `RunOptions::libraries` needs to call them.
std::vector<std::string> foreign_libraries(const std::vector<std::string>& c_sources);

}  // namespace plasma::driver

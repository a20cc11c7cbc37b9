// Every command. To add one, declare it here and list it in commands.cpp.
#pragma once

#include <string>
#include <vector>

#include "driver/commands/command_line.h"

namespace plasma::driver {

// `words` start with the name that the program was called by. Gives the exit code.
int run_command(std::vector<std::string> words);

// Each gives its exit code, or throws a `Failure`.
int run(CommandLine& line);
int build(CommandLine& line);
int check(CommandLine& line);
int dump(CommandLine& line);
int opt(CommandLine& line);

int plzc(CommandLine& line);
int plzlnk(CommandLine& line);
int plzrun(CommandLine& line);
int plzasm(CommandLine& line);
int plzdisasm(CommandLine& line);

}  // namespace plasma::driver

namespace plasma::tools {

int query(driver::CommandLine& line);
int rename(driver::CommandLine& line);
int format(driver::CommandLine& line);
int doc(driver::CommandLine& line);
int language_server(driver::CommandLine& line);
int new_project(driver::CommandLine& line);
int test(driver::CommandLine& line);
int explain(driver::CommandLine& line);

}  // namespace plasma::tools

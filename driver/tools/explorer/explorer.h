// `plasma dump --html`: one page that shows a source beside what every pass makes of it, after the
// one that Go's compiler writes for `GOSSAFUNC`.
#pragma once

#include <optional>
#include <string>

#include "driver/commands/session.h"
#include "driver/native/native.h"

namespace plasma::tools {

struct Exploration {
  std::string file;
  std::string output;    // Empty for standard output.
  std::string function;  // Empty for all.
  std::optional<native::Options> assembly;
};

// A program with errors gets a page too, of as many passes as ran. Gives the exit code.
int explore(driver::Session& session, const Exploration& wanted);

}  // namespace plasma::tools

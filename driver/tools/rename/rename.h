// Renaming knows no rules of scope. It tries the new name, and sees whether every name in the
// program still means what it did.
#pragma once

#include <string>
#include <vector>

#include "driver/semantic/semantic.h"

namespace plasma::tools {

struct Rewrite {
  std::string real_path;
  Source before;
  std::vector<Span> spans;  // In order. Each gives way to the new name.
  std::string after;
};

// The mention at `offset`, if it is of something that can be renamed.
Outcome<const semantic::Mention*> find_renamable(const semantic::Module& module,
                                                 std::uint32_t offset);

// Diagnostics have their places in the source of `module`, which is one of the project's. Unless
// they refuse the name at once, the project is left as if the rewrites had been made, and must be
// opened again.
Outcome<std::vector<Rewrite>> plan_rename(semantic::Project& project,
                                          const semantic::Module& module, std::uint32_t offset,
                                          const std::string& new_name);

}  // namespace plasma::tools

// Core as text, at any stage. parse.h reads it back, and docs/optimiser.md gives the notation.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace plasma::core {

struct Listing {
  std::string text;
  std::vector<Span> line_sources;  // For each line of `text`, the source that it came from.
};

Listing print(const Module& module);

// Only the functions that `name` picks out: by their full name or its last parts, and with their
// nested functions and instances. Empty if there is none.
Listing print_function(const Module& module, std::string_view name);

}  // namespace plasma::core

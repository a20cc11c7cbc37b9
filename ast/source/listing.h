#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "ast/source/span.h"

namespace plasma {

// A dump that remembers where its lines came from.
struct Listing {
  std::string text;
  std::vector<Span> line_sources;  // For each line of `text`, the source that it came from.

  // Adds whole lines.
  void add(std::string_view lines, Span source = {}) {
    text += lines;
    line_sources.insert(line_sources.end(), std::ranges::count(lines, '\n'), source);
  }
};

}  // namespace plasma

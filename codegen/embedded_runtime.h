// The runtime's sources, which the compiler carries so that it can compile them for any target.
#pragma once

#include <span>
#include <string_view>

namespace plasma {

struct EmbeddedFile {
  std::string_view path;  // As it is included.
  std::string_view text;
};

std::span<const EmbeddedFile> runtime_sources();

}  // namespace plasma

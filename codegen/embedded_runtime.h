// The runtime of native executables, which the compiler carries with it.
#pragma once

#include <span>
#include <string_view>

namespace plasma {

struct EmbeddedFile {
  std::string_view path;  // As it is included.
  std::string_view text;
};

// To compile for any target: `runtime.cpp` includes the rest.
std::span<const EmbeddedFile> runtime_sources();
// The same, compiled for this machine.
std::string_view runtime_object();

}  // namespace plasma

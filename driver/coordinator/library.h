// `Builtin` and `Std`, whose sources and compiled modules are part of the compiler's executable.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plasma::driver {

// Messages show the library's files as if they were in this folder.
inline constexpr std::string_view embedded_folder = "<library>";

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

const std::vector<EmbeddedFile>& embedded_files();

// The release and a digest of the compiler's sources, such as `0.1.0+1a2b3c4d`.
std::string_view compiler_version();

// The build makes the library's image with this, and links it in as `library_image`.
std::string pack_library(std::span<const EmbeddedFile> files);
std::string_view library_image();

}  // namespace plasma::driver

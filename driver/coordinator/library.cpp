#include "driver/coordinator/library.h"

#include <charconv>

#include <fmt/core.h>

namespace plasma::driver {
namespace {

// An image is a run of netstrings, so that finding a file copies nothing.
std::string_view take_netstring(std::string_view& rest) {
  std::size_t size = 0;
  const char* colon = std::from_chars(rest.data(), rest.data() + rest.size(), size).ptr;
  rest.remove_prefix(colon - rest.data() + size + 2);
  return {colon + 1, size};
}

std::vector<EmbeddedFile> unpack_library() {
  std::vector<EmbeddedFile> files;
  for (std::string_view rest = library_image(); !rest.empty();) {
    files.push_back({take_netstring(rest), take_netstring(rest)});
  }
  return files;
}

}  // namespace

const std::vector<EmbeddedFile>& embedded_files() {
  static const std::vector<EmbeddedFile> files = unpack_library();
  return files;
}

std::string pack_library(std::span<const EmbeddedFile> files) {
  std::string image;
  for (const auto& [name, bytes] : files) {
    image += fmt::format("{}:{},{}:{},", name.size(), name, bytes.size(), bytes);
  }
  return image;
}

}  // namespace plasma::driver

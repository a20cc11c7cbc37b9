#include "driver/native/object_cache.h"

#include <ctime>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ast/base/hash.h"
#include "driver/system/files.h"

namespace plasma::native {
namespace {

constexpr std::size_t hash_digits = 16;

std::string hash_in_hex(std::string_view bytes) {
  return fmt::format("{:0{}x}", hash_bytes(bytes), hash_digits);
}

// An object is kept with its checksum after it, where the linker does not look.
bool is_intact(std::string_view kept) {
  return kept.size() > hash_digits &&
         kept.ends_with(hash_in_hex(kept.substr(0, kept.size() - hash_digits)));
}

}  // namespace

ObjectCache::ObjectCache(const std::string& build_folder) {
  const std::string folder = driver::join_path(build_folder, "native");
  if (!build_folder.empty() && driver::make_writable_folder(folder))
    folder_ = driver::real_path(folder);
}

std::string ObjectCache::find_or_make(std::string_view recipe,
                                      const std::function<std::string()>& make) const {
  if (folder_.empty()) return make();
  std::string path = driver::join_path(folder_, hash_in_hex(recipe) + ".o");
  // Touching it both finds out that it is there, and records that it is wanted.
  const bool is_there = utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0;
  if (!is_there || !is_intact(driver::read_file_if_possible(path).value_or(""))) {
    const std::string object = driver::read_file(make());
    driver::write_atomically(path, object + hash_in_hex(object));
  }
  return path;
}

void ObjectCache::prune() const {
  if (folder_.empty()) return;
  constexpr std::time_t day = std::time_t{24} * 60 * 60;
  const std::time_t oldest = std::time(nullptr) - 3 * day;
  for (const std::string& name : driver::names_in(folder_)) {
    // The folder may be the user's own, with other things in it.
    const bool is_ours = name.find_first_not_of("0123456789abcdef") == hash_digits &&
                         name.substr(hash_digits) == ".o";
    const std::string path = driver::join_path(folder_, name);
    struct stat status{};
    if (is_ours && stat(path.c_str(), &status) == 0 && status.st_mtime < oldest)
      unlink(path.c_str());
  }
}

}  // namespace plasma::native

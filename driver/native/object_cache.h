// Object files, kept from one build to the next under a hash of all that they were made from.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace plasma::native {

class ObjectCache {
 public:
  // Keeps nothing if `build_folder` is empty or may not be written in.
  explicit ObjectCache(const std::string& build_folder);

  // Gives the path of the object for `recipe`. If there is none, or it is damaged, `make` must give
  // that of a new one. Many threads, and many builds, may call this at once.
  std::string find_or_make(std::string_view recipe, const std::function<std::string()>& make) const;

  // Removes the objects that no build has wanted for a few days.
  void prune() const;

 private:
  std::string folder_;
};

}  // namespace plasma::native

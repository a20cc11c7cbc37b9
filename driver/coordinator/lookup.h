// Finds the file that holds a module.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ast/base/containers.h"
#include "ast/base/name.h"

namespace plasma::driver {

// Texts that stand in for files, by real path. The files need not exist.
using Overlays = std::map<std::string, std::string>;

class Folder;

struct File {
  std::string path;      // As messages show it.
  std::string identity;  // The real path of its folder, and its own name.
  const Folder* folder = nullptr;
  std::optional<std::string_view> bytes;  // If it is not to be read from disk.

  std::string read() const;
};

class Folder {
 public:
  Folder(std::string_view path, std::string identity, const Overlays& overlays)
      : path_(path), identity_(std::move(identity)), overlays_(&overlays) {}

  const std::string& path() const { return path_; }
  const std::string& identity() const { return identity_; }
  File file(std::string_view name) const;

  // The files named after `module`: those with the `preferred` extension, if there are any.
  std::vector<File> find(Name module, std::string_view preferred = ".p") const;
  // The sources and compiled modules here. Any thread may ask, and the first reads the folder.
  const std::vector<std::string>& module_files() const;
  bool has_been_searched() const { return is_listed_; }

 private:
  void list() const;

  std::string path_;
  std::string identity_;
  const Overlays* overlays_;

  mutable std::once_flag listing_;
  mutable bool is_listed_ = false;
  mutable std::vector<std::string> names_;
  mutable HashMap<std::string, std::vector<std::string_view>> names_by_key_;
};

// Gives one `Folder` for each folder, however its path is spelt.
class Folders {
 public:
  explicit Folders(const Overlays& overlays) : overlays_(&overlays) {}

  const Folder& at(std::string_view path);
  auto begin() const { return folders_.begin(); }
  auto end() const { return folders_.end(); }

 private:
  const Overlays* overlays_;
  std::deque<Folder> folders_;
  HashMap<std::string, const Folder*> by_path_;
};

// What the first of `folders` to have any has.
std::vector<File> find_module(std::span<const Folder* const> folders, Name module);

// The nearest folder at or above this one that has a `BUILD.plz`.
std::optional<std::string> project_root(std::string_view folder);

// A module's file may be named in any way that has the same key as the module.
std::string file_name_key(std::string_view name);
// A hint for a module that was not found in `folder`.
std::string where_module_would_be(const Folder& folder, Name module);

}  // namespace plasma::driver

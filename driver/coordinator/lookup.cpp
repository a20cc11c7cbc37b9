#include "driver/coordinator/lookup.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include <fmt/core.h>
#include <utf8proc.h>

#include "driver/coordinator/library.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

// `Std.HashMap` gives `std.hash_map`.
std::string usual_file_stem(Name module) {
  std::string stem;
  unsigned char before = 0;
  for (const unsigned char letter : module.text()) {
    if (std::isupper(letter) != 0 && std::islower(before) != 0) stem += '_';
    stem += static_cast<char>(std::tolower(letter));
    before = letter;
  }
  return stem;
}

}  // namespace

std::string File::read() const { return bytes ? std::string(*bytes) : read_file(path); }

File Folder::file(std::string_view name) const {
  File file{join_path(path_, name), join_path(identity_, name), this};
  if (identity_ == embedded_folder) {
    for (const EmbeddedFile& embedded : embedded_files()) {
      if (embedded.name == name) file.bytes = embedded.bytes;
    }
  } else if (const std::string* text = plasma::find(*overlays_, file.identity)) {
    file.bytes = *text;
  }
  return file;
}

std::vector<File> Folder::find(Name module, std::string_view preferred) const {
  module_files();
  std::vector<File> found;
  const auto* names = plasma::find(names_by_key_, file_name_key(module.text()));
  if (names == nullptr) return found;
  const auto is_preferred = [&](std::string_view name) { return name.ends_with(preferred); };
  const bool has_preferred = std::ranges::any_of(*names, is_preferred);
  for (const std::string_view name : *names) {
    if (is_preferred(name) == has_preferred) found.push_back(file(name));
  }
  return found;
}

const std::vector<std::string>& Folder::module_files() const {
  std::call_once(listing_, [this] { list(); });
  return names_;
}

void Folder::list() const {
  if (identity_ == embedded_folder) {
    for (const EmbeddedFile& embedded : embedded_files()) names_.emplace_back(embedded.name);
  } else {
    names_ = names_in(path_);
    for (const auto& [path, text] : *overlays_) {
      if (folder_of(path) == identity_ && !exists(path)) names_.emplace_back(name_of(path));
    }
  }
  // Editors leave hidden files such as `.#main.p` and `._main.p`.
  std::erase_if(names_, [](std::string_view name) {
    return name.starts_with('.') || (!name.ends_with(".p") && !name.ends_with(".pzo"));
  });
  for (const std::string& name : names_) {
    names_by_key_[file_name_key(stem_of(name))].emplace_back(name);
  }
  is_listed_ = true;
}

const Folder& Folders::at(std::string_view path) {
  const std::string spelling(path);
  if (const auto* known = find(by_path_, spelling)) return **known;
  const std::string identity = path == embedded_folder ? spelling : real_path(path);
  const Folder*& folder = by_path_[identity];
  if (folder == nullptr) folder = &folders_.emplace_back(path, identity, *overlays_);
  const Folder* found = folder;
  by_path_[spelling] = found;
  return *found;
}

std::vector<File> find_module(std::span<const Folder* const> folders, Name module) {
  for (const Folder* folder : folders) {
    if (std::vector<File> files = folder->find(module); !files.empty()) return files;
  }
  return {};
}

std::optional<std::string> project_root(std::string_view folder) {
  std::filesystem::path spelling(folder);  // Messages keep to the way that the folder was named.
  for (std::filesystem::path real = real_path(folder);; real = real.parent_path()) {
    if (exists(join_path(real.native(), "BUILD.plz"))) {
      const bool leads_there = real_path(spelling.native()) == real;
      return !leads_there ? real : spelling == "." ? "" : spelling;
    }
    if (real == real.parent_path()) return std::nullopt;
    spelling = (spelling / "..").lexically_normal();
    if (!spelling.has_filename()) spelling = spelling.parent_path();
  }
}

std::string file_name_key(std::string_view name) {
  std::string key(name);
  std::erase_if(key, [](char letter) { return letter == '_' || letter == '-' || letter == '.'; });
  if (std::ranges::all_of(key, isascii)) {
    for (char& letter : key) letter = static_cast<char>(std::tolower(letter));
    return key;
  }
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(key.c_str())), &std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : key;
}

std::string where_module_would_be(const Folder& folder, Name module) {
  return fmt::format(
      "it would be in a file such as `{}`{}", folder.file(usual_file_stem(module) + ".p").path,
      module.qualifier().empty() ? ", or in a folder given with `-I`"
                                 : ": the dots in its name do not stand for folders");
}

}  // namespace plasma::driver

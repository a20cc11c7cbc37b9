#include "driver/project/receipt.h"

#include <algorithm>
#include <utility>

#include "ast/base/archive.h"
#include "ast/base/hash.h"
#include "driver/coordinator/library.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

struct Seen {
  std::string path;
  std::uint64_t hash;
};

struct Contents {
  std::string request;
  std::vector<Seen> files;
  std::vector<Seen> folders;  // A new file in one may change what an import means.
};

std::uint64_t listing_hash(const Folder& folder) {
  return hash_bytes(encode(folder.module_files()));
}

}  // namespace

Receipt::Receipt(const std::string& build_folder, std::string output, std::string_view request)
    : output_(std::move(output)),
      request_(fmt::format("{}\n{}\n{}", compiler_version(), output_, request)) {
  if (!build_folder.empty() && !is_special(output_)) {
    path_ = join_path(build_folder, fmt::format("{}.receipt", name_of(output_)));
  }
}

bool Receipt::still_holds() const {
  const std::optional<Contents> contents =
      decode<Contents>(read_file_if_possible(path_).value_or(""));
  if (!contents || contents->request != request_) return false;

  const Overlays none;
  Folders folders(none);
  const auto folder_is_same = [&](const Seen& folder) {
    return listing_hash(folders.at(folder.path)) == folder.hash;
  };
  const auto file_is_same = [](const Seen& file) {
    const std::optional<std::string> bytes = read_file_if_possible(file.path);
    return bytes && hash_bytes(*bytes) == file.hash;
  };
  return std::ranges::all_of(contents->folders, folder_is_same) &&
         std::ranges::all_of(contents->files, file_is_same);
}

void Receipt::write(const Coordinator& coordinator, std::string_view output_bytes) const {
  // To see whether a pipe had changed would be to use it up.
  const auto is_piped = [](const Unit* unit) {
    return unit->listed_name.empty() && is_special(unit->file.path);
  };
  if (path_.empty() || std::ranges::any_of(coordinator.inputs(), is_piped)) return;
  Contents contents{request_, {{output_, hash_bytes(output_bytes)}}};
  for (const Unit* unit : coordinator.units()) {
    if (!unit->file.bytes) contents.files.push_back({unit->file.path, unit->content_hash});
  }
  for (const Folder& folder : coordinator.folders()) {
    if (folder.has_been_searched())
      contents.folders.push_back({folder.path(), listing_hash(folder)});
  }
  write_atomically(path_, encode(contents));
}

}  // namespace plasma::driver

#include "driver/tools/lsp/documents.h"

#include <algorithm>
#include <charconv>

#include <sys/stat.h>

#include "ast/base/containers.h"
#include "driver/coordinator/library.h"
#include "driver/tools/common/html.h"

namespace plasma::lsp {
namespace {

constexpr std::string_view file_scheme = "file://";

std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape = text[0] == '%' && text.size() >= 3 &&
                           std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr == &text[2] + 1;
    decoded += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

}  // namespace

std::string Documents::path_of(const std::string& uri) const {
  const std::size_t start =
      uri.starts_with(file_scheme) ? uri.find('/', file_scheme.size()) : std::string::npos;
  std::string path = start != std::string::npos ? percent_decode(uri.substr(start)) : "";
  // Such a text has never been saved as source, so it stands alone in a folder that does not exist.
  if (!path.ends_with(".p") || path.find('\0') != std::string::npos) {
    return fmt::format("/<unsaved>/{:x}/unsaved.p", std::hash<std::string>()(uri));
  }
  const bool is_library =
      library_copy_ && driver::folder_of(path) == library_copy_->path() && driver::exists(path);
  return is_library ? driver::join_path(driver::embedded_folder, driver::name_of(path)) : path;
}

void Documents::open(const std::string& uri, std::string text) {
  close(uri);
  const std::string path = path_of(uri);
  const bool is_library = driver::folder_of(path) == driver::embedded_folder;
  const tools::Workspace workspace =
      is_library ? tools::Workspace{std::string(driver::embedded_folder), false}
                 : tools::Workspace::around(path);
  folders_.try_emplace(workspace.root, workspace,
                       semantic::ProjectOptions{flags_.search_path(), flags_.threads(),
                                                semantic::Depth::everything});
  const Document& document =
      by_uri_[uri] = {path, semantic::identity_of(path), workspace.root, std::move(text)};
  uris_[document.real_path] = uri;
}

void Documents::change(const std::string& uri, const json::array& changes) {
  mark_stale();
  std::string& text = by_uri_.at(uri).text;
  for (const json::value& change : changes) {
    const json::value* range = change.as_object().if_contains("range");
    const Span span = range != nullptr ? Positions(text, true).span(*range) : Span{0};
    text.replace(span.begin, span.end - span.begin, change.at("text").as_string());
  }
}

void Documents::close(const std::string& uri) {
  mark_stale();
  const auto closed = by_uri_.extract(uri);
  if (!closed) return;
  uris_.erase(closed.mapped().real_path);
  const std::string& root = closed.mapped().root;
  if (std::ranges::none_of(by_uri_, [&](const auto& other) { return other.second.root == root; }))
    folders_.erase(root);
}

void Documents::mark_stale() {
  for (auto& [root, folder] : folders_) folder.is_stale = true;
}

semantic::Project& Documents::checked(const std::string& root) {
  Folder& folder = folders_.at(root);
  if (!folder.is_stale) return folder.project;
  std::vector<std::string> paths = folder.workspace.sources(flags_.include_folders);
  folder.project.unsaved().clear();
  for (const auto& [uri, document] : by_uri_) {
    folder.project.unsaved()[document.real_path] = document.text;
    if (document.root == root) paths.push_back(document.path);
  }
  folder.project.open(std::move(paths));
  folder.is_stale = false;
  return folder.project;
}

Documents::Found Documents::find(const std::string& uri) {
  const Document& document = by_uri_.at(uri);
  semantic::Project& project = checked(document.root);
  return {project, *project.module_at(document.path)};
}

std::vector<const semantic::Project*> Documents::projects() {
  std::vector<const semantic::Project*> all;
  all.reserve(folders_.size());
  for (const auto& [root, folder] : folders_) all.push_back(&checked(root));
  return all;
}

std::string Documents::uri_of(const semantic::Module& module) {
  if (!module.is_library() || uris_.contains(module.real_path()))
    return uri_of(module.source().path);
  if (!library_copy_) library_copy_.emplace();
  const std::string path =
      driver::join_path(library_copy_->path(), driver::name_of(module.real_path()));
  if (!driver::exists(path)) {
    driver::write_atomically(path, module.source().text);
    chmod(path.c_str(), S_IRUSR);
  }
  return uri_of(path);
}

// An editor knows a file by the path that it opened, whatever links are in that.
std::string Documents::uri_of(const std::string& path) const {
  const std::string real_path = semantic::identity_of(path);
  if (const std::string* uri = plasma::find(uris_, real_path)) return *uri;
  return std::string(file_scheme) + tools::percent_encode(path.starts_with('/') ? path : real_path);
}

Positions Documents::positions_in(const std::string& real_path, std::string_view text) const {
  return {text, uris_.contains(real_path)};
}

}  // namespace plasma::lsp

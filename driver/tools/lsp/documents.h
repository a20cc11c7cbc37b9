// What the editor has open, and the projects that those files belong to.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "driver/commands/module_flags.h"
#include "driver/semantic/semantic.h"
#include "driver/system/files.h"
#include "driver/system/interruption.h"
#include "driver/tools/common/sources.h"
#include "driver/tools/lsp/positions.h"

namespace plasma::lsp {

class Documents {
 public:
  struct Found {
    semantic::Project& project;
    const semantic::Module& module;
  };

  explicit Documents(driver::ModuleFlags flags) : flags_(std::move(flags)) {}

  void open(const std::string& uri, std::string text);
  // `changes` are the protocol's content change events.
  void change(const std::string& uri, const json::array& changes);
  void close(const std::string& uri);
  // Nothing is checked until an answer is wanted, so a burst of edits costs one check.
  void mark_stale();

  // Throws if the document is not open.
  Found find(const std::string& uri);
  std::vector<const semantic::Project*> projects();

  // A module of the library is first written to a file, for the editor to show.
  std::string uri_of(const semantic::Module& module);
  std::string uri_of(const std::string& path) const;
  Positions positions_in(const std::string& real_path, std::string_view text) const;
  Positions positions_in(const semantic::Module& module) const {
    return positions_in(module.real_path(), module.source().text);
  }

 private:
  struct Document {
    std::string path;
    std::string real_path;
    std::string root;  // The key of its `Folder`.
    std::string text;
  };
  struct Folder {
    Folder(tools::Workspace workspace, const semantic::ProjectOptions& options)
        : workspace(std::move(workspace)), project(options) {}

    tools::Workspace workspace;
    semantic::Project project;
    bool is_stale = true;
  };

  std::string path_of(const std::string& uri) const;
  semantic::Project& checked(const std::string& root);

  driver::ModuleFlags flags_;
  std::map<std::string, Document> by_uri_;
  std::map<std::string, std::string> uris_;  // Of the open documents, by real path.
  std::map<std::string, Folder> folders_;
  std::optional<driver::TemporaryFolder> library_copy_;
};

}  // namespace plasma::lsp

// From the operands of a tool to the sources that it works on, and back to the disk.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "driver/semantic/semantic.h"

namespace plasma::tools {

// The files named, and the sources at any depth in the folders named. No operands mean the working
// folder. Throws a `Failure` if one of them gives nothing.
std::vector<std::string> sources_named(std::span<const std::string> operands);

// The sources that may mention what a file declares.
struct Workspace {
  // The nearest folder at or above the file that has a `BUILD.plz`, or else the file's own.
  static Workspace around(const std::string& file);

  // Those of its sub-folders too, if it has a build file, and then those of `include_folders`.
  std::vector<std::string> sources(std::span<const std::string> include_folders) const;

  std::string root;
  bool has_build_file;
};

// Opens one file. Ends the command if that is not readable source.
const semantic::Module& open_source(semantic::Project& project, const std::string& path);

// Prints the diagnostics of all modules. Says whether there is no error.
bool report(const semantic::Project& project, bool warnings_are_errors = false);

// `FILE:LINE:COLUMN`
class Place {
 public:
  explicit Place(std::string written);

  const std::string& file() const { return file_; }
  std::uint32_t offset_in(const semantic::Module& module) const;

 private:
  std::string written_;
  std::string file_;
  Position position_{};
};

// Opens the module of `place` and, if the name there is exported, the rest of its workspace.
const semantic::Module& open_for_references(semantic::Project& project, const Place& place,
                                            std::span<const std::string> include_folders);

std::string show_place(const semantic::Module& module, std::uint32_t offset);

// Replaces a source's text, unless it is read-only.
void rewrite(const std::string& path, std::string_view text);

}  // namespace plasma::tools

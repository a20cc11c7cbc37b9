#include "driver/tools/common/sources.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include <unistd.h>

#include "driver/commands/command_line.h"
#include "driver/commands/console.h"
#include "driver/coordinator/lookup.h"
#include "driver/system/descriptor.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/tools/messages.h"

namespace plasma::tools {
namespace {

using driver::Failure;
namespace fs = std::filesystem;

// Hidden files are editors' own, and links to folders may lead anywhere.
void add_sources(const std::string& folder, bool is_deep, std::vector<std::string>& paths) {
  for (const std::string& name : driver::names_in(folder)) {
    if (name.starts_with('.')) continue;
    std::string path = driver::join_path(folder, name);
    std::error_code ignored;
    if (name.ends_with(".p") && !driver::is_special(path)) {
      paths.push_back(std::move(path));
    } else if (is_deep && fs::is_directory(fs::symlink_status(path, ignored))) {
      add_sources(path, true, paths);
    }
  }
}

// Takes `:NUMBER` off the end. Gives 0 if there is none.
std::uint32_t take_number(std::string& text) {
  const std::size_t colon = text.rfind(':');
  const char* end = text.data() + text.size();
  std::uint32_t number = 0;
  if (colon == std::string::npos || std::from_chars(&text[colon + 1], end, number).ptr != end)
    return 0;
  text.resize(colon);
  return number;
}

}  // namespace

std::vector<std::string> sources_named(std::span<const std::string> operands) {
  if (operands.empty()) return sources_named(std::array{std::string(".")});
  std::vector<std::string> paths;
  for (const std::string& operand : operands) {
    const std::size_t before = paths.size();
    if (driver::is_folder(operand)) {
      add_sources(operand == "." ? "" : operand, true, paths);
    } else if (!driver::exists(operand)) {
      throw Failure(driver::messages::cannot_read, operand, driver::last_system_error());
    } else if (operand.ends_with(".p")) {
      paths.push_back(operand);
    }
    if (paths.size() == before) throw Failure(messages::no_sources, operand);
  }
  return paths;
}

Workspace Workspace::around(const std::string& file) {
  const std::string_view own = driver::folder_of(file);
  const std::optional<std::string> root = driver::project_root(own);
  return {root.value_or(std::string(own)), root.has_value()};
}

std::vector<std::string> Workspace::sources(std::span<const std::string> include_folders) const {
  std::vector<std::string> paths;
  add_sources(root, has_build_file, paths);
  for (const std::string& folder : include_folders) add_sources(folder, false, paths);
  return paths;
}

const semantic::Module& open_source(semantic::Project& project, const std::string& path) {
  if (!path.ends_with(".p")) throw Failure(messages::no_sources, path);
  project.open({path});
  const semantic::Module& module = *project.module_at(path);
  if (!module.has_source()) driver::require_success(module.diagnostics());
  return module;
}

bool report(const semantic::Project& project, bool warnings_are_errors) {
  bool succeeded = true;
  for (const auto& module : project.modules()) {
    Diagnostics diagnostics = module->diagnostics();
    if (warnings_are_errors) diagnostics.make_warnings_errors();
    succeeded &= !diagnostics.has_errors();
    driver::print_diagnostics(diagnostics, module->source());
  }
  return succeeded;
}

Place::Place(std::string written) : written_(std::move(written)), file_(written_) {
  position_.column = take_number(file_);
  position_.line = take_number(file_);
  if (position_.line == 0 || position_.column == 0) {
    Diagnostics faults;
    faults.report({}, messages::no_such_place, written_).hint("write it as FILE:LINE:COLUMN");
    driver::require_success(faults);
  }
}

std::uint32_t Place::offset_in(const semantic::Module& module) const {
  const std::optional<std::uint32_t> offset = module.locator().offset_of(position_);
  if (!offset) throw Failure(messages::no_such_place, written_);
  return *offset;
}

const semantic::Module& open_for_references(semantic::Project& project, const Place& place,
                                            std::span<const std::string> include_folders) {
  const semantic::Module& alone = open_source(project, place.file());
  const semantic::Mention* mention = alone.mention_at(place.offset_in(alone));
  if (mention == nullptr || !mention->entity.is_exported) return alone;
  std::vector<std::string> paths = Workspace::around(place.file()).sources(include_folders);
  paths.insert(paths.begin(), place.file());
  project.open(paths);
  return *project.module_at(place.file());
}

std::string show_place(const semantic::Module& module, std::uint32_t offset) {
  const auto [line, column] = module.locator().position_at(offset);
  return fmt::format("{}:{}:{}", module.source().path, line, column);
}

void rewrite(const std::string& path, std::string_view text) {
  if (access(path.c_str(), W_OK) != 0) {
    throw Failure(driver::messages::cannot_write, path, driver::last_system_error());
  }
  driver::write_atomically(path, text);
}

}  // namespace plasma::tools

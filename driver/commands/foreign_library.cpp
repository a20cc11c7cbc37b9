#include "driver/commands/foreign_library.h"

#include <algorithm>

#include <fcntl.h>

#include "driver/commands/console.h"
#include "driver/project/build_file.h"
#include "driver/system/files.h"
#include "driver/system/interruption.h"

namespace plasma::driver {

std::vector<std::string> c_sources_in_project(const Coordinator& coordinator) {
  const std::string& first = coordinator.inputs()[0]->file.path;
  const std::optional<std::string> root = project_root(folder_of(first));
  if (!root || extension_of(first) != ".p") return {};
  const std::string path = join_path(*root, "BUILD.plz");
  const Source source{path, read_file(path)};
  const auto [programs, diagnostics] = read_build_file(source);
  if (diagnostics.has_errors()) require_success(diagnostics, source);

  HashSet<Name> compiled;
  for (const Unit* unit : coordinator.units()) compiled.insert(unit->name);
  const auto shared_modules = [&](const Program& program) {
    return std::ranges::count_if(
        program.modules, [&](const Value& module) { return compiled.contains(Name(module.text)); });
  };
  const Program& nearest = *std::ranges::max_element(programs, {}, shared_modules);
  return shared_modules(nearest) > 0 ? find_c_sources(nearest, *root) : std::vector<std::string>();
}

void fit_foreign_functions(pz::Program& program, const std::vector<std::string>& c_sources,
                           native::Undeclared undeclared, const std::string& target) {
  require_success(native::fit_to_prototypes(
      program, {.target = target, .c_sources = {c_sources.begin(), c_sources.end()}}, undeclared));
}

// The file is open but in no folder, so nothing is left of it however the program ends.
std::vector<std::string> foreign_libraries(const std::vector<std::string>& c_sources) {
  if (c_sources.empty()) return {};
  const TemporaryFolder folder;
  const std::string path = join_path(folder.path(), "foreign.so");
  require_success(
      native::build_foreign_library(path, {.c_sources = {c_sources.begin(), c_sources.end()}}));
  return {fmt::format("/proc/self/fd/{}", open(path.c_str(), O_RDONLY | O_CLOEXEC))};
}

}  // namespace plasma::driver

#include <algorithm>

#include "driver/coordinator/coordinator.h"
#include "driver/coordinator/library.h"
#include "driver/semantic/semantic.h"
#include "driver/system/files.h"

namespace plasma::semantic {
namespace {

driver::Settings settings_for(const ProjectOptions& options) {
  driver::Settings settings{.jobs = options.jobs,
                            .keep = driver::Keep::everything,
                            .compiles_imports = options.depth == Depth::everything,
                            .search_path = options.search_path,
                            .library_from_source = true};
  const auto last =
      options.depth == Depth::signatures ? driver::Phase::interface : driver::Phase::bodies;
  std::erase_if(settings.passes, [&](const driver::Pass& pass) { return pass.phase > last; });
  return settings;
}

}  // namespace

Project::Project(const ProjectOptions& options)
    : coordinator_(std::make_unique<driver::Coordinator>(settings_for(options))) {}

Project::~Project() = default;

void Project::open(std::vector<std::string> paths) {
  paths_ = std::move(paths);
  reopen();
}

void Project::reopen() {
  by_real_path_.clear();
  modules_.clear();
  by_unit_.clear();
  std::vector<driver::Input> inputs;
  inputs.reserve(paths_.size());
  for (const std::string& path : paths_) inputs.push_back({path});
  coordinator_->run(inputs);
  for (const driver::Unit* unit : coordinator_->units()) {
    by_unit_[unit] = modules_.emplace_back(std::make_unique<Module>(*this, *unit)).get();
    by_real_path_[unit->file.identity] = by_unit_[unit];
  }
}

std::map<std::string, std::string>& Project::unsaved() { return coordinator_->overlays(); }

const Module* Project::module_at(std::string_view path) const {
  const auto* module = find(by_real_path_, std::string_view(identity_of(path)));
  return module != nullptr ? *module : nullptr;
}

std::string identity_of(std::string_view path) {
  const std::string_view folder = driver::folder_of(path);
  if (folder == driver::embedded_folder) return std::string(path);
  return driver::join_path(driver::real_path(folder), driver::name_of(path));
}

void Project::for_each(std::size_t count, const std::function<void(std::size_t)>& job) const {
  coordinator_->parallel_for()(count, job);
}

std::vector<const Module*> Project::modules_seeing(const Entity& entity) const {
  std::vector<const Module*> seeing{entity.module};
  if (!entity.is_exported) return seeing;
  for (const auto& module : modules_) {
    if (std::ranges::count(module->imports(), entity.module) > 0) seeing.push_back(module.get());
  }
  return seeing;
}

std::vector<Reference> Project::references(const Entity& entity) const {
  std::vector<Reference> found;
  for (const Module* module : modules_seeing(entity)) {
    for (const Mention& mention : module->mentions()) {
      if (mention.entity == entity) found.push_back({module, mention});
    }
  }
  return found;
}

std::vector<std::string> library_sources() {
  std::vector<std::string> paths;
  for (const driver::EmbeddedFile& file : driver::embedded_files()) {
    if (file.name.ends_with(".p"))
      paths.push_back(driver::join_path(driver::embedded_folder, file.name));
  }
  return paths;
}

}  // namespace plasma::semantic

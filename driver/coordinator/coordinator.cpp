#include "driver/coordinator/coordinator.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "driver/coordinator/front_end.h"
#include "driver/coordinator/library.h"
#include "driver/coordinator/messages.h"
#include "driver/coordinator/scheduler.h"
#include "driver/pipeline/timings.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

void check_listed_name(Unit& unit) {
  if (unit.listed_name.empty() || unit.name.empty() || unit.name == unit.listed_name) return;
  const Span span = unit.published.names()->module_span;
  unit.faults.report(span, messages::listed_module_misnamed, unit.name, unit.listed_name);
}

}  // namespace

void Coordinator::run(std::span<const Input> inputs) {
  from_last_run_ = std::exchange(by_identity_, {});
  link_faults_ = {};
  folders_.emplace(settings_.overlays);
  define_inputs(inputs);

  Scheduler(settings_, workers_, [this](Unit& unit, Phase phase) {
    run_phase(unit, phase);
  }).run(inputs_);

  from_last_run_.clear();
  units_.clear();
  for (const auto& [identity, unit] : by_identity_) units_.push_back(unit.get());
  std::ranges::sort(units_, {}, [](const Unit* unit) {
    return std::tuple(unit->name.text(), std::string_view(unit->file.identity));
  });
  check_comparisons();
}

// The one check that needs more of other modules than their interfaces.
void Coordinator::check_comparisons() {
  const Timer timer(settings_.instruments.timings, "comparisons");
  std::vector<Unit*> owners;
  std::vector<const core::ComparisonFacts*> facts;
  for (Unit* unit : units_) {
    if (!unit->work.comparisons) continue;
    owners.push_back(unit);
    facts.push_back(&*unit->work.comparisons);
  }
  for (std::size_t index = 0; Diagnostics & faults : core::check_comparisons(facts)) {
    Unit& unit = *owners[index++];
    if (faults.empty()) continue;
    unit.faults.append(std::move(faults));
    // A text that had nothing to report has been freed.
    std::string& text = unit.work.source.text;
    if (text.empty() && extension_of(unit.file.path) == ".p") text = unit.file.read();
  }
}

Unit& Coordinator::unit_of(File file) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<Unit>& unit = by_identity_[file.identity];
  if (unit) return *unit;
  std::unique_ptr<Unit>* earlier = find(from_last_run_, file.identity);
  unit = earlier != nullptr ? std::move(*earlier) : std::make_unique<Unit>();
  unit->is_input = false;
  unit->is_library = file.folder == library_;
  unit->listed_name = {};
  unit->faults = {};
  unit->file = std::move(file);
  return *unit;
}

// The definition phase: the inputs take their names before any import is looked for.
void Coordinator::define_inputs(std::span<const Input> inputs) {
  library_ =
      &folders_->at(settings_.library_folder.empty() ? embedded_folder : settings_.library_folder);
  inputs_.clear();
  const auto add = [&](File file) -> Unit& {
    Unit& unit = unit_of(std::move(file));
    if (!std::exchange(unit.is_input, true)) inputs_.push_back(&unit);
    return unit;
  };
  for (const auto& [path, name] : inputs) {
    add(folders_->at(folder_of(path)).file(name_of(path))).listed_name = name;
  }
  search_path_.clear();
  for (const std::string& path : settings_.search_path) search_path_.push_back(&folders_->at(path));
  if (settings_.reach == Reach::everywhere) search_project_roots();

  // Those that a build file names can wait, and then fewer trees are in memory at once.
  for (std::size_t first = 0, end = 0; (end = inputs_.size()) > first; first = end) {
    parallel_for()(end - first, [&](std::size_t offset) {
      if (Unit& unit = *inputs_[first + offset]; unit.listed_name.empty()) declare(unit);
    });
    for (std::size_t index = first; index < end; ++index) {
      const Unit& holder = *inputs_[index];
      if (!holder.bundle) continue;
      for (std::size_t member = 0; const std::string& bytes : holder.bundle->objects) {
        const std::string name = fmt::format("{}.pzo", member++);
        add({join_path(holder.file.path, name), join_path(holder.file.identity, name),
             holder.file.folder, bytes})
            .is_bundled = true;
      }
    }
  }

  batch_.clear();
  for (Unit* unit : inputs_) {
    const Name name = unit->listed_name.empty() ? unit->name : unit->listed_name;
    const auto [entry, is_new] = batch_.try_emplace(name, unit);
    if (!is_new) entry->second = nullptr;
  }
}

// So that a file in a sub-folder, such as a test, can import the modules of its project.
void Coordinator::search_project_roots() {
  HashSet<const Folder*> seen{library_};
  for (const Unit* unit : inputs_) {
    if (!seen.insert(unit->file.folder).second) continue;
    if (const auto root = project_root(unit->file.folder->path())) {
      search_path_.push_back(&folders_->at(*root));
    }
  }
}

void Coordinator::declare(Unit& unit) const {
  try {
    front_end_for(unit.file.path).declare(unit, settings_);
  } catch (Failure& unreadable) {
    unit.name = {};
    unit.imports.clear();
    unit.provenance.reset();
    unit.published.publish(nullptr);
    unit.work = {.diagnostics = std::move(unreadable.diagnostics)};
  }
}

void Coordinator::run_phase(Unit& unit, Phase phase) {
  const FrontEnd& front_end = front_end_for(unit.file.path);
  if (phase == Phase::names) {
    if (!unit.is_input || !unit.listed_name.empty()) declare(unit);
    check_listed_name(unit);
    if (settings_.passes.back().phase == Phase::names) unit.imports.clear();
    for (Import& import : unit.imports) find_import(unit, import);
  } else if (phase == Phase::interface) {
    drop_misnamed_imports(unit);
    front_end.publish_interface(unit, settings_);
  } else if (unit.is_input || settings_.compiles_imports) {
    front_end.compile(unit, settings_);
  }
}

std::vector<Report> Coordinator::reports() const {
  std::vector<Report> reports;
  for (const Unit* unit : units_) {
    if (unit->faults.empty() && unit->work.diagnostics.empty()) continue;
    Report& report = reports.emplace_back(Report{unit->work.source, unit->faults});
    report.diagnostics.append(unit->work.diagnostics);
    report.diagnostics.sort_by_position();
  }
  if (!link_faults_.empty()) reports.push_back({{}, link_faults_});
  if (settings_.warnings_are_errors) {
    for (Report& report : reports) report.diagnostics.make_warnings_errors();
  }
  return reports;
}

bool Coordinator::has_errors() const {
  const auto fails = [&](const Diagnostics& diagnostics) {
    return settings_.warnings_are_errors ? !diagnostics.empty() : diagnostics.has_errors();
  };
  return fails(link_faults_) || std::ranges::any_of(units_, [&](const Unit* unit) {
           return fails(unit->faults) || fails(unit->work.diagnostics);
         });
}

}  // namespace plasma::driver

// Turns files into checked modules: it finds their imports, picks a front end for each file, and
// drives the phases until no work is left. docs/coordinator.md gives the design.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/coordinator/settings.h"
#include "driver/coordinator/unit.h"
#include "driver/system/workers.h"

namespace plasma::driver {

struct Input {
  std::string path;
  Name listed_name;  // If it is empty, the file may hold a module of any name.
};

// The diagnostics of one file, in the order of its text.
struct Report {
  Source source;
  Diagnostics diagnostics;
};

// Use it on a deep stack (see workers.h).
class Coordinator {
 public:
  explicit Coordinator(Settings settings)
      : settings_(std::move(settings)), workers_(settings_.jobs) {
    settings_.parallel = parallel_for();
  }

  // Compiles the inputs and all that they import. With `Keep::everything` it may be called again,
  // after files or overlays have changed, and then compiles only the modules that the changes
  // bear on. The rest still point at the symbols of the older imports, so compare `SymbolId`s.
  void run(std::span<const Input> inputs);

  // Links the modules and runs the rest of the passes, unless there are errors. `entry` is the full
  // name of the entrypoint, or empty if there is only one. An input that is a whole program joins
  // the pipeline where it can. Takes the units' core, unless everything is kept.
  std::optional<Work> link(Name entry = {});

  std::vector<Report> reports() const;
  bool has_errors() const;

  // In the order of their names.
  const std::vector<Unit*>& units() const { return units_; }
  const std::vector<Unit*>& inputs() const { return inputs_; }
  const Folders& folders() const { return *folders_; }
  const Settings& settings() const { return settings_; }
  Overlays& overlays() { return settings_.overlays; }
  ParallelFor parallel_for() { return workers_.parallel_for(); }

 private:
  Unit& unit_of(File file);
  void define_inputs(std::span<const Input> inputs);
  void search_project_roots();
  void run_phase(Unit& unit, Phase phase);
  void declare(Unit& unit) const;
  void find_import(Unit& importer, Import& import);
  std::vector<File> search(const Unit& importer, Name module) const;
  void report_missing(Unit& importer, const Import& import) const;
  void drop_misnamed_imports(Unit& unit) const;
  void check_comparisons();
  bool gather(Work& program);
  std::optional<Work> run_program_passes(Name entry);
  void write_cache();

  Settings settings_;
  Workers workers_;

  // Fixed before any import is looked for.
  std::optional<Folders> folders_;
  std::vector<const Folder*> search_path_;
  const Folder* library_ = nullptr;
  std::vector<Unit*> inputs_;
  HashMap<Name, Unit*> batch_;  // Null for a name that several inputs have.

  std::mutex mutex_;
  HashMap<std::string, std::unique_ptr<Unit>> by_identity_;
  HashMap<std::string, std::unique_ptr<Unit>> from_last_run_;

  std::vector<Unit*> units_;
  Diagnostics link_faults_;
};

}  // namespace plasma::driver

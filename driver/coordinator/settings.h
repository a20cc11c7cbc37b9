#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "driver/coordinator/lookup.h"
#include "driver/pipeline/passes.h"

namespace plasma::driver {

enum class Schedule : std::uint8_t {
  phases,  // Every module goes through a phase before any starts the next.
  memory,  // Each module is finished, and freed, as early as its imports allow.
};

// What is wanted of each module once it has been checked, beside its interface and diagnostics.
enum class Keep : std::uint8_t {
  nothing,
  core,        // For linking.
  object,      // For writing out.
  everything,  // Its source, tree, pre-core and typed core, for tools.
};

// Where imports may come from, beside the inputs and the library.
enum class Reach : std::uint8_t {
  everywhere,   // The importer's folder, then the search path, then the project's root.
  search_path,  // The inputs are a program's closed list of modules.
  nowhere,      // The inputs are being linked, and those that are missing may come at load time.
};

struct Settings {
  // Leave some off the end to stop early.
  std::vector<Pass> passes = pipeline(core::Level::o1);
  Instruments instruments;
  unsigned jobs = 1;
  ParallelFor parallel = sequential_for;  // The coordinator sets this, for its front ends.
  Schedule schedule = Schedule::memory;
  Keep keep = Keep::core;
  bool compiles_imports = true;  // Otherwise they go only as far as their interfaces.
  bool warnings_are_errors = false;

  Reach reach = Reach::everywhere;
  std::vector<std::string> search_path;
  Overlays overlays;
  std::string library_folder;        // Replaces the embedded library, unless empty.
  bool library_from_source = false;  // So that tools can see its trees and comments.

  std::string cache_folder;  // Holds a `.pzo` for each source, unless empty. It must exist.
  bool reads_cache = true;

  // Told what is being done, from any thread but by one at a time.
  std::function<void(std::string_view step)> progress;
};

}  // namespace plasma::driver

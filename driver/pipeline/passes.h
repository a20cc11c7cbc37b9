// The compiler, as one list of named passes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/optimise/optimise.h"
#include "core/text/print.h"
#include "core/verify/verify.h"

namespace plasma::driver {

struct Work;
class Timings;

// What a pass needs of other modules.
enum class Phase : std::uint8_t {
  names,      // Nothing.
  interface,  // The names of the imports.
  bodies,     // The interfaces of the imports.
  program,    // The core of every module.
};

struct Pass {
  std::string_view name;
  std::string_view summary;
  Phase phase;
  std::function<void(Work&)> run;
  // What it gave, as text. If `function` is not empty, only that function.
  core::Listing (*show)(const Work& work, std::string_view function);
  // Where its argument or its result is core, how far that has come.
  std::optional<core::Stage> takes;
  std::optional<core::Stage> gives;
};

// In the order in which they run. Some optimisations run more than once.
std::vector<Pass> pipeline(core::Level level);
// Each once.
std::vector<Pass> all_passes();
// Throws a `Failure` if there is none.
Pass pass_named(const std::string& name);

struct Instruments {
  bool verifies = false;
  Timings* timings = nullptr;
  // Called after each pass, on whichever thread ran it.
  std::function<void(const Pass&, const Work&)> observer;
};

// Throws a `Failure` if the pass gives something that does not verify.
void run_pass(const Pass& pass, Work& work, const Instruments& instruments);

}  // namespace plasma::driver

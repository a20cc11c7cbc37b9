// The part of the coordinator that makes one program of its units.
#include <algorithm>
#include <future>
#include <utility>

#include "driver/coordinator/coordinator.h"
#include "driver/coordinator/messages.h"
#include "driver/pipeline/timings.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

bool is_whole_program(const Unit* unit) {
  return unit->work.program || (unit->work.core && unit->work.core->is_specialised);
}

bool has_passed(const Work& program, const Pass& pass) {
  return program.program ||
         (program.core && program.core->is_specialised && pass.takes != core::Stage::specialised);
}

}  // namespace

bool Coordinator::gather(Work& program) {
  if (const auto whole = std::ranges::find_if(inputs_, is_whole_program); whole != inputs_.end()) {
    if (inputs_.size() > 1) (*whole)->faults.report({}, messages::already_linked);
    program.core = std::move((*whole)->work.core);
    program.program = std::move((*whole)->work.program);
    return inputs_.size() == 1;
  }

  const Unit* before = nullptr;
  for (Unit* unit : units_) {
    if (unit->bundle && program.entry.empty()) program.entry = unit->bundle->entry;
    if (unit->name.empty()) continue;
    if (before != nullptr && before->name == unit->name) {
      link_faults_.report({}, messages::duplicate_module, unit->name, before->file.path,
                          unit->file.path);
    }
    before = unit;
    Work& work = unit->work;
    if (!work.core) continue;
    program.modules.push_back(work.keeps_everything ? core::Module(*work.core)
                                                    : *std::move(work.core));
  }
  return link_faults_.empty();
}

std::optional<Work> Coordinator::link(Name entry) {
  if (settings_.cache_folder.empty()) return run_program_passes(entry);
  const auto manner =
      std::launch::deferred | (settings_.jobs > 1 ? std::launch::async : std::launch());
  std::future<void> saving = std::async(manner, [this] { write_cache(); });
  std::optional<Work> program = run_program_passes(entry);
  saving.get();
  return program;
}

void Coordinator::write_cache() {
  for (Unit* unit : units_) {
    const std::optional<Unit::CacheFile> file = std::exchange(unit->for_cache, {});
    if (!file) continue;
    const Timer timer(settings_.instruments.timings, "save", unit->file.path);
    write_atomically(file->path, file->bytes);
  }
}

std::optional<Work> Coordinator::run_program_passes(Name entry) {
  Work program{.entry = entry, .parallel = parallel_for()};
  if (has_errors() || !gather(program)) return std::nullopt;
  for (const Pass& pass : settings_.passes) {
    if (pass.phase != Phase::program || has_passed(program, pass)) continue;
    if (settings_.progress) settings_.progress(fmt::format("Linking: {}", pass.name));
    run_pass(pass, program, settings_.instruments);
    link_faults_.append(std::exchange(program.diagnostics, {}));
    if (link_faults_.has_errors()) return std::nullopt;
  }
  return program;
}

}  // namespace plasma::driver

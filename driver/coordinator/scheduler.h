// Takes units through their phases on all cores. A phase of a unit is put off until its imports
// have finished the phase before, and other work goes on meanwhile. Since no phase waits for the
// same phase of another unit, cycles of imports need no care.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "driver/coordinator/settings.h"
#include "driver/coordinator/unit.h"
#include "driver/system/workers.h"

namespace plasma::driver {

class Scheduler {
 public:
  // The first phase of a unit must fill in its `imports`, which are then scheduled too.
  using Task = std::function<void(Unit&, Phase)>;

  Scheduler(const Settings& settings, Workers& workers, Task task)
      : settings_(&settings), workers_(&workers), task_(std::move(task)) {}

  void run(const std::vector<Unit*>& inputs);

 private:
  static constexpr std::size_t phase_count = 3;

  struct Job {
    Unit* unit;
    bool has_started = false;
    std::size_t phases_done = 0;
    std::size_t imports_awaited = 0;
    std::array<std::vector<Job*>, phase_count> waiting;  // For the end of each phase.
  };

  Job& demand(Unit& unit);
  Job& take(std::size_t phase);
  std::optional<std::size_t> next_phase() const;
  void work();
  void advance(Job& job);

  const Settings* settings_;
  Workers* workers_;
  Task task_;

  std::mutex mutex_;
  std::deque<Job> jobs_;
  HashMap<const Unit*, Job*> jobs_by_unit_;
  // Stacks, so that imports are explored depth first and few modules are in hand at once.
  std::array<std::vector<Job*>, phase_count> ready_;
  std::array<std::size_t, phase_count> running_{};
  std::size_t finished_ = 0;
};

}  // namespace plasma::driver

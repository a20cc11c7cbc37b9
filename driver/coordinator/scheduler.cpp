#include "driver/coordinator/scheduler.h"

#include <ranges>

namespace plasma::driver {

void Scheduler::run(const std::vector<Unit*>& inputs) {
  for (Unit* input : std::views::reverse(inputs)) demand(*input);
  workers_->share([this] { work(); });
}

Scheduler::Job& Scheduler::demand(Unit& unit) {
  Job*& job = jobs_by_unit_[&unit];
  if (job == nullptr) job = &jobs_.emplace_back(Job{&unit});
  // Even if it is there already, since whatever wants it is held in memory until it has started.
  if (!job->has_started) ready_[0].push_back(job);
  return *job;
}

Scheduler::Job& Scheduler::take(std::size_t phase) {
  Job& job = *ready_[phase].back();
  ready_[phase].pop_back();
  job.has_started = true;
  while (!ready_[0].empty() && ready_[0].back()->has_started) ready_[0].pop_back();
  return job;
}

// The two schedules differ in nothing else.
std::optional<std::size_t> Scheduler::next_phase() const {
  if (settings_->schedule == Schedule::memory) {
    for (std::size_t phase = phase_count; phase-- > 0;) {
      if (!ready_[phase].empty()) return phase;
    }
  } else {
    for (std::size_t phase = 0; phase < phase_count; ++phase) {
      if (!ready_[phase].empty()) return phase;
      if (running_[phase] > 0) break;
    }
  }
  return std::nullopt;
}

void Scheduler::work() {
  std::unique_lock lock(mutex_);
  while (const std::optional<std::size_t> phase = next_phase()) {
    Job& job = take(*phase);
    ++running_[*phase];
    const bool has_more = next_phase().has_value();

    lock.unlock();
    if (has_more) workers_->recruit();
    task_(*job.unit, static_cast<Phase>(*phase));
    lock.lock();

    --running_[*phase];
    advance(job);
  }
}

void Scheduler::advance(Job& job) {
  const std::size_t phase = job.phases_done++;
  if (job.phases_done == phase_count) {
    if (!settings_->progress) return;
    settings_->progress(fmt::format("Compiling modules: {} of {}", ++finished_, jobs_.size()));
    return;
  }
  for (Job* waiter : job.waiting[phase]) {
    if (--waiter->imports_awaited == 0) ready_[phase + 1].push_back(waiter);
  }
  for (const Import& import : job.unit->imports) {
    if (import.unit == nullptr) continue;
    Job& imported = demand(*import.unit);
    if (imported.phases_done > phase) continue;
    imported.waiting[phase].push_back(&job);
    ++job.imports_awaited;
  }
  if (job.imports_awaited == 0) ready_[phase + 1].push_back(&job);
}

}  // namespace plasma::driver

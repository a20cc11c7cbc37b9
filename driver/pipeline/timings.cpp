#include "driver/pipeline/timings.h"

#include <algorithm>
#include <ctime>

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include "ast/diagnostics/render.h"

namespace plasma::driver {
namespace {

double microseconds(Timings::Clock::duration duration) {
  return std::chrono::duration<double, std::micro>(duration).count();
}

double processor_microseconds(bool of_process) {
  timespec time{};
  clock_gettime(of_process ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_THREAD_CPUTIME_ID, &time);
  return microseconds(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec));
}

long peak_kilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace

Timer::Timer(Timings* timings, std::string_view step, std::string_view subject)
    : timings_(timings), step_(step), subject_(subject) {
  if (timings_ == nullptr) return;
  processor_start_ = processor_microseconds(subject_.empty());
  start_ = Timings::Clock::now();
}

Timer::~Timer() {
  if (timings_ == nullptr) return;
  timings_->record(step_, subject_, start_,
                   processor_microseconds(subject_.empty()) - processor_start_);
}

void Timings::record(std::string_view step, std::string_view subject, Clock::time_point start,
                     double processor_time) {
  const Clock::time_point end = Clock::now();
  const std::scoped_lock lock(mutex_);
  events_.push_back({step, std::string(subject), gettid(), microseconds(start - origin_),
                     microseconds(end - start), processor_time, peak_kilobytes()});
}

std::string Timings::table() const {
  struct Row {
    std::string_view step;
    int runs = 0;
    double duration = 0;
    double processor_time = 0;
    long growth = 0;
  };
  std::vector<Row> rows;
  long peak = 0;
  for (const Event& event : events_) {
    auto row = std::ranges::find(rows, event.step, &Row::step);
    if (row == rows.end()) row = rows.insert(row, {event.step});
    ++row->runs;
    row->duration += event.duration;
    row->processor_time += event.processor_time;
    row->growth += std::max(0L, event.peak_kilobytes - peak);
    peak = std::max(peak, event.peak_kilobytes);
  }

  std::string text =
      fmt::format("{:<16}{:>8}{:>12}{:>12}{:>12}\n", "step", "runs", "time", "processor", "memory");
  rows.push_back({"in all", 1, microseconds(Clock::now() - origin_), processor_microseconds(true),
                  peak_kilobytes()});
  for (const Row& row : rows) {
    text += fmt::format("{:<16}{:>8}{:>9.2f} ms{:>9.2f} ms{:>9.1f} MB\n", row.step, row.runs,
                        row.duration / 1000, row.processor_time / 1000,
                        static_cast<double>(row.growth) / 1024);
  }
  return text;
}

std::string Timings::trace() const {
  std::string text = R"({"traceEvents":[
{"ph":"M","pid":1,"name":"process_name","args":{"name":"plasma"}})";
  for (const Event& event : events_) {
    text +=
        fmt::format(R"(,
{{"ph":"X","pid":1,"tid":{},"ts":{:.3f},"dur":{:.3f},"name":"{}","args":{{"file":{}}}}},
{{"ph":"C","pid":1,"ts":{:.3f},"name":"peak memory","args":{{"kilobytes":{}}}}})",
                    event.thread, event.start, event.duration, event.step,
                    json_string(event.subject), event.start + event.duration, event.peak_kilobytes);
  }
  return text + "\n]}\n";
}

}  // namespace plasma::driver

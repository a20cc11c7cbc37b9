#include "driver/pipeline/timings.h"

#include <algorithm>

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include "ast/diagnostics/render.h"

namespace plasma::driver {
namespace {

double microseconds(Timings::Clock::duration duration) {
  return std::chrono::duration<double, std::micro>(duration).count();
}

long peak_kilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace

void Timings::record(std::string_view step, std::string_view subject, Clock::time_point start) {
  const Clock::time_point end = Clock::now();
  const std::scoped_lock lock(mutex_);
  events_.push_back({step, std::string(subject), gettid(), microseconds(start - origin_),
                     microseconds(end - start), peak_kilobytes()});
}

std::string Timings::table() const {
  struct Row {
    std::string_view step;
    int runs = 0;
    double duration = 0;
    long growth = 0;
  };
  std::vector<Row> rows;
  long peak = 0;
  for (const Event& event : events_) {
    auto row = std::ranges::find(rows, event.step, &Row::step);
    if (row == rows.end()) row = rows.insert(row, {event.step});
    ++row->runs;
    row->duration += event.duration;
    row->growth += std::max(0L, event.peak_kilobytes - peak);
    peak = std::max(peak, event.peak_kilobytes);
  }

  std::string text = fmt::format("{:<16}{:>8}{:>12}{:>12}\n", "step", "runs", "time", "memory");
  const auto add_line = [&](std::string_view step, const auto& runs, double time, long kilobytes) {
    text += fmt::format("{:<16}{:>8}{:>9.2f} ms{:>9.1f} MB\n", step, runs, time / 1000,
                        static_cast<double>(kilobytes) / 1024);
  };
  for (const Row& row : rows) add_line(row.step, row.runs, row.duration, row.growth);
  add_line("elapsed, peak", "", microseconds(Clock::now() - origin_), peak_kilobytes());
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

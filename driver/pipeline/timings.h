// Where the time and the memory of a build go.
#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace plasma::driver {

class Timings {
 public:
  using Clock = std::chrono::steady_clock;

  // `step` must outlive this. Any thread may record.
  void record(std::string_view step, std::string_view subject, Clock::time_point start,
              double processor_time);

  // A line for each step, in the order in which they first ended.
  std::string table() const;
  // In the Trace Event format, which Perfetto opens.
  std::string trace() const;

 private:
  struct Event {
    std::string_view step;
    std::string subject;
    int thread;
    double start;  // In microseconds, like the next two.
    double duration;
    double processor_time;
    long peak_kilobytes;  // Of the whole process, at the end of the step.
  };

  Clock::time_point origin_ = Clock::now();
  std::mutex mutex_;
  std::vector<Event> events_;
};

// Records its own lifetime, unless `timings` is null. A step with a subject, which is a file, is
// the work of one thread; any other has the whole process to itself.
class Timer {
 public:
  Timer(Timings* timings, std::string_view step, std::string_view subject = {});
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

 private:
  Timings* timings_;
  std::string_view step_;
  std::string_view subject_;
  Timings::Clock::time_point start_;
  double processor_start_ = 0;
};

}  // namespace plasma::driver

// The compiler's threads. They are made only when there is work for them, so that a small program
// costs no more on a large machine.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

#include <pthread.h>

#include "ast/base/parallel.h"

namespace plasma::driver {

// Runs `work` on a stack that is deep enough for any pass, and passes on what it throws.
void with_deep_stack(const std::function<void()>& work);

// How many cores this process may use.
unsigned available_cores();

class Workers {
 public:
  // `limit` counts the caller's own thread.
  explicit Workers(unsigned limit) : limit_(limit) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  // Runs `work` here, and once more on some thread for each `recruit` that finds one to spare.
  // Returns when all have, and throws what the first to fail threw. Calls do not nest.
  void share(const std::function<void()>& work);
  void recruit();

  // A loop inside a loop runs on the thread that reached it.
  ParallelFor parallel_for();

 private:
  void serve();
  void take_turn(std::unique_lock<std::mutex>& lock);

  unsigned limit_;
  std::vector<pthread_t> threads_;

  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void()>* work_ = nullptr;
  unsigned turns_wanted_ = 0;
  unsigned turns_running_ = 0;
  std::exception_ptr failure_;
  bool is_closing_ = false;
};

}  // namespace plasma::driver

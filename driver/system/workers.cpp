#include "driver/system/workers.h"

#include <algorithm>
#include <atomic>
#include <new>
#include <optional>
#include <utility>

#include <sched.h>
#include <sys/resource.h>

#include "ast/syntax/parse.h"

namespace plasma::driver {
namespace {

// `std::thread` cannot choose the size of its stack.
std::optional<pthread_t> start_thread(void* (*run)(void*), void* argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, ast::pass_stack_size);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run, argument);
  pthread_attr_destroy(&attributes);
  return error == 0 ? std::optional(thread) : std::nullopt;
}

std::exception_ptr attempt(const std::function<void()>& work) {
  try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

void with_deep_stack(const std::function<void()>& work) {
  struct Call {
    const std::function<void()>* work;
    std::exception_ptr failure;
  } call{&work};
  const auto run = [](void* argument) -> void* {
    auto* call = static_cast<Call*>(argument);
    call->failure = attempt(*call->work);
    return nullptr;
  };
  const std::optional<pthread_t> thread = start_thread(run, &call);
  if (!thread) throw std::bad_alloc();
  pthread_join(*thread, nullptr);
  if (call.failure) std::rethrow_exception(call.failure);
}

unsigned available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  // Under `ulimit -v`, the stacks of many threads would leave no room for the work.
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  return std::clamp<rlim_t>(addresses.rlim_cur / (8 * ast::pass_stack_size), 1, CPU_COUNT(&cores));
}

Workers::~Workers() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
}

void Workers::share(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  work_ = &work;
  turns_wanted_ = 1;
  while (turns_wanted_ > 0) {
    take_turn(lock);
    changed_.wait(lock, [&] { return turns_wanted_ > 0 || turns_running_ == 0; });
  }
  work_ = nullptr;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::recruit() {
  const std::scoped_lock lock(mutex_);
  if (turns_wanted_ + turns_running_ >= limit_) return;
  ++turns_wanted_;
  if (turns_wanted_ + turns_running_ <= threads_.size() + 1) return changed_.notify_one();

  const auto run = [](void* self) -> void* {
    static_cast<Workers*>(self)->serve();
    return nullptr;
  };
  // If the system has no thread to give, one of ours takes the turn when it is free.
  if (const std::optional<pthread_t> thread = start_thread(run, this)) threads_.push_back(*thread);
}

void Workers::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return turns_wanted_ > 0 || is_closing_; });
    if (is_closing_) return;
    take_turn(lock);
    if (turns_running_ == 0) changed_.notify_all();
  }
}

void Workers::take_turn(std::unique_lock<std::mutex>& lock) {
  --turns_wanted_;
  ++turns_running_;
  lock.unlock();
  std::exception_ptr failure = attempt(*work_);
  lock.lock();
  --turns_running_;
  if (!failure_) failure_ = std::move(failure);
}

ParallelFor Workers::parallel_for() {
  return [this](std::size_t count, const std::function<void(std::size_t)>& job) {
    if (count < 2 || limit_ == 1 || work_ != nullptr) return sequential_for(count, job);
    // Many small batches balance the load; not too many keep the threads off the counter.
    const std::size_t batch = std::max<std::size_t>(1, count / (std::size_t{64} * limit_));
    std::atomic<std::size_t> next = 0;
    share([&] {
      if (next + batch < count) recruit();
      for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
        for (std::size_t index = first; index < std::min(first + batch, count); ++index) job(index);
      }
    });
  };
}

}  // namespace plasma::driver

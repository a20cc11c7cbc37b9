#include "driver/system/interruption.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <vector>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include "driver/system/descriptor.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"

namespace plasma::driver {
namespace {

std::atomic<int> received_signal = 0;
std::atomic<int> busy_threads = 0;
thread_local int uninterrupted_depth = 0;

// Only a busy thread changes the list, so once none is busy it can be read without the lock.
std::mutex temporary_folders_mutex;
constinit std::vector<const char*> temporary_folders;

// A signal handler runs this, so unlike `std::filesystem::remove_all` it allocates nothing.
void remove_tree(int parent, const char* name) {
  if (unlinkat(parent, name, 0) == 0) return;
  // A tool that is still running may add a file while the others are being removed.
  for (int attempt = 0; attempt < 3; ++attempt) {
    const Descriptor folder(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    alignas(dirent64) std::array<char, 2048> entries;
    for (ssize_t size = 0; (size = getdents64(folder.number(), &entries, entries.size())) > 0;) {
      for (ssize_t offset = 0; offset < size;) {
        const auto* entry = reinterpret_cast<const dirent64*>(&entries[offset]);
        const std::string_view inner = entry->d_name;
        if (inner != "." && inner != "..") remove_tree(folder.number(), entry->d_name);
        offset += entry->d_reclen;
      }
    }
    if (unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno != ENOTEMPTY) return;
  }
}

void end_unless_busy() {
  static std::atomic_flag is_ending;
  if (busy_threads > 0 || is_ending.test_and_set()) return;
  for (const char* path : temporary_folders) remove_tree(AT_FDCWD, path);
  const int signal = received_signal;
  std::signal(signal, SIG_DFL);
  sigset_t held_by_handler;
  sigemptyset(&held_by_handler);
  sigaddset(&held_by_handler, signal);
  pthread_sigmask(SIG_UNBLOCK, &held_by_handler, nullptr);
  std::raise(signal);
  _exit(128 +
        signal);  // The first process of a container outlives a signal that it does not catch.
}

void receive_signal(int signal) {
  received_signal = signal;
  end_unless_busy();
}

// One that is ignored, as under `nohup`, stays so.
void catch_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
    struct sigaction earlier{};
    sigaction(signal, nullptr, &earlier);
    if (earlier.sa_handler == SIG_DFL) std::signal(signal, receive_signal);
  }
}

// After a signal, the last thread to come here ends the process, and the others wait for that.
void stop_being_busy() {
  --busy_threads;
  if (received_signal == 0) return;
  end_unless_busy();
  while (true) pause();
}

}  // namespace

Uninterrupted::Uninterrupted() {
  static std::once_flag catching;
  std::call_once(catching, catch_signals);
  if (uninterrupted_depth++ > 0) return;
  ++busy_threads;
  if (received_signal != 0) stop_being_busy();
}

Uninterrupted::~Uninterrupted() {
  if (--uninterrupted_depth == 0) stop_being_busy();
}

TemporaryFolder::TemporaryFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  path_ = join_path(parent, "plasma-XXXXXX");
  const Uninterrupted until_listed;
  if (mkdtemp(path_.data()) == nullptr) {
    throw Failure(messages::cannot_write, parent, last_system_error());
  }
  const std::scoped_lock lock(temporary_folders_mutex);
  temporary_folders.push_back(path_.c_str());
}

TemporaryFolder::~TemporaryFolder() {
  const Uninterrupted until_removed;
  remove_tree(AT_FDCWD, path_.c_str());
  const std::scoped_lock lock(temporary_folders_mutex);
  std::erase(temporary_folders, path_.c_str());
}

}  // namespace plasma::driver

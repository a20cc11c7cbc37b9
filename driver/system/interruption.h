// What happens at Ctrl-C, or at any other signal that asks the process to end: work that must not
// be left half done is finished, temporary folders are removed, and then the signal has its way.
#pragma once

#include <string>

namespace plasma::driver {

// While any thread has one of these, such a signal waits. So keep it to work that is sure to end.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

// An empty folder that is removed, with all that it holds, when this goes out of scope or the
// process is interrupted. Throws a `Failure` if it cannot be made.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace plasma::driver

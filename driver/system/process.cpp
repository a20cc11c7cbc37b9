#include "driver/system/process.h"

#include <array>
#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/system/descriptor.h"
#include "driver/system/failure.h"
#include "driver/system/messages.h"

namespace plasma::driver {
namespace {

pid_t spawn(const std::vector<std::string>& command, int output) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return child;
  errno = error;
  throw Failure(messages::cannot_start, command[0],
                error == ENOENT ? "it is not installed, or not on PATH" : last_system_error());
}

// `start` makes a process that writes to the one end of a pipe, and does not keep the other open.
Finished capture(const std::string& name,
                 const std::function<pid_t(int reader, int writer)>& start) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw Failure(messages::cannot_start, name, last_system_error());
  Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  const pid_t child = start(reader.number(), writer.number());
  if (child < 0) throw Failure(messages::cannot_start, name, last_system_error());
  writer.close();

  std::string output = read_to_end(reader.number()).value_or("Its output passed 1 GiB.\n");
  reader.close();  // Or one that has more to say would wait for ever.
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFSIGNALED(status)) output += strsignal(WTERMSIG(status));
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, std::move(output)};
}

}  // namespace

Finished run_apart(const std::function<int()>& work) {
  return capture("plasma", [&](int reader, int writer) noexcept {
    if (const pid_t child = fork(); child != 0) return child;
    close(reader);
    dup2(writer, STDOUT_FILENO);
    dup2(writer, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    _exit(work());
  });
}

std::string run_tool(const std::vector<std::string>& command) {
  auto [exit_code, output] =
      capture(command[0], [&](int /*reader*/, int writer) { return spawn(command, writer); });
  if (exit_code != 0) throw Failure(messages::tool_failed, command[0], output);
  return std::move(output);
}

}  // namespace plasma::driver

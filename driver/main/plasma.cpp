#include <csignal>

#include "driver/commands/commands.h"

int main(int count, char** words) {
  // Then a limit on the size of files gives a message, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  return plasma::driver::run_command({words, words + count});
}

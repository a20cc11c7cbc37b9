#include "driver/system/descriptor.h"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include <sys/stat.h>
#include <unistd.h>

namespace plasma::driver {

Descriptor::~Descriptor() {
  const int cause = errno;
  close();
  errno = cause;
}

bool Descriptor::close() { return is_open() && ::close(std::exchange(number_, -1)) == 0; }

std::optional<std::string> read_to_end(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return std::nullopt;
  const auto too_large = [] {
    errno = EFBIG;
    return std::nullopt;
  };
  if (status.st_size > largest_file) return too_large();
  // One byte to spare, so that seeing the end needs no more room.
  std::string bytes(static_cast<std::size_t>(status.st_size) + 1, '\0');
  for (std::size_t size = 0;;) {
    if (size > largest_file) return too_large();
    if (size == bytes.size())
      bytes.resize(std::min<std::size_t>(size * 2 + 4096, largest_file + 1));
    const ssize_t count = read(descriptor, &bytes[size], bytes.size() - size);
    if (count > 0) {
      size += count;
    } else if (count == 0) {
      bytes.resize(size);
      return bytes;
    } else if (errno != EINTR) {
      return std::nullopt;
    }
  }
}

bool write_whole(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace plasma::driver

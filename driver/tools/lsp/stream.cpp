#include "driver/tools/lsp/stream.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <poll.h>
#include <unistd.h>

#include "driver/system/failure.h"
#include "driver/tools/messages.h"

namespace plasma::lsp {
namespace {

constexpr std::size_t longest_header = 4096;
constexpr std::size_t longest_content = std::size_t{1} << 30;

std::size_t content_length(const std::string& header) {
  constexpr char field[] = "Content-Length:";
  const char* found = strcasestr(header.c_str(), field);
  const std::size_t length =
      found != nullptr ? std::strtoull(found + std::strlen(field), nullptr, 10) : 0;
  if (length == 0 || length > longest_content)
    throw driver::Failure(tools::messages::broken_stream);
  return length;
}

}  // namespace

std::optional<std::string> MessageReader::next() {
  constexpr std::string_view blank_line = "\r\n\r\n";
  std::size_t start = 0;
  while ((start = buffer_.find(blank_line)) == std::string::npos) {
    if (buffer_.size() <= longest_header && read_more()) continue;
    if (buffer_.empty()) return std::nullopt;
    throw driver::Failure(tools::messages::broken_stream);
  }
  const std::size_t length = content_length(buffer_.substr(0, start));
  start += blank_line.size();
  while (buffer_.size() < start + length) {
    if (!read_more()) throw driver::Failure(tools::messages::broken_stream);
  }
  std::string content = buffer_.substr(start, length);
  buffer_.erase(0, start + length);
  return content;
}

bool MessageReader::is_idle() const {
  pollfd input{.fd = descriptor_, .events = POLLIN};
  return buffer_.empty() && poll(&input, 1, 0) == 0;
}

bool MessageReader::read_more() {
  std::array<char, 65536> block;
  ssize_t size = 0;
  while ((size = read(descriptor_, block.data(), block.size())) < 0 && errno == EINTR) continue;
  if (size > 0) buffer_.append(block.data(), size);
  return size > 0;
}

std::string framed(std::string_view content) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
}

}  // namespace plasma::lsp

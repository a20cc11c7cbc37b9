// The framing of the Language Server Protocol: a header, then as many bytes as it says.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plasma::lsp {

class MessageReader {
 public:
  explicit MessageReader(int descriptor) : descriptor_(descriptor) {}

  // Waits for a message's content. Nothing at the end of input. Throws a `Failure` at a bad header.
  std::optional<std::string> next();
  bool is_idle() const;

 private:
  bool read_more();

  int descriptor_;
  std::string buffer_;
};

std::string framed(std::string_view content);

}  // namespace plasma::lsp

// Places as the protocol counts them: lines from 0, ended by LF, CRLF or CR, and UTF-16 code units.
#pragma once

#include <string_view>
#include <vector>

#include "ast/source/span.h"
#include "driver/tools/common/json.h"

namespace plasma::lsp {

namespace json = boost::json;

class Positions {
 public:
  struct Point {
    std::uint32_t line;
    std::uint32_t character;
  };

  // An editor does not count a byte order mark that it reads from a file, but counts one it sent.
  Positions(std::string_view text, bool is_from_editor);

  // Quickest for offsets in rising order.
  Point point(std::uint32_t offset);
  json::object range(Span span);
  // A place past the end of its line, or of the text, is that end.
  std::uint32_t offset(const json::value& position) const;
  Span span(const json::value& range) const;
  std::uint32_t end_of_line(std::uint32_t line) const;

 private:
  std::string_view text_;
  std::vector<std::uint32_t> starts_;
  std::uint32_t last_offset_;
  Point last_{};
};

}  // namespace plasma::lsp

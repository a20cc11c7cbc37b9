#include "ast/source/source.h"

#include <algorithm>

#include "ast/source/unicode.h"

namespace plasma {

LineTable LineTable::of(std::string_view text) {
  LineTable table;
  table.starts.push_back(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
    table.starts.push_back(end + 1);
  }
  return table;
}

std::uint32_t LineTable::line_at(std::uint32_t offset) const {
  return std::upper_bound(starts.begin() + 1, starts.end(), offset) - starts.begin();
}

Position LineTable::position_at(std::string_view text, std::uint32_t offset) const {
  const std::uint32_t line = line_at(offset);
  const std::uint32_t start = std::min(starts[line - 1], offset);
  return {line, count_code_points(text.substr(start, offset - start)) + 1};
}

Span LineTable::line_span(std::string_view text, std::uint32_t line) const {
  Span span{starts[line - 1],
            line < starts.size() ? starts[line] - 1 : static_cast<std::uint32_t>(text.size())};
  if (span.end > span.begin && text[span.end - 1] == '\r') --span.end;
  return span;
}

}  // namespace plasma

#include "ast/source/locator.h"

#include <algorithm>

#include "ast/source/unicode.h"

namespace plasma {

Locator::Locator(std::string_view text) : text_(text), lines_(LineTable::of(text)), counts_{0} {
  for (std::size_t offset = 0; offset < text.size(); offset += stride) {
    counts_.push_back(counts_.back() + count_code_points(text.substr(offset, stride)));
  }
}

std::uint32_t Locator::code_points_before(std::uint32_t offset) const {
  const std::uint32_t rest = offset % stride;
  return counts_[offset / stride] + count_code_points(text_.substr(offset - rest, rest));
}

Position Locator::position_at(std::uint32_t offset) const {
  const std::uint32_t line = line_at(offset);
  const std::uint32_t start = std::min(lines_.starts[line - 1], offset);
  return {line, code_points_before(offset) - code_points_before(start) + 1};
}

std::optional<std::uint32_t> Locator::offset_of(Position position) const {
  if (position.line == 0 || position.line > line_count() || position.column == 0) return {};
  auto [offset, end] = line_span(position.line);
  for (std::uint32_t column = 1; column < position.column; ++column) {
    if (offset >= end) return {};
    const auto next = decode_first(text_.substr(offset));
    offset += next ? next->size : 1;
  }
  return offset;
}

}  // namespace plasma

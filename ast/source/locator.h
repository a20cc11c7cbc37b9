#pragma once

#include <optional>

#include "ast/source/source.h"

namespace plasma {

// Turns many offsets of one text into positions, at a cost that does not grow with a line's length.
class Locator {
 public:
  // The text must outlive it.
  explicit Locator(std::string_view text);

  std::uint32_t line_count() const { return lines_.starts.size(); }
  std::uint32_t line_at(std::uint32_t offset) const { return lines_.line_at(offset); }
  Span line_span(std::uint32_t line) const { return lines_.line_span(text_, line); }
  Position position_at(std::uint32_t offset) const;
  // Nothing if the text has no such place. A line's end is one.
  std::optional<std::uint32_t> offset_of(Position position) const;

 private:
  static constexpr std::uint32_t stride = 64;

  std::uint32_t code_points_before(std::uint32_t offset) const;

  std::string_view text_;
  LineTable lines_;
  std::vector<std::uint32_t> counts_;  // Of the code points before each multiple of `stride`.
};

}  // namespace plasma

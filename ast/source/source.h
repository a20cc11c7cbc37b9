#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ast/source/span.h"

namespace plasma {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// A file's text, exactly as it was saved.
struct Source {
  std::string path;  // As messages show it.
  std::string text;

  std::string_view operator[](Span span) const {
    return std::string_view(text).substr(span.begin, span.end - span.begin);
  }
};

// Both count from 1. Columns count code points.
struct Position {
  std::uint32_t line;
  std::uint32_t column;

  bool operator==(const Position&) const = default;
};

// Where each line of a text starts. Lines end at LF or CRLF.
struct LineTable {
  std::vector<std::uint32_t> starts;

  static LineTable of(std::string_view text);

  std::uint32_t line_at(std::uint32_t offset) const;
  Position position_at(std::string_view text, std::uint32_t offset) const;
  // Without its line ending.
  Span line_span(std::string_view text, std::uint32_t line) const;
};

}  // namespace plasma

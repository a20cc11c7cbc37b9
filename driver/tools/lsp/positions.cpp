#include "driver/tools/lsp/positions.h"

#include <algorithm>

#include "ast/source/source.h"

namespace plasma::lsp {
namespace {

// The UTF-16 code units of the code point that this byte starts.
std::uint32_t units_of(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0xF0 ? 2 : (byte & 0xC0) == 0x80 ? 0 : 1;
}

}  // namespace

Positions::Positions(std::string_view text, bool is_from_editor)
    : text_(text),
      last_offset_(!is_from_editor && text.starts_with(byte_order_mark) ? byte_order_mark.size()
                                                                        : 0) {
  starts_.push_back(last_offset_);
  for (std::uint32_t next = 1; const char c : text) {
    if (c == '\n' || (c == '\r' && !text.substr(next).starts_with('\n'))) starts_.push_back(next);
    ++next;
  }
}

Positions::Point Positions::point(std::uint32_t offset) {
  offset = std::clamp<std::uint32_t>(offset, starts_[0], text_.size());
  const auto line =
      static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1);
  if (line != last_.line) {
    last_ = {line, 0};
    last_offset_ = starts_[line];
  }
  while (last_offset_ < offset) last_.character += units_of(text_[last_offset_++]);
  while (last_offset_ > offset) last_.character -= units_of(text_[--last_offset_]);
  return last_;
}

json::object Positions::range(Span span) {
  const auto position = [&](std::uint32_t offset) {
    const auto [line, character] = point(span.is_somewhere() ? offset : 0);
    return json::object{{"line", line}, {"character", character}};
  };
  return {{"start", position(span.begin)}, {"end", position(span.end)}};
}

std::uint32_t Positions::end_of_line(std::uint32_t line) const {
  if (line + 1 == starts_.size()) return text_.size();
  const std::uint32_t next = starts_[line + 1];
  return next - (text_.substr(0, next).ends_with("\r\n") ? 2 : 1);
}

std::uint32_t Positions::offset(const json::value& position) const {
  const auto line = position.at("line").to_number<std::uint32_t>();
  const auto character = position.at("character").to_number<std::uint32_t>();
  if (line >= starts_.size()) return text_.size();
  const std::uint32_t end = end_of_line(line);
  std::uint32_t found = starts_[line];
  for (std::uint32_t units = 0; found < end && (units += units_of(text_[found])) <= character;)
    ++found;
  return found;
}

Span Positions::span(const json::value& range) const {
  const std::uint32_t begin = offset(range.at("start"));
  return {begin, std::max(begin, offset(range.at("end")))};
}

}  // namespace plasma::lsp

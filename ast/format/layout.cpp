#include "ast/format/layout.h"

#include <algorithm>
#include <utility>

#include "ast/source/unicode.h"

namespace plasma::ast {
namespace {

constexpr std::int64_t too_wide = Layout::line_width + 1;

std::int64_t width_of(std::string_view text) {
  if (std::ranges::all_of(text, [](signed char byte) { return byte >= ' '; }))
    return std::ssize(text);
  if (text.find('\n') != std::string_view::npos) return too_wide;
  std::int64_t width = 0;
  for (; const auto next = decode_first(text); text.remove_prefix(next->size)) {
    width += display_width(next->code_point);
  }
  return width;
}

}  // namespace

void Layout::open(Indent indent) {
  open_.push_back({static_cast<std::uint32_t>(pieces_.size())});
  pieces_.push_back({.kind = Kind::open, .indent = indent, .width = -position_});
}

void Layout::close() {
  hug();
  end_measure(open_.back().fill);
  open_.pop_back();
  pieces_.push_back({Kind::close});
}

void Layout::hug() { end_measure(open_.back().group); }

void Layout::text(std::string_view text) {
  pieces_.push_back({.kind = Kind::text, .width = width_of(text), .text = text});
  position_ += pieces_.back().width;
}

void Layout::text_if_broken(std::string_view text) {
  // What comes before must leave room for it, but its own group need not.
  position_ += std::ssize(text);
  settle_measures();
  position_ -= std::ssize(text);
  pieces_.push_back({.kind = Kind::text_if_broken, .width = std::ssize(text), .text = text});
}

void Layout::remark(std::string_view text) {
  end_measure(open_.back().fill);
  settle_measures();
  this->text(" ");
  this->text(text);
}

void Layout::add(Break kind) { add(Kind::inner_break, kind); }
void Layout::add_outer(Break kind) { add(Kind::outer_break, kind); }

void Layout::add(Kind kind, Break gap) {
  end_measure(open_.back().fill);
  settle_measures();
  if (gap == Break::fill) open_.back().fill = pieces_.size();
  pieces_.push_back({.kind = kind, .gap = gap, .width = -position_});
  position_ += gap == Break::soft ? 0 : gap >= Break::line ? too_wide : 1;
}

void Layout::end_measure(std::uint32_t& piece) {
  if (piece != 0) ending_.push_back(std::exchange(piece, 0));
}

void Layout::settle_measures() {
  for (const std::uint32_t piece : ending_) pieces_[piece].width += position_;
  ending_.clear();
}

void Layout::flush() {
  settle_measures();
  for (const Piece& piece : pieces_) write(piece);
  // The first piece stays, so that no measure is at zero.
  pieces_.assign(1, {Kind::text});
}

std::string Layout::finish() && {
  flush();
  return std::move(out_.append(line_ending_));
}

bool Layout::fits(const Piece& piece) const {
  return column_ + (is_space_owed_ ? 1 : 0) + piece.width <= line_width;
}

void Layout::write(const Piece& piece) {
  switch (piece.kind) {
    case Kind::text_if_broken:
      if (!frames_.back().is_broken) return;
      [[fallthrough]];
    case Kind::text:
      return write_text(piece.text, piece.width);
    case Kind::open: {
      const bool indents = piece.indent == Indent::always ||
                           (piece.indent == Indent::hanging && newlines_owed_ == 0);
      return frames_.push_back(
          {line_indent_, line_indent_ + (indents ? indent_width : 0), !fits(piece)});
    }
    case Kind::close:
      return frames_.pop_back();
    case Kind::inner_break:
    case Kind::outer_break:
      return write_break(piece);
  }
}

// Spaces and line breaks wait for the next text, so that no line ends in a space.
void Layout::write_text(std::string_view text, std::int64_t width) {
  if (text.empty()) return;
  if (text == " ") {
    is_space_owed_ = newlines_owed_ == 0;
    return;
  }
  if (newlines_owed_ > 0 && !out_.empty()) {
    for (int count = 0; count < newlines_owed_; ++count) out_ += line_ending_;
    out_.append(line_indent_, ' ');
  }
  newlines_owed_ = 0;
  if (std::exchange(is_space_owed_, false)) {
    out_ += ' ';
    ++column_;
  }
  out_ += text;
  const std::size_t newline = width == too_wide ? text.rfind('\n') : std::string_view::npos;
  column_ =
      newline == std::string_view::npos ? column_ + width : width_of(text.substr(newline + 1));
}

void Layout::write_break(const Piece& piece) {
  const Frame& frame = frames_.back();
  const bool is_taken = piece.gap >= Break::line || newlines_owed_ > 0 ||
                        (piece.gap == Break::fill ? !fits(piece) : frame.is_broken);
  if (!is_taken) {
    is_space_owed_ |= piece.gap != Break::soft;
    return;
  }
  newlines_owed_ = std::max(newlines_owed_, piece.gap == Break::blank ? 2 : 1);
  is_space_owed_ = false;
  column_ = line_indent_ = piece.kind == Kind::outer_break ? frame.outer : frame.inner;
}

}  // namespace plasma::ast

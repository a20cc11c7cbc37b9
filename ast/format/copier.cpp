#include "ast/format/copier.h"

namespace plasma::ast {
namespace {

using enum TokenKind;

constexpr std::string_view white_space = " \t\r\n\v\f";

std::string_view line_ending_of(std::string_view text) {
  return text.substr(0, text.find('\n')).ends_with('\r') ? "\r\n" : "\n";
}

bool is_any(TokenKind kind, auto... kinds) { return ((kind == kinds) || ...); }

// Binary operators are given their spaces by the formatter, so `-` here is a sign, or ends `<-`.
bool is_spaced(TokenKind left, TokenKind right) {
  if (left == backslash) return right == arrow;
  if (is_any(left, open_paren, open_bracket, apostrophe, dot, dot_dot, bang, minus, less) ||
      is_any(right, close_paren, close_bracket, comma, dot, dot_dot, bang, question)) {
    return false;
  }
  if (!is_any(right, open_paren, open_bracket)) return true;
  return !is_closer(left) && !is_any(left, identifier, integer, floating, string, string_end,
                                     question, kw_func, kw_foreign);
}

}  // namespace

Copier::Copier(const Source& source)
    : source_(source), tokens_(lex(source).value), layout_(line_ending_of(source.text)) {
  tokens_.comments.emplace_back();
  next_ = tokens_.tokens.data();
  comment_ = tokens_.comments.data();

  ends_line_.resize(tokens_.comments.size());
  for (std::size_t index = ends_line_.size() - 1; index-- > 0;) {
    const std::size_t after = source.text.find_first_not_of(" \t\r\v\f", comment_[index].end);
    ends_line_[index] = after == std::string::npos || source.text[after] == '\n' ||
                        (after == comment_[index + 1].begin && ends_line_[index + 1]);
  }
}

void Copier::token() { copy(next_->span); }

void Copier::up_to(std::uint32_t offset) {
  while (next_->span.begin < offset) {
    if (at_needless_comma()) {
      ++next_;
    } else {
      token();
    }
  }
}

void Copier::verbatim(Span span) {
  copy(span);
  while (next_->span.begin < span.end) last_ = next_++->kind;
  while (has_comment_before(span.end)) ++comment_;
}

void Copier::final_comma(bool is_allowed) {
  if (at_needless_comma()) ++next_;
  if (next_->kind == comma) return token();
  if (is_allowed) layout_.text_if_broken(",");
}

// One that follows a comment on its line stays, so that the comment keeps its place.
bool Copier::at_needless_comma() const {
  return next_->kind == comma && is_closer(next_[1].kind) &&
         (!has_comment_before(next_->span.begin) || comment_ends_line());
}

void Copier::copy(Span span) {
  // A comma goes before a comment that would leave it at the start of a line.
  if (has_comment_before(span.begin) && (next_->kind != comma || !comment_ends_line())) {
    for (comment_lines(); has_comment_before(span.begin); comment_lines()) {
      if (!has_gap_ && !is_any(last_, open_paren, open_bracket)) layout_.text(" ");
      layout_.text(take_comment());
      has_gap_ = false;
      last_ = invalid;
    }
  }
  usual_space();
  layout_.text(source_[span]);
  last_ = next_++->kind;
  has_gap_ = is_after_line_comment_ = false;
}

void Copier::usual_space() {
  if (!has_gap_ && is_spaced(last_, next_->kind)) layout_.text(" ");
  has_gap_ = true;
}

void Copier::space() {
  trailing_comments();
  layout_.text(" ");
  has_gap_ = true;
}

void Copier::gap(Break kind) {
  trailing_comments();
  layout_.add(kind);
  has_gap_ = true;
}

void Copier::next_line() {
  trailing_comments();
  const bool is_spaced = newlines_before(next_start()) > 1 && last_ != open_brace;
  gap(is_spaced ? Break::blank : Break::line);
}

void Copier::last_gap(Break kind) {
  comment_lines();
  // Those that touch the bracket stay with what they follow.
  while (has_comment_before(next_->span.begin) && !is_any(last_, open_paren, open_bracket))
    layout_.remark(take_comment());
  layout_.add_outer(kind);
  has_gap_ = true;
}

void Copier::open(Indent indent) {
  comment_lines();
  if (!has_comment_before(next_->span.begin)) usual_space();
  layout_.open(indent);
}

std::string Copier::finish() && {
  comment_lines();
  const std::string_view mark = source_.text.starts_with(byte_order_mark) ? byte_order_mark : "";
  return std::move(layout_).finish().insert(0, mark);
}

// Copies the comments that end the line of the last token.
void Copier::trailing_comments() {
  const auto is_trailing = [&] {
    return comment_ends_line() && newlines_before(comment_->begin) == 0 && !is_after_line_comment_;
  };
  if (!is_trailing()) return;
  while (is_trailing()) layout_.remark(take_comment());
  layout_.add(Break::line);
  has_gap_ = true;
}

// Copies those too that have lines of their own, with the empty lines that follow them.
void Copier::comment_lines() {
  trailing_comments();
  while (comment_ends_line()) {
    next_line();
    layout_.text(take_comment());
    has_gap_ = false;
    last_ = invalid;
    trailing_comments();
    if (next_->kind == close_brace || is_closer(next_->kind)) {
      gap(Break::line);
    } else {
      next_line();
    }
  }
}

// Whether a comment comes next, and no token follows it on its line.
bool Copier::comment_ends_line() const {
  return has_comment_before(next_->span.begin) && ends_line_[comment_ - tokens_.comments.data()];
}

std::string_view Copier::take_comment() {
  const std::string_view text = source_[*comment_++];
  is_after_line_comment_ = text.starts_with("//");
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

// Counts those in the white space that ends at `offset`. The file starts on a new line.
int Copier::newlines_before(std::uint32_t offset) const {
  int count = 0;
  for (; offset > 0 && white_space.find(source_.text[offset - 1]) != std::string_view::npos;
       --offset) {
    count += source_.text[offset - 1] == '\n' ? 1 : 0;
  }
  return last_ == end ? 1 : count;
}

}  // namespace plasma::ast

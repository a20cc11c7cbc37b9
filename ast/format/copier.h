// Copies a file's tokens and comments, in order, into a layout.
//
// The formatter can only choose what goes between tokens, and whether a list ends in a comma. So it
// cannot lose a comment or change the program.
#pragma once

#include <vector>

#include "ast/format/layout.h"
#include "ast/syntax/lexer.h"

namespace plasma::ast {

class Copier {
 public:
  using Break = Layout::Break;
  using Indent = Layout::Indent;

  // The source must have no lexical error.
  explicit Copier(const Source& source);

  const Token& next() const { return *next_; }
  // Copies one token, with the usual spacing unless a gap has been given since the last.
  void token();
  // Copies the tokens that start before `offset`.
  void up_to(std::uint32_t offset);
  // Copies `span`, which starts at the next token, exactly as it is.
  void verbatim(Span span);
  // Ends a list with a comma if it is broken, and without one if it is not.
  void final_comma(bool is_allowed);

  void space();
  void gap(Break kind);
  // A new line, after an empty one if the source has any there.
  void next_line();
  // The break before a closing bracket.
  void last_gap(Break kind);
  bool is_one_line(Span span) const { return source_[span].find('\n') == std::string_view::npos; }
  bool has_comment_before(std::uint32_t offset) const { return comment_->begin < offset; }

  void open(Indent indent = Indent::always);
  // Opens a group that starts with a gap, and so holds the comments there.
  void open_at_gap() { layout_.open(Indent::always); }
  void close() { layout_.close(); }
  void hug() { layout_.hug(); }
  void flush() { layout_.flush(); }
  std::string finish() &&;

 private:
  void copy(Span span);
  bool at_needless_comma() const;
  void trailing_comments();
  void comment_lines();
  bool comment_ends_line() const;
  std::string_view take_comment();
  std::uint32_t next_start() const { return std::min(comment_->begin, next_->span.begin); }
  int newlines_before(std::uint32_t offset) const;
  void usual_space();

  const Source& source_;
  Tokens tokens_;
  Layout layout_;
  const Token* next_;
  const Span* comment_;          // The next one. The last is nowhere.
  std::vector<bool> ends_line_;  // For each comment, whether no token follows it on its line.
  TokenKind last_ = TokenKind::end;
  bool has_gap_ = true;
  bool is_after_line_comment_ = false;
};

}  // namespace plasma::ast

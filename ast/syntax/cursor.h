// The parser's place among the tokens, and how it gets over an error.
//
// A failure moves the cursor to the end of the file, so that every rule under way finishes at once
// and says no more. The nearest statement, arm or declaration then calls `recover`, which goes back
// and skips to where the next one starts. So rules need neither exceptions nor error checks.
#pragma once

#include <span>
#include <vector>

#include "ast/base/containers.h"
#include "ast/syntax/lexer.h"

namespace plasma::ast {

class Cursor {
 public:
  using enum TokenKind;

  using Place = const Token*;

  // Where to go on after a failure.
  enum class Resume : std::uint8_t { statement, body, declaration };

  Cursor(const Source& source, std::span<const Token> tokens, Diagnostics& diagnostics,
         HashSet<Name>& lost_names);

  Place here() const { return at_; }
  const Token& peek() const { return *at_; }
  // The token `count` ahead, or the last.
  const Token& peek(std::ptrdiff_t count) const { return at_[std::min(count, end_ - at_)]; }
  const Token& previous() const { return at_ == begin_ ? *at_ : at_[-1]; }
  bool at(TokenKind kind) const { return at_->kind == kind; }
  bool at(std::string_view word) const { return is_word(*at_, word); }
  static bool is_word(const Token& token, std::string_view word) {
    return token.kind == TokenKind::identifier && token.value.text() == word;
  }
  bool is_adjacent() const { return previous().span.end == at_->span.begin; }
  // What has been read since `start`.
  Span since(Place start) const {
    return {start->span.begin, std::max(start->span.begin, previous().span.end)};
  }
  // The token after the one at `place`, or after its whole group if that is an opening bracket.
  Place after(Place place) const;

  const Token& advance() { return at_ == end_ ? *at_ : *at_++; }
  template <class KindOrWord>
  bool accept(KindOrWord wanted) {
    if (!at(wanted)) return false;
    ++at_;
    return true;
  }
  bool expect(TokenKind kind) { return accept(kind) || fail_to_find(info(kind).text); }
  bool expect(std::string_view word) { return accept(word) || fail_to_find(word); }
  // Takes the bracket that closes `open`.
  void close(Place open, TokenKind closer, std::string_view alternative = {});
  // Whether the block that `open` began ends here. Takes its `}`, or reports that it has none.
  bool closes_block(Place open);
  // The other half of a bracket, or null if it has none.
  Place partner(Place bracket) const;

  // A fault that leaves the parser sure of its place. Nothing is reported during a failure.
  template <class... Args>
  Diagnostic& report(Span span, const Message<Args...>& message,
                     const std::type_identity_t<Args>&... args) {
    return failed() ? unheard_ = {} : diagnostics_.report(span, message, args...);
  }
  // Reports that the next token stands where `what` should.
  Diagnostic& report_unexpected(std::string_view what);
  // Reports that `what` is missing before the next token, and fails.
  Diagnostic& expected(std::string_view what);
  void fail();
  bool failed() const { return failure_ != nullptr; }

  // Ends the failure of the construct that began at `start`, and skips the rest of it. Looking for
  // a body stays failed if it finds none.
  void recover(Place start, Resume resume);
  // Notes that the names from `start` to here may be declared by text that is not in the tree.
  void lose_names(Place start);

  // As in `a [1]`.
  bool is_spaced_subscript(Place place) const;
  static constexpr const char* subscript_hint = "a subscript has no space before its `[`";

  bool at_declaration() const;
  bool at_misspelt_function() const;  // As in `fn main(`.

 private:
  bool fail_to_find(std::string_view spelling);
  bool starts_next(Place start, Resume resume) const;

  const Source& source_;
  const Place begin_;
  const Place end_;  // The `end` token.
  Place at_;
  Place failure_ = nullptr;
  const std::vector<std::uint32_t> partners_;  // For each bracket, the position of its other half.
  Diagnostics& diagnostics_;
  HashSet<Name>& lost_names_;
  Diagnostic unheard_;
};

}  // namespace plasma::ast

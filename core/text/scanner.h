// Reads the words, numbers and punctuation of core text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "ast/source/span.h"

namespace plasma::core {

// Whether `word` is like the `v7` that stands for a temporary.
inline bool is_temporary_name(std::string_view word) {
  return word.size() > 1 && word[0] == 'v' && word.find_first_not_of("0123456789", 1) == word.npos;
}

// After the first failure the text seems to have ended, so whatever reads it soon stops.
class Scanner {
 public:
  explicit Scanner(std::string_view text);

  // Each of these skips the spaces and comments after what it reads.
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  bool accept_word(std::string_view word);
  void expect_word(std::string_view word);
  // With its dots, and whatever follows it in angle brackets.
  std::string_view word();
  std::int64_t integer();
  double real();
  std::string string();

  bool at(std::string_view symbol) const { return text_.substr(offset_).starts_with(symbol); }
  bool at_integer() const;
  bool at_line_start() const { return at_line_start_; }
  bool at_end() const { return offset_ == text_.size(); }
  // Empty if no word comes next.
  std::string_view next_word() const;
  // The character right after the next word.
  char after_word() const;
  bool line_has(std::string_view symbol) const;

  std::uint32_t offset() const { return offset_; }
  void seek(std::uint32_t offset);
  void skip_line();
  // From `begin` to the end of what was last read.
  Span since(std::uint32_t begin) const { return {begin, std::max(begin, last_end_)}; }

  void fail(Span where, std::string message);
  void fail_expecting(std::string_view what);
  bool has_failed() const { return !failure_.empty(); }
  Span failure_span() const { return failure_span_; }
  const std::string& failure() const { return failure_; }

 private:
  void advance(std::size_t size);
  template <class Number>
  Number number();

  std::string_view text_;
  std::uint32_t offset_ = 0;
  std::uint32_t last_end_ = 0;
  bool at_line_start_ = true;
  Span failure_span_;
  std::string failure_;
};

}  // namespace plasma::core

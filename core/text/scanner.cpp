#include "core/text/scanner.h"

#include <charconv>

#include <fmt/core.h>

#include "ast/source/source.h"
#include "ast/source/unicode.h"

namespace plasma::core {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_part(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' ||
         c == '#' || c == '~' || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace

Scanner::Scanner(std::string_view text) : text_(text) {
  advance(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  if (const auto bad = find_invalid_utf8(text)) fail({*bad, *bad}, "this is not UTF-8");
}

void Scanner::advance(std::size_t size) {
  offset_ += size;
  last_end_ = offset_;
  at_line_start_ = false;
  while (!at_end()) {
    const char c = text_[offset_];
    if (at("//")) {
      offset_ = std::min(text_.find('\n', offset_), text_.size());
    } else if (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
      at_line_start_ |= c == '\n';
      ++offset_;
    } else {
      break;
    }
  }
}

void Scanner::seek(std::uint32_t offset) {
  if (!has_failed()) offset_ = offset;
}

void Scanner::skip_line() { advance(std::min(text_.find('\n', offset_), text_.size()) - offset_); }

bool Scanner::line_has(std::string_view symbol) const {
  const std::string_view rest = text_.substr(offset_);
  return rest.substr(0, rest.find('\n')).find(symbol) != rest.npos;
}

bool Scanner::accept(std::string_view symbol) {
  if (!at(symbol)) return false;
  advance(symbol.size());
  return true;
}

void Scanner::expect(std::string_view symbol) {
  if (!accept(symbol)) fail_expecting(fmt::format("`{}`", symbol));
}

std::string_view Scanner::next_word() const {
  std::size_t end = offset_;
  for (int depth = 0; end < text_.size() && text_[end] != '\n'; ++end) {
    const char c = text_[end];
    if (c == '<') {
      ++depth;
    } else if (depth > 0) {
      depth -= c == '>' ? 1 : 0;
    } else if (!is_word_part(c) && (c != '=' || end == offset_)) {
      break;
    }
  }
  return text_.substr(offset_, end - offset_);
}

char Scanner::after_word() const {
  const std::size_t end = offset_ + next_word().size();
  return end < text_.size() ? text_[end] : '\n';
}

bool Scanner::accept_word(std::string_view word) { return next_word() == word && accept(word); }

void Scanner::expect_word(std::string_view word) {
  if (!accept_word(word)) fail_expecting(fmt::format("`{}`", word));
}

std::string_view Scanner::word() {
  const std::string_view word = next_word();
  if (word.empty()) fail_expecting("a name");
  advance(word.size());
  return word;
}

bool Scanner::at_integer() const {
  const std::size_t first = offset_ + (at("-") ? 1 : 0);
  return first < text_.size() && is_digit(text_[first]);
}

template <class Number>
Number Scanner::number() {
  Number value{};
  const char* begin = text_.data() + offset_;
  const auto [end, error] = std::from_chars(begin, text_.data() + text_.size(), value);
  if (error == std::errc{}) {
    advance(end - begin);
  } else {
    fail_expecting("a number of at most 64 bits");
  }
  return value;
}

std::int64_t Scanner::integer() { return number<std::int64_t>(); }
double Scanner::real() { return number<double>(); }

std::string Scanner::string() {
  constexpr std::string_view escapes = "nrt\\\"";
  constexpr std::string_view meanings = "\n\r\t\\\"";
  std::string value;
  std::size_t next = offset_ + 1;
  while (next < text_.size() && text_[next] != '"') {
    const std::string_view rest = text_.substr(next);
    if (rest[0] != '\\') {
      value += text_[next++];
    } else if (rest.size() > 1 && escapes.find(rest[1]) != escapes.npos) {
      value += meanings[escapes.find(rest[1])];
      next += 2;
    } else if (rest.starts_with("\\u{")) {
      std::uint32_t code = 0;
      const auto [end, error] =
          std::from_chars(rest.data() + 3, rest.data() + rest.size(), code, 16);
      const std::size_t size = end - rest.data();
      if (error != std::errc{} || !rest.substr(size).starts_with('}') || !is_scalar_value(code))
        break;
      value += to_utf8(code);
      next += size + 1;
    } else {
      break;
    }
  }
  if (next < text_.size() && text_[next] == '"') {
    advance(next + 1 - offset_);
  } else {
    fail({offset_, offset_ + 1}, "this string has a bad escape, or no end");
  }
  return value;
}

void Scanner::fail(Span where, std::string message) {
  if (has_failed()) return;
  failure_span_ = where;
  failure_ = std::move(message);
  offset_ = text_.size();
}

void Scanner::fail_expecting(std::string_view what) {
  const auto size = static_cast<std::uint32_t>(next_word().size());
  fail({offset_, offset_ + size}, fmt::format("expected {}", what));
}

}  // namespace plasma::core

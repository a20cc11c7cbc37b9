#include "ast/syntax/lexer.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "ast/source/locator.h"
#include "ast/source/unicode.h"
#include "ast/syntax/messages.h"
#include "ast/syntax/token_classes.h"

namespace plasma::ast {
namespace {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_hex_digit(char c) { return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'f'); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

constexpr auto word_bytes = [] {
  std::array<bool, 256> table{};
  for (char c = '0'; c <= 'z'; ++c) {
    table[c] = is_digit(c) || c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z');
  }
  return table;
}();
constexpr bool is_word_byte(char c) { return word_bytes[static_cast<unsigned char>(c)]; }

// The keywords and symbols of the token table, by their first byte, longest first.
constexpr auto spellings = [] {
  std::array<std::array<TokenKind, 8>, 256> table{};
  for (std::size_t kind = 0; kind < token_table.size(); ++kind) {
    const std::string_view text = token_table[kind].text;
    if (!token_table[kind].is_fixed) continue;
    auto& row = table[text.front()];
    auto* slot = std::ranges::find(row, TokenKind::end);
    for (; slot != row.begin() && info(slot[-1]).text.size() < text.size(); --slot)
      *slot = slot[-1];
    *slot = static_cast<TokenKind>(kind);
  }
  return table;
}();

// The longest keyword or symbol that starts as `text` does and that `fits`, or else `end`.
template <class Predicate>
TokenKind find_spelling(const char* text, Predicate fits) {
  const TokenKind* kind = spellings[static_cast<unsigned char>(*text)].data();
  while (*kind != TokenKind::end && !fits(info(*kind).text)) ++kind;
  return *kind;
}

class Lexer {
 public:
  // The text is valid UTF-8. Its terminating NUL saves a bounds check in each loop.
  Lexer(const std::string& text, bool strings_span_lines)
      : begin_(text.c_str()), end_(begin_ + text.size()), strings_span_lines_(strings_span_lines) {
    if (text.starts_with(byte_order_mark)) at_ += byte_order_mark.size();
    out_.value.tokens.reserve(text.size() / 3 + 1);
  }

  Outcome<Tokens> run() {
    start_line();
    while (at_ != end_) next();
    abandon_holes();
    start_ = at_;
    starts_line_ = true;
    indent_ = 0;
    add(TokenKind::end);
    return std::move(out_);
  }

  bool met_unclosed_string() const { return met_unclosed_string_; }

 private:
  // An interpolation's `{`, whose `}` goes back to the string.
  struct Hole {
    Span quote;
    int open_braces = 0;
  };

  // Most words are short and have just been seen, and are then known by one comparison.
  struct Word {
    std::uint64_t bytes = 0;
    TokenKind kind;
    Name name;
  };

  void next() {
    while (*at_ == ' ') ++at_;
    start_ = at_;
    if (is_digit(*at_)) return number();
    if (is_word_byte(*at_)) return word();
    switch (*at_) {
      case '\n':
        if (!strings_span_lines_) abandon_holes();
        ++at_;
        return start_line();
      case '\t':
      case '\r':
      case '\v':
      case '\f':
        ++at_;
        return;
      case '"':
        ++at_;
        return string(span(), TokenKind::string, TokenKind::invalid);
      case '$':
        if (at_[1] != '"') break;
        at_ += 2;
        return string(span(), TokenKind::string, TokenKind::string_start);
      case '/':
        if (at_[1] == '/') return line_comment();
        if (at_[1] == '*') return block_comment();
        break;
      case '{':
        if (!holes_.empty()) ++holes_.back().open_braces;
        break;
      case '}':
        if (!holes_.empty() && holes_.back().open_braces-- == 0) return close_hole();
        break;
      case '|':
        if (at_[1] == '|') return misspelt_operator(TokenKind::kw_or);
        break;
      case '&':
        if (at_[1] == '&') return misspelt_operator(TokenKind::kw_and);
        break;
      default:
        break;
    }
    if (at_ != end_ && !symbol()) other();
  }

  void start_line() {
    starts_line_ = true;
    std::uint16_t indent = 0;
    const char* end = at_;
    for (; *end == ' ' || *end == '\t'; ++end) indent += *end == '\t' ? 4 : 1;
    indent_ = indent;
    at_ = end;
  }

  bool symbol() {
    const TokenKind kind = find_spelling(
        at_, [&](std::string_view known) { return known.size() == 1 || known[1] == at_[1]; });
    if (kind == TokenKind::end) return false;
    at_ += info(kind).text.size();
    add(kind);
    return true;
  }

  void word() {
    std::uint64_t bytes = 0;
    const char* end = at_;
    for (; is_word_byte(*end); ++end) bytes = bytes << 8 | *end;
    at_ = end;
    if (!is_ascii(*at_) && continues_identifier(peek().code_point)) return unicode_word();

    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    Word& known = recent_words_[bytes * golden_ratio >> 56];
    if (known.bytes != bytes || text().size() > sizeof bytes) {
      const TokenKind keyword =
          find_spelling(start_, [&](std::string_view spelling) { return spelling == text(); });
      known.bytes = text().size() > sizeof bytes ? 0 : bytes;
      known.kind = keyword == TokenKind::end ? TokenKind::identifier : keyword;
      known.name = keyword == TokenKind::end ? Name(text()) : Name();
    }
    add(known.kind, known.name);
  }

  void unicode_word() {
    while (at_ != end_ && continues_identifier(peek().code_point)) at_ += peek().size;
    add(TokenKind::identifier, Name(to_nfc(text())));
  }

  void number() {
    if (at_[0] == '0' && at_[1] == 'x' && is_hex_digit(at_[2])) {
      digits(2, is_hex_digit);
      return add(TokenKind::integer);
    }
    digits(0, is_digit);
    const char* const end_of_whole_part = at_;
    if (*at_ == '.') digits(1, is_digit);
    if (*at_ == 'e' || *at_ == 'E') digits(at_[1] == '-' || at_[1] == '+' ? 2 : 1, is_digit);
    add(at_ == end_of_whole_part ? TokenKind::integer : TokenKind::floating);
  }

  // Takes a prefix and the digits after it, or nothing if there are none.
  void digits(int prefix_size, bool (*is_valid)(char)) {
    if (!is_valid(at_[prefix_size])) return;
    at_ += prefix_size;
    while (is_valid(*at_) || (*at_ == '_' && is_valid(at_[1]))) ++at_;
  }

  void line_comment() {
    at_ = std::find(at_, end_, '\n');
    while (at_[-1] == '\r') --at_;
    if (const std::size_t position = text().find('\r'); position != std::string_view::npos) {
      const std::uint32_t place = offset(start_ + position);
      out_.diagnostics.report({place, place + 1}, lone_carriage_return)
          .hint("save the file with LF or CRLF line ends");
    }
    out_.value.comments.push_back(span());
  }

  void block_comment() {
    at_ += 2;
    const std::size_t size = rest().find("*/");
    if (size == std::string_view::npos) {
      out_.diagnostics.report(span(), unclosed_comment).hint("end it with `*/`");
      at_ = end_;
      return add(TokenKind::invalid);
    }
    at_ += size + 2;
    out_.value.comments.push_back(span());
  }

  // Reads text up to a quote, giving `at_quote`, or up to a hole, giving `at_hole` if it is valid.
  void string(Span quote, TokenKind at_quote, TokenKind at_hole) {
    decoded_.clear();
    while (at_ != end_ && (strings_span_lines_ || *at_ != '\n')) {
      const char c = *at_++;
      if (c == '"') return add(at_quote, Name(decoded_));
      if (c == '{' && at_hole != TokenKind::invalid) {
        holes_.push_back({quote});
        return add(at_hole, Name(decoded_));
      }
      if (c == '\\' && at_ != end_ && *at_ != '\r') {
        escape();
      } else if (c != '\\' && (c != '\r' || *at_ != '\n')) {
        decoded_ += c;
      }
    }
    unclosed(quote);
  }

  void escape() {
    constexpr std::string_view letters = "nrtvfb";
    constexpr std::string_view meanings = "\n\r\t\v\f\b";
    if (rest().starts_with("u{")) return code_point_escape();
    const std::size_t position = letters.find(*at_);
    if (position == std::string_view::npos &&
        std::string_view("\\\"'{}$\n").find(*at_) == std::string_view::npos) {
      const Span backslash{offset(at_ - 1), offset(at_)};
      out_.diagnostics.report({backslash.begin, backslash.end + peek().size}, unknown_escape)
          .hint("write `\\\\` for a backslash")
          .fix(backslash, "\\\\");
    }
    decoded_ += position == std::string_view::npos ? *at_ : meanings[position];
    ++at_;
  }

  void code_point_escape() {
    const char* const backslash = at_ - 1;
    const char* const first_digit = at_ += 2;
    while (is_word_byte(*at_)) ++at_;
    std::uint32_t value = 0;
    const bool is_number = at_ != first_digit && at_ - first_digit <= 6 &&
                           std::from_chars(first_digit, at_, value, 16).ptr == at_;
    const bool is_closed = *at_ == '}';
    if (is_closed) ++at_;
    if (is_number && is_closed && is_scalar_value(value)) {
      decoded_ += to_utf8(value);
    } else {
      out_.diagnostics.report({offset(backslash), offset(at_)}, invalid_code_point)
          .hint("write hexadecimal digits from 0 to 10FFFF, as in `\\u{E9}`");
    }
  }

  void close_hole() {
    const Span quote = holes_.back().quote;
    holes_.pop_back();
    ++at_;
    string(quote, TokenKind::string_end, TokenKind::string_middle);
  }

  void abandon_holes() {
    if (!holes_.empty()) unclosed(holes_.front().quote);
  }

  void unclosed(Span quote) {
    out_.diagnostics.report(holes_.empty() ? quote : holes_.front().quote, unclosed_string)
        .hint(holes_.empty() ? "end it with `\"`"
                             : "end each hole with `}`, or write `\\{` for a plain brace");
    holes_.clear();
    met_unclosed_string_ = true;
    add(TokenKind::invalid);
  }

  void misspelt_operator(TokenKind meant) {
    at_ += 2;
    const bool is_spaced = start_ != begin_ && start_[-1] == ' ' && *at_ == ' ';
    const std::string_view gap = is_spaced ? "" : " ";
    out_.diagnostics.report(span(), foreign_spelling, text())
        .hint(fmt::format("write `{}`", info(meant).text))
        .fix(span(), fmt::format("{0}{1}{0}", gap, info(meant).text));
    add(meant);
  }

  // Whatever starts no ASCII token. Where the intent is plain, the parser never sees the fault.
  void other() {
    const char32_t first = peek().code_point;
    if (starts_identifier(first)) return unicode_word();
    at_ += peek().size;
    if (first == ';') {
      out_.diagnostics.report(span(), foreign_spelling, text())
          .hint("statements need nothing between them")
          .fix(span(), "");
    } else if (first == '#') {
      out_.diagnostics.report(span(), foreign_spelling, text())
          .hint("a comment starts with `//`")
          .fix(span(), "//");
      line_comment();
    } else {
      unexpected(first);
    }
  }

  void unexpected(char32_t character) {
    constexpr std::u32string_view invisible = U"\u00A0\u2009\u200B\u202F\u3000\uFEFF";
    const auto number = static_cast<std::uint32_t>(character);
    const bool is_blank = invisible.find(character) != std::u32string_view::npos;
    Diagnostic& report = out_.diagnostics.report(span(), unexpected_character,
                                                 is_blank || display_width(character) == 0
                                                     ? fmt::format("U+{:04X}", number)
                                                     : fmt::format("`{}`", text()));
    if (is_blank) {
      report.hint("replace it with an ordinary space").fix(span(), " ");
      return;
    }
    if (character == U'“' || character == U'”') report.hint("a string is written in plain `\"`");
    // The rest of the line is unlikely to be what it seems, but its braces keep the structure.
    while (at_ != end_ && *at_ != '\n' && *at_ != '{' && *at_ != '}' && *at_ != '"') ++at_;
    add(TokenKind::invalid);
  }

  // Filled in where it lies, since copying what has just been written in pieces stalls.
  void add(TokenKind kind, Name value = {}) {
    Token& token = out_.value.tokens.emplace_back();
    token.kind = kind;
    token.starts_line = std::exchange(starts_line_, false);
    token.indent = indent_;
    token.value = value;
    token.span = span();
  }

  std::uint32_t offset(const char* place) const { return place - begin_; }
  Span span() const { return {offset(start_), offset(at_)}; }
  std::string_view text() const { return {start_, at_}; }
  std::string_view rest() const { return {at_, end_}; }
  Decoded peek() const { return *decode_first(rest()); }

  const char* const begin_;
  const char* const end_;
  const bool strings_span_lines_;
  const char* at_ = begin_;
  const char* start_ = begin_;  // Of the token being read.
  bool starts_line_ = true;
  std::uint16_t indent_ = 0;
  bool met_unclosed_string_ = false;
  std::array<Word, 256> recent_words_{};
  std::vector<Hole> holes_;
  std::string decoded_;
  Outcome<Tokens> out_;
};

Diagnostics check_readable(std::string_view text) {
  Diagnostics faults;
  if (text.size() > largest_source) {
    faults.report({}, source_too_large, largest_source >> 20);
  } else if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
             text.substr(0, 2).find('\0') != std::string_view::npos) {
    faults.report({}, wrong_encoding, "UTF-16").hint("save it as UTF-8");
  } else if (const auto offset = find_invalid_utf8(text)) {
    faults.report({*offset, *offset + 1}, wrong_encoding, "Latin-1 or Windows-1252")
        .here(fmt::format("the byte 0x{:02X}", static_cast<unsigned char>(text[*offset])))
        .hint("save it as UTF-8");
  }
  return faults;
}

}  // namespace

Outcome<Tokens> lex(const Source& source) {
  if (Diagnostics faults = check_readable(source.text); !faults.empty()) {
    const auto token = [](TokenKind kind) { return Token{kind, true, 0, {}, {0, 0}}; };
    return {{{token(TokenKind::invalid), token(TokenKind::end)}}, std::move(faults)};
  }
  Lexer lexer(source.text, true);
  Outcome<Tokens> result = lexer.run();
  if (!lexer.met_unclosed_string()) return result;
  // A lost quote turns every later string inside out. Ending strings at line ends finds the place.
  return Lexer(source.text, false).run();
}

bool is_identifier(std::string_view text) {
  const std::vector<Token> tokens = lex({.text = std::string(text)}).value.tokens;
  const Token& first = tokens.front();
  return first.kind == TokenKind::identifier && first.span.end - first.span.begin == text.size();
}

Listing dump_tokens(const Tokens& tokens, const Source& source) {
  const Locator locator(source.text);
  Listing listing;
  std::string& out = listing.text;
  for (const Token& token : tokens.tokens) {
    const auto [line, column] = locator.position_at(token.span.begin);
    fmt::format_to(std::back_inserter(out), "{}:{} {}", line, column, info(token.kind).name);
    if (is_string(token.kind)) {
      out += ' ' + quote(token.value.text());
    } else if (token.kind != TokenKind::end) {
      out.append(" ").append(source[token.span]);
    }
    listing.add("\n", token.span);
  }
  return listing;
}

}  // namespace plasma::ast

#include "driver/project/tables.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include <utf8proc.h>

#include "driver/project/messages.h"

namespace plasma::driver {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view text)
      : text_(text), at_(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0) {}

  Outcome<std::vector<Table>> parse() && {
    for (skip_blank_lines(); at_ < text_.size(); skip_blank_lines()) {
      const bool parsed = accept('[') ? header() : field();
      if (!parsed || (!at_end_of_line() && !expected("the end of the line"))) skip_to("\n");
    }
    return std::move(result_);
  }

 private:
  // '[' value ']'
  bool header() {
    const std::optional<Value> name = value("]#\n");
    result_.value.push_back({name.value_or(Value())});
    return name && (accept(']') || expected("`]`"));
  }

  // value '=' (value | list)
  bool field() {
    const std::uint32_t start = at_;
    std::optional<Value> key = value("=#\n");
    if (!key) return false;
    if (key->text.empty() || !accept('=') || result_.value.empty()) {
      at_ = start;
      return expected(result_.value.empty() ? "`[name]`, to start a table" : "`key = value`");
    }
    Field field{*std::move(key), accept('[')};
    if (!(field.is_list ? list(field) : item(field, "=#\n"))) return false;
    result_.value.back().fields.push_back(std::move(field));
    return true;
  }

  // '[' (value (',' value)* ','?)? ']'
  bool list(Field& field) {
    for (skip_blank_lines(); !accept(']'); skip_blank_lines()) {
      if (!item(field, "[],=# \t\n")) return false;
      skip_blank_lines();
      if (!accept(',') && peek() != ']') return expected("`,` or `]`");
    }
    return true;
  }

  bool item(Field& field, std::string_view stops) {
    std::optional<Value> found = value(stops);
    if (!found) return false;
    if (found->span.begin == found->span.end) return expected("a value");
    field.values.push_back(*std::move(found));
    return true;
  }

  // A quoted string, or all up to one of `stops`, less the spaces around it.
  std::optional<Value> value(std::string_view stops) {
    skip_spaces();
    const std::uint32_t begin = at_;
    if (peek() == '"' || peek() == '\'') return quoted();
    skip_to(stops);
    std::string_view text = text_.substr(begin, at_ - begin);
    text = text.substr(0, text.find_last_not_of(" \t\r") + 1);
    return Value{std::string(text), {begin, begin + static_cast<std::uint32_t>(text.size())}};
  }

  std::optional<Value> quoted() {
    Value value{.span = {at_, at_}};
    const char quote = text_[at_++];
    while (peek() != quote) {
      if (peek() == '\n') return expected("a closing quote"), std::nullopt;
      const char letter = text_[at_++];
      if (letter != '\\' || quote == '\'') {
        value.text += letter;
      } else if (!escape(value.text)) {
        return expected(R"(an escape such as `\\`, `\"` or `\u00E9`)"), std::nullopt;
      }
    }
    value.span.end = ++at_;
    return value;
  }

  bool escape(std::string& text) {
    constexpr std::string_view letters = "btnfr\"\\";
    if (const std::size_t index = letters.find(peek()); index != std::string_view::npos) {
      text += "\b\t\n\f\r\"\\"[index];
      ++at_;
      return true;
    }
    if (peek() != 'u' && peek() != 'U') return false;
    const std::uint32_t length = peek() == 'u' ? 4 : 8;
    const std::string_view digits = text_.substr(at_ + 1, length);
    std::int32_t code = -1;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    if (end - digits.data() != length || !utf8proc_codepoint_valid(code)) return false;
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    at_ += length + 1;
    return true;
  }

  char peek() const { return at_ < text_.size() ? text_[at_] : '\n'; }
  void skip_to(std::string_view stops) {
    at_ = std::min(text_.find_first_of(stops, at_), text_.size());
  }
  void skip_spaces() { at_ = std::min(text_.find_first_not_of(" \t\r", at_), text_.size()); }
  void skip_blank_lines() {
    while (at_end_of_line() && at_ < text_.size()) ++at_;
  }
  bool at_end_of_line() {
    if (accept('#')) skip_to("\n");
    return peek() == '\n';
  }
  bool accept(char letter) {
    skip_spaces();
    if (peek() != letter) return false;
    ++at_;
    return true;
  }
  bool expected(std::string_view what) {
    result_.diagnostics.report({at_, at_}, messages::build_file_syntax, what);
    return false;
  }

  std::string_view text_;
  std::uint32_t at_;
  Outcome<std::vector<Table>> result_;
};

}  // namespace

Outcome<std::vector<Table>> parse_tables(const Source& source) {
  if (source.text.find('\0') == std::string::npos) return Parser(source.text).parse();
  Outcome<std::vector<Table>> refused;
  refused.diagnostics.report({}, messages::build_file_syntax,
                             "text in UTF-8, but this file is UTF-16 or binary");
  return refused;
}

}  // namespace plasma::driver

#include "ast/source/unicode.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include <fmt/core.h>
#include <utf8proc.h>

namespace plasma {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_int32_t as_number(char32_t code_point) {
  return static_cast<utf8proc_int32_t>(code_point);
}

}  // namespace

std::optional<Decoded> decode_first(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code_point);
  if (size <= 0) return std::nullopt;
  return Decoded{static_cast<char32_t>(code_point), static_cast<std::uint32_t>(size)};
}

std::optional<char32_t> sole_code_point(std::string_view text) {
  const auto first = decode_first(text);
  if (!first || first->size != text.size()) return std::nullopt;
  return first->code_point;
}

std::optional<std::uint32_t> find_invalid_utf8(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char byte : text) all_bits |= byte;
  if (all_bits < 0x80) return std::nullopt;

  for (std::uint32_t offset = 0; offset < text.size();) {
    const auto next = decode_first(text.substr(offset));
    if (!next) return offset;
    offset += next->size;
  }
  return std::nullopt;
}

std::uint32_t count_code_points(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

int display_width(char32_t code_point) { return utf8proc_charwidth(as_number(code_point)); }

bool is_scalar_value(char32_t code_point) {
  return utf8proc_codepoint_valid(as_number(code_point));
}

std::string to_utf8(char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(as_number(code_point), bytes.data())};
}

std::string to_nfc(std::string_view text) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &bytes, UTF8PROC_COMPOSE);
  const std::unique_ptr<void, decltype(&std::free)> owner(bytes, &std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

bool starts_identifier(char32_t code_point) {
  constexpr std::u32string_view other_id_start = U"\u1885\u1886\u2118\u212E\u309B\u309C";
  constexpr char32_t letter_in_pattern_syntax = U'\u2E2F';
  switch (utf8proc_category(as_number(code_point))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL:
      return code_point != letter_in_pattern_syntax;
    default:
      return other_id_start.find(code_point) != std::u32string_view::npos;
  }
}

bool continues_identifier(char32_t code_point) {
  constexpr std::u32string_view other_id_continue =
      U"\u00B7\u0387\u1369\u136A\u136B\u136C\u136D\u136E\u136F\u1370\u1371\u19DA";
  switch (utf8proc_category(as_number(code_point))) {
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_PC:
      return true;
    default:
      return starts_identifier(code_point) ||
             other_id_continue.find(code_point) != std::u32string_view::npos;
  }
}

std::string quote(std::string_view text) {
  constexpr std::string_view special = "\n\r\t\"\\";
  constexpr std::string_view letters = "nrt\"\\";
  std::string literal = "\"";
  for (const char byte : text) {
    if (const auto position = special.find(byte); position != std::string_view::npos) {
      literal += {'\\', letters[position]};
    } else if (static_cast<unsigned char>(byte) < ' ' || byte == '\x7F') {
      literal += fmt::format("\\u{{{:X}}}", static_cast<int>(byte));
    } else {
      literal += byte;
    }
  }
  return literal + '"';
}

}  // namespace plasma

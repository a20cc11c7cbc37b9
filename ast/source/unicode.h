// What the compiler needs to know of Unicode.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace plasma {

struct Decoded {
  char32_t code_point;
  std::uint32_t size;  // In bytes.
};

// The first code point of `text`, unless it is empty or starts with invalid UTF-8.
std::optional<Decoded> decode_first(std::string_view text);
// The code point that is the whole of `text`, if there is one.
std::optional<char32_t> sole_code_point(std::string_view text);
// The offset of the first byte that is not valid UTF-8, if there is one.
std::optional<std::uint32_t> find_invalid_utf8(std::string_view text);
std::uint32_t count_code_points(std::string_view text);
// How many terminal cells a code point fills.
int display_width(char32_t code_point);

bool is_scalar_value(char32_t code_point);
std::string to_utf8(char32_t code_point);
std::string to_nfc(std::string_view text);

// ID_Start and ID_Continue of UAX #31.
bool starts_identifier(char32_t code_point);
bool continues_identifier(char32_t code_point);

// `text` as a Plasma string literal, quotes included.
std::string quote(std::string_view text);

}  // namespace plasma

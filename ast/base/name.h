#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <fmt/core.h>

namespace plasma {

// Interned text: an identifier, a dotted path or a string literal, in four bytes.
//
// A name behaves as a plain value. The pool behind it belongs to the process and is safe to use
// from any thread, but no pass can observe it: names have no order, and their numbers, which depend
// on thread timing, are private.
class Name {
 public:
  Name() = default;  // The empty text.
  explicit Name(std::string_view text);

  std::string_view text() const;
  bool empty() const { return number_ == 0; }

  // For `A.B.c`: `A.B` and `c`. A name without a dot has an empty qualifier.
  Name qualifier() const;
  std::string_view last_part() const;
  // `this.member`, or `member` if this is empty.
  Name dot(Name member) const;

  bool operator==(const Name&) const = default;
  friend std::size_t hash_value(Name name) { return name.number_; }

 private:
  std::uint32_t number_ = 0;
};

}  // namespace plasma

template <>
struct fmt::formatter<plasma::Name> {
  constexpr auto parse(format_parse_context& context) { return context.begin(); }
  auto format(plasma::Name name, format_context& context) const {
    return fmt::format_to(context.out(), "{}", name.text());
  }
};

// Turns any of the compiler's representations into bytes and back.
//
// The encoding follows the C++ type and is the same on every machine:
//   bool, enum, unsigned  LEB128
//   signed                zigzag, then LEB128
//   double                its IEEE 754 bits, as an unsigned
//   Id                    index + 1, so that "none" is 0
//   string, vector        the length, then the elements
//   optional              0, or 1 and the value
//   Variant               the index of the case, then the case
//   Name                  0 and the text at its first use; later, its position (from 1) among those
//   Span                  its start less that of the span before, signed; then its length
//   struct                its members in order, or those that its `fields()` ties
#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/core.hpp>

#include "ast/base/containers.h"
#include "ast/base/id.h"
#include "ast/base/name.h"
#include "ast/base/variant.h"
#include "ast/source/span.h"

namespace plasma {

template <class T, class Visit>
void for_each_field(T& value, Visit visit) {
  if constexpr (requires { value.fields(); }) {
    std::apply([&](auto&... field) { (visit(field), ...); }, value.fields());
  } else if constexpr (!std::is_empty_v<T>) {
    boost::pfr::for_each_field(value, [&](auto& field) { visit(field); });
  }
}

class Encoder {
 public:
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  template <class T>
  void write(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      write_number(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::is_signed_v<T>) {
      const std::int64_t wide = value;
      write_number((static_cast<std::uint64_t>(wide) << 1) ^
                   static_cast<std::uint64_t>(wide >> 63));
    } else if constexpr (std::is_unsigned_v<T> || std::is_enum_v<T>) {
      write_number(static_cast<std::uint64_t>(value));
    } else {
      // One `fields()` serves both directions, so it is not const. Nothing is changed here.
      for_each_field(const_cast<T&>(value), [this](const auto& field) { this->write(field); });
    }
  }
  template <class T>
  void write(const Id<T>& id) {
    write_number(static_cast<std::uint32_t>(id.index + 1));
  }
  template <class T>
  void write(const std::vector<T>& items) {
    write_number(items.size());
    for (const T& item : items) write(item);
  }
  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }
  template <class... Cases>
  void write(const Variant<Cases...>& value) {
    write_number(value.index());
    boost::variant2::visit([this](const auto& held) { this->write(held); }, value);
  }
  void write(const std::string& text) { write_text(text); }
  void write(const Name& name);
  void write(const Span& span) {
    write(static_cast<std::int32_t>(span.begin - std::exchange(latest_start_, span.begin)));
    write(span.end - span.begin);
  }

  std::string finish() &&;

 private:
  // Inlined, so that each kind of field has a branch of its own to predict.
  [[gnu::always_inline]] void write_number(std::uint64_t number) {
    if (number >= 0x80 || next_ == end_) return write_any_number(number);
    *next_++ = static_cast<char>(number);
  }
  void write_any_number(std::uint64_t number);
  void write_text(std::string_view text);
  void make_room(std::size_t count);

  std::string bytes_;  // Only those before `next_` have been written.
  char* next_ = bytes_.data();
  char* end_ = next_;
  std::uint32_t latest_start_ = 0;
  HashMap<Name, std::uint32_t> name_positions_;
};

// Reads any bytes safely, but checks only their encoding: ids and enums may be out of range.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  void read(T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      value = std::bit_cast<T>(read_number());
    } else if constexpr (std::is_signed_v<T>) {
      const std::uint64_t zigzag = read_number();
      value = static_cast<T>((zigzag >> 1) ^ -(zigzag & 1));
    } else if constexpr (std::is_unsigned_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(read_number());
    } else {
      for_each_field(value, [this](auto& field) { this->read(field); });
    }
  }
  template <class T>
  void read(Id<T>& id) {
    id.index = static_cast<std::uint32_t>(read_number() - 1);
  }
  template <class T>
  void read(std::vector<T>& items) {
    items.resize(read_below(rest_.size()));
    for (T& item : items) read(item);
  }
  template <class T>
  void read(std::optional<T>& value) {
    if (read_below(2) == 1) read(value.emplace());
  }
  template <class... Cases>
  void read(Variant<Cases...>& value) {
    boost::mp11::mp_with_index<sizeof...(Cases)>(read_below(sizeof...(Cases)), [&](auto index) {
      this->read(value.template emplace<index>());
    });
  }
  void read(std::string& text) { text = read_text(); }
  void read(Name& name);
  void read(Span& span) {
    std::int32_t distance = 0;
    read(distance);
    span.begin = latest_start_ += distance;
    span.end = span.begin + static_cast<std::uint32_t>(read_number());
  }

  bool succeeded() const { return !failed_ && rest_.empty(); }

 private:
  // After a failure everything reads as zero, so decoding soon ends.
  std::uint64_t fail();
  std::uint64_t read_number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return number;
    }
    return fail();
  }
  std::uint64_t read_below(std::uint64_t limit) {
    const std::uint64_t number = read_number();
    return number < limit ? number : fail();
  }
  std::string_view read_text();

  std::string_view rest_;
  std::vector<Name> names_;
  std::uint32_t latest_start_ = 0;
  bool failed_ = false;
};

template <class T>
std::string encode(const T& value) {
  Encoder encoder;
  encoder.write(value);
  return std::move(encoder).finish();
}

template <class T>
std::optional<T> decode(std::string_view bytes) {
  Decoder decoder(bytes);
  T value{};
  decoder.read(value);
  if (!decoder.succeeded()) return std::nullopt;
  return value;
}

}  // namespace plasma

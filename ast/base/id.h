// Typed 32-bit links between nodes. See store.h for what they index.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace plasma {

// The position of one `T` in its store. A default-made id refers to nothing and tests false.
template <class T>
struct Id {
  static constexpr std::uint32_t none = UINT32_MAX;

  std::uint32_t index = none;

  explicit operator bool() const { return index != none; }
  auto operator<=>(const Id&) const = default;
  friend std::size_t hash_value(Id id) { return id.index; }
};

// A run of consecutive `T`s in their store. Iterating gives their ids.
template <class T>
struct Range {
  struct Iterator {
    std::uint32_t index;

    Id<T> operator*() const { return {index}; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  std::uint32_t first = 0;
  std::uint32_t count = 0;

  static Range of(Id<T> only) { return {only.index, 1}; }

  std::uint32_t size() const { return count; }
  bool empty() const { return count == 0; }
  Iterator begin() const { return {first}; }
  Iterator end() const { return {first + count}; }
  Id<T> operator[](std::size_t position) const {
    return {first + static_cast<std::uint32_t>(position)};
  }
  Id<T> back() const { return {first + count - 1}; }
  Range take(std::uint32_t leading) const { return {first, leading}; }
  Range drop(std::uint32_t leading) const { return {first + leading, count - leading}; }
  bool contains(Id<T> id) const { return id.index - first < count; }
  bool operator==(const Range&) const = default;
};

}  // namespace plasma

#pragma once

#include <cstdint>

namespace plasma {

// The bytes [begin, end) of a source text. A default-made span is nowhere.
struct Span {
  std::uint32_t begin = UINT32_MAX;
  std::uint32_t end = UINT32_MAX;

  bool is_somewhere() const { return begin != UINT32_MAX; }
  bool contains(std::uint32_t offset) const { return begin <= offset && offset < end; }
  Span through(Span last) const { return {begin, last.end}; }
  Span before() const { return {begin, begin}; }
  Span after() const { return {end, end}; }
  bool operator==(const Span&) const = default;
};

}  // namespace plasma

// The mechanisms of collection. heap.cpp has the policy.
#pragma once

#include "codegen/runtime/engine.h"

namespace plasma::runtime {

// The cells [begin, end).
struct Region {
  Ref begin = 0;
  Ref end = 0;

  size_t size() const { return end - begin; }
  bool contains(Ref object) const { return object - begin < end - begin; }
};

// Calls its argument with every root, once each.
using Roots = void (*)(VisitRoots visit);

// Copies the objects in `from` that `roots` reach, by way of copied objects only, to the cells from
// `to` on. Gives the end of those cells, and may spoil a few after it.
Ref evacuate(Region from, Ref to, Roots roots);

// Finds the objects in `space` that `roots` reach, and gives how many cells they fill.
size_t mark(Region space, Roots roots);
// Slides the objects that `mark` has just found to the start of their space.
void compact(Roots roots);

// Fails unless every reference in `roots` and `live` is null, or starts an object in `live`, or
// lies in `statics`.
void verify_heap(Region statics, Region live, Roots roots);

struct Shape {
  uint32_t cells;
  uint32_t references;  // They come last.
};

inline Shape shape_of_variable_object(const Cell* object) {
  const uint32_t length = object[length_cell];
  switch (static_cast<Extent>(references_in(*object))) {
    case Extent::string:
      return {static_cast<uint32_t>(string_cells(length)), 0};
    case Extent::small_array:
      return {contents_cell + length, 0};
    case Extent::wide_array:
      return {contents_cell + wide_element_cells(*object) * length, 0};
    case Extent::ref_array:
      return {contents_cell + length, length};
    case Extent::large_record:
      return {object[large_counts_cell], object[large_counts_cell + 1]};
    case Extent::moved:
      break;
  }
  fail("the heap is damaged: an object has the header %#x", *object);
}

[[gnu::always_inline]] inline Shape shape_of(const Cell* object) {
  const Cell header = *object;
  if (cells_in(header) != 0) [[likely]] {
    return {cells_in(header), references_in(header)};
  }
  return shape_of_variable_object(object);
}

// Nearly all objects are this short, and one copy of a fixed size is quicker than a loop.
inline constexpr uint32_t short_object_cells = 8;

}  // namespace plasma::runtime

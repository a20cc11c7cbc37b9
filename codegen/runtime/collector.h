// The mechanism of collection. heap.cpp has the policy.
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

// Calls its argument with every root.
using Roots = void (*)(VisitRoots visit);

// Moves the objects in `from` that `roots` reach, by way of moved objects only, to the cells from
// `to` on, by Cheney's algorithm. Gives the end of those cells, and may spoil a few after it.
Ref evacuate(Region from, Ref to, Roots roots);

// Fails unless every reference in `roots` and `live` is null, or starts an object in `live`, or
// lies in `statics`.
void verify_heap(Region statics, Region live, Roots roots);

}  // namespace plasma::runtime

#include "codegen/runtime/collector.h"

#include <string.h>

#include "codegen/runtime/buffer.h"
#include "codegen/runtime/heap.h"

namespace plasma::runtime {
namespace {

struct Shape {
  uint32_t cells;
  uint32_t references;  // They come last.
};

Shape shape_of_variable_object(const Cell* object) {
  const uint32_t length = object[length_cell];
  switch (static_cast<Extent>(references_in(*object))) {
    case Extent::string:
      return {static_cast<uint32_t>(string_cells(length)), 0};
    case Extent::small_array:
      return {contents_cell + length, 0};
    case Extent::wide_array:
      return {contents_cell + 2 * length, 0};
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

// Each loop works on a copy of this, which the compiler can keep in registers.
struct Mover {
  // Nearly all objects are this short, and one copy of a fixed size is quicker than a loop.
  static constexpr uint32_t short_cells = 8;

  uintptr_t base;
  Region from;
  Ref next;

  Cell* at(Ref object) const {
    return reinterpret_cast<Cell*>(base + size_t{object} * sizeof(Cell));
  }

  [[gnu::always_inline]] void update(Ref& slot) {
    if (!from.contains(slot)) return;
    Cell* object = at(slot);
    const Cell header = *object;
    if (header == moved_header) {
      slot = object[1];
      return;
    }
    uint32_t cells = cells_in(header);
    if (cells - 1 < short_cells) [[likely]] {
      memcpy(at(next), object, short_cells * sizeof(Cell));
    } else {
      cells = shape_of(object).cells;
      memcpy(at(next), object, cells * sizeof(Cell));
    }
    object[0] = moved_header;
    object[1] = slot = next;
    next += cells;
  }
};

Mover current_mover;

void update_roots(Ref* first, size_t count) {
  Mover mover = current_mover;
  for (size_t index = 0; index < count; ++index) mover.update(first[index]);
  current_mover.next = mover.next;
}

struct Verifier {
  Region statics;
  Region live;
  const bool* starts_object;
};

Verifier current_verifier;

void verify_references(Ref* first, size_t count) {
  const auto& [statics, live, starts_object] = current_verifier;
  for (size_t index = 0; index < count; ++index) {
    const Ref object = first[index];
    if (object == null || statics.contains(object)) continue;
    if (!live.contains(object) || !starts_object[object - live.begin]) {
      fail("the heap is damaged: %#x is not an object", object);
    }
  }
}

}  // namespace

Ref evacuate(Region from, Ref to, Roots roots) {
  current_mover = {reinterpret_cast<uintptr_t>(plasma_cells), from, to};
  roots(update_roots);

  Mover mover = current_mover;
  for (Ref scan = to; scan != mover.next;) {
    const Shape shape = shape_of(mover.at(scan));
    scan += shape.cells;
    Cell* end = mover.at(scan);
    for (Cell* slot = end - shape.references; slot != end; ++slot) mover.update(*slot);
  }
  return mover.next;
}

void verify_heap(Region statics, Region live, Roots roots) {
  Buffer<bool> marks;
  bool* starts_object = marks.room(live.size());
  memset(starts_object, 0, live.size());
  for (Ref object = live.begin; object < live.end; object += shape_of(cells_of(object)).cells) {
    starts_object[object - live.begin] = true;
  }

  current_verifier = {statics, live, starts_object};
  roots(verify_references);
  for (Ref object = live.begin; object < live.end;) {
    const Shape shape = shape_of(cells_of(object));
    object += shape.cells;
    verify_references(cells_of(object - shape.references), shape.references);
  }
}

}  // namespace plasma::runtime

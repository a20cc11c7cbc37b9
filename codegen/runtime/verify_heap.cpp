// The check that follows each collection under `PLASMA_GC_STRESS`.
#include <string.h>

#include "codegen/runtime/buffer.h"
#include "codegen/runtime/collector.h"
#include "codegen/runtime/heap.h"

namespace plasma::runtime {
namespace {

struct Verifier {
  Region statics;
  Region live;
  const bool* starts_object;
};

Verifier current_verifier;  // A `VisitRoots` can capture nothing.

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

void verify_heap(Region statics, Region live, Roots roots) {
  Buffer<bool> flags;
  bool* starts_object = flags.room(live.size());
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

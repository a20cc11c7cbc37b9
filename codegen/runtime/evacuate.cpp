// The minor collection. It copies depth first, so that objects come to lie in the order in which a
// recursive function visits them.
#include <string.h>

#include "codegen/runtime/collector.h"
#include "codegen/runtime/heap.h"
#include "codegen/runtime/worklist.h"

namespace plasma::runtime {
namespace {

Region evacuated;
Ref next_copy;

void evacuate_roots(Ref* roots, size_t count) {
  const Region from = evacuated;
  const Cells memory = plasma_cells;
  Ref next = next_copy;
  Worklist cells(worklist_storage);  // Of copies, that still refer to `from`.

  for (Ref* root = roots; root != roots + count; ++root) {
    if (!from.contains(*root)) continue;
    for (Ref* slot = root;; slot = memory.at(cells.pop())) {
      Cell* object = memory.at(*slot);
      if (object[0] == moved_header) {
        *slot = object[1];
      } else {
        const Shape shape = shape_of(object);
        if (shape.cells <= short_object_cells) [[likely]] {
          memcpy(memory.at(next), object, short_object_cells * sizeof(Cell));
        } else {
          memcpy(memory.at(next), object, shape.cells * sizeof(Cell));
        }
        cells.make_room(shape.references);
        for (uint32_t cell = shape.cells; cell-- > shape.cells - shape.references;) {
          cells.push_if(from.contains(object[cell]), next + cell);
        }
        object[0] = moved_header;
        object[1] = *slot = next;
        next += shape.cells;
      }
      if (cells.empty()) break;
    }
  }
  next_copy = next;
}

}  // namespace

Ref evacuate(Region from, Ref to, Roots roots) {
  evacuated = from;
  next_copy = to;
  roots(evacuate_roots);
  return next_copy;
}

}  // namespace plasma::runtime

// The major collection, after Kermany and Petrank's Compressor, but on one thread and in place.
//
// Marking sets a bit for every live cell. An object's new place is then the number of bits before
// its own, so one pass can both move objects and update their references. They keep their order.
#include <string.h>

#include "codegen/runtime/arithmetic.h"
#include "codegen/runtime/collector.h"
#include "codegen/runtime/heap.h"
#include "codegen/runtime/worklist.h"

namespace plasma::runtime {
namespace {

constexpr uint32_t group_cells = 64;
constexpr uint64_t all_marks = ~uint64_t{0};

Region marked_space;     // It begins at a multiple of `group_cells`.
Buffer<uint64_t> marks;  // For each group.
Buffer<Ref> places;      // Where the first live cell of each group goes.
size_t marked_cells;
Region moving;  // All after the first dead cell.

// Each loop works on a copy of this, which the compiler can keep in registers.
struct Marks {
  uint64_t* groups = marks.begin();
  Ref* group_places = places.begin();
  Ref first = marked_space.begin;

  uint32_t group_of(Ref cell) const { return (cell - first) / group_cells; }
  bool has(Ref cell) const { return (groups[group_of(cell)] >> cell % group_cells & 1) != 0; }

  void set(Ref cell, uint32_t count) const {
    uint64_t* group = groups + group_of(cell);
    uint64_t bits = all_marks << cell % group_cells;
    uint32_t end = cell % group_cells + count;
    for (; end >= group_cells; end -= group_cells, bits = all_marks) *group++ |= bits;
    *group |= bits & ~(all_marks << end);
  }

  // The first marked cell from `cell` on. There must be one.
  Ref find(Ref cell) const {
    for (;; cell += group_cells - cell % group_cells) {
      const uint64_t bits = groups[group_of(cell)] >> cell % group_cells;
      if (bits != 0) return cell + __builtin_ctzll(bits);
    }
  }

  Ref place_of(Ref object) const {
    const uint64_t before = groups[group_of(object)] & ~(all_marks << object % group_cells);
    return group_places[group_of(object)] + __builtin_popcountll(before);
  }
};

void mark_roots(Ref* roots, size_t count) {
  const Region space = marked_space;
  const Cells memory = plasma_cells;
  const Marks live;
  size_t cells = marked_cells;
  Worklist objects(worklist_storage);

  for (const Ref* root = roots; root != roots + count; ++root) {
    if (!space.contains(*root)) continue;
    for (Ref object = *root;; object = objects.pop()) {
      if (!live.has(object)) {
        const Cell* contents = memory.at(object);
        const Shape shape = shape_of(contents);
        live.set(object, shape.cells);
        cells += shape.cells;
        objects.make_room(shape.references);
        for (uint32_t cell = shape.cells; cell-- > shape.cells - shape.references;) {
          __builtin_prefetch(memory.at(contents[cell]));
          objects.push_if(space.contains(contents[cell]), contents[cell]);
        }
      }
      if (objects.empty()) break;
    }
  }
  marked_cells = cells;
}

[[gnu::always_inline]] inline void redirect(Ref* first, size_t count, Marks live, Region moved) {
  for (Ref* slot = first; slot != first + count; ++slot) {
    if (moved.contains(*slot)) *slot = live.place_of(*slot);
  }
}

// Fills `places` and `moving`.
void plan_moves() {
  Ref* group_places = places.room(marks.size());
  Ref next = marked_space.begin;
  for (const uint64_t bits : marks) {
    *group_places++ = next;
    next += __builtin_popcountll(bits);
  }
  moving = marked_space;
  const uint64_t* group = marks.begin();
  for (; *group == all_marks; ++group) moving.begin += group_cells;
  moving.begin += __builtin_ctzll(~*group);
}

}  // namespace

size_t mark(Region space, Roots roots) {
  const size_t groups = space.size() / group_cells + 1;
  marks.resize(0);
  memset(marks.room(groups), 0, groups * sizeof(uint64_t));
  marks.resize(groups);
  marked_space = space;
  marked_cells = 0;
  roots(mark_roots);
  return marked_cells;
}

void compact(Roots roots) {
  plan_moves();
  roots([](Ref* first, size_t count) { redirect(first, count, Marks(), moving); });

  const Region moved = moving;
  const Cells memory = plasma_cells;
  const Marks live;
  const Ref end = marked_space.begin + marked_cells;
  for (Ref from = marked_space.begin, to = from; to != end;) {
    if (!live.has(from)) from = live.find(from);
    Cell* object = memory.at(from);
    const Shape shape = shape_of(object);
    if (shape.cells <= short_object_cells && from - to >= short_object_cells) {
      memcpy(memory.at(to), object, short_object_cells * sizeof(Cell));
    } else if (from != to) {
      memmove(memory.at(to), object, shape.cells * sizeof(Cell));
    }
    from += shape.cells;
    to += shape.cells;
    redirect(memory.at(to - shape.references), shape.references, live, moved);
  }
}

}  // namespace plasma::runtime

// The heap: precise, generational and compacting.
//
//   | statics | nursery | old space |
//
// Code takes objects from the nursery by moving a cursor. A minor collection copies those that are
// still live to the end of the old space, and a major one slides the old space's live objects
// together.
#pragma once

#include "codegen/runtime/object.h"

namespace plasma::runtime {

extern "C" {
extern Cell* plasma_cells;  // Where cell 0 would be.
// The nursery's cursor. Engines keep it in a register, and put it here around calls that allocate.
extern Ref plasma_next;
extern Ref plasma_limit;      // Collect before allocating, once the cursor has reached this.
extern Ref plasma_first_old;  // Objects from here on are old, and those before it young or static.

void plasma_collect();
// The write barrier: the only way to change a reference in a cell of an old object.
void plasma_store_old(Ref cell, Ref value);
}

void start_heap();

// A copy of `plasma_cells`, for a loop to keep in a register.
struct Cells {
  Cells(Cell* zero) : base(reinterpret_cast<uintptr_t>(zero)) {}

  // By integers, since cell 0 lies outside the heap.
  Cell* at(uintptr_t cell) const { return reinterpret_cast<Cell*>(base + cell * sizeof(Cell)); }

  uintptr_t base;
};

inline Cell* cells_of(Ref object) { return Cells(plasma_cells).at(object); }
inline uint32_t length_of(Ref string_or_array) { return cells_of(string_or_array)[length_cell]; }
inline Cell* contents_of(Ref string_or_array) { return cells_of(string_or_array) + contents_cell; }

inline void store_reference(Ref cell, Ref value) {
  if (cell >= plasma_first_old) {
    plasma_store_old(cell, value);
  } else {
    *cells_of(cell) = value;
  }
}

// The slow path of `allocate`. A large object goes straight to the old space.
Ref collect_and_allocate(size_t cells, Ref* kept, size_t count);

// May collect, and then keeps `kept` up to date. The caller must fill the object before it
// allocates again, and may do so without the barrier: whenever the result is old, so is every other
// object.
template <class... Refs>
[[gnu::always_inline]] inline Ref allocate(size_t cells, Refs&... kept) {
  if (cells <= allocation_slack && plasma_next < plasma_limit) [[likely]] {
    plasma_next += cells;
    return plasma_next - cells;
  }
  Ref roots[] = {kept..., null};
  const Ref object = collect_and_allocate(cells, roots, sizeof...(kept));
  [[maybe_unused]] const Ref* root = roots;
  ((kept = *root++), ...);
  return object;
}

// Never collects. The object must hold no references.
Ref allocate_old(size_t cells);

// Keeps references of the runtime's own up to date, for as long as it lives.
class Rooted {
 public:
  explicit Rooted(Ref* first, size_t count = 1) : first_(first), count_(count), outer_(innermost) {
    innermost = this;
  }
  Rooted(const Rooted&) = delete;
  Rooted& operator=(const Rooted&) = delete;
  ~Rooted() { innermost = outer_; }

  template <class Visit>
  static void visit_all(Visit visit) {
    for (const Rooted* root = innermost; root != nullptr; root = root->outer_) {
      visit(root->first_, root->count_);
    }
  }

 private:
  static inline const Rooted* innermost = nullptr;

  Ref* first_;
  size_t count_;
  const Rooted* outer_;
};

}  // namespace plasma::runtime

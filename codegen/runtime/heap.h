// The heap: precise, generational and copying.
//
//   | statics | nursery | old space | spare old space |
//
// Code takes objects from the nursery by moving a cursor. A minor collection moves those that are
// still live to the old space, and a major one moves everything live to the spare space, which then
// becomes the old one.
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

// By integers, as `plasma_cells` is null in native code.
inline Cell* cells_of(Ref object) {
  return reinterpret_cast<Cell*>(reinterpret_cast<uintptr_t>(plasma_cells) +
                                 size_t{object} * sizeof(Cell));
}
inline uint32_t length_of(Ref string_or_array) { return cells_of(string_or_array)[length_cell]; }
inline Cell* contents_of(Ref string_or_array) { return cells_of(string_or_array) + contents_cell; }

inline void store_reference(Ref cell, Ref value) {
  if (cell >= plasma_first_old) {
    plasma_store_old(cell, value);
  } else {
    *cells_of(cell) = value;
  }
}

// May collect. The caller must fill the object before it allocates again, and may do so without the
// barrier: whenever the result is old, so is every other object.
Ref allocate(size_t cells);
// Never collects. The object must hold no references.
Ref allocate_old(size_t cells);

// Keeps a reference of the runtime's own up to date while it allocates.
class Rooted {
 public:
  explicit Rooted(Ref object) : object_(object), outer_(innermost) { innermost = this; }
  Rooted(const Rooted&) = delete;
  Rooted& operator=(const Rooted&) = delete;
  ~Rooted() { innermost = outer_; }

  operator Ref() const { return object_; }

  template <class Visit>
  static void visit_all(Visit visit) {
    for (Rooted* root = innermost; root != nullptr; root = root->outer_) visit(&root->object_, 1);
  }

 private:
  static inline Rooted* innermost = nullptr;

  Ref object_;
  Rooted* outer_;
};

}  // namespace plasma::runtime

// Where the spaces lie, when to collect, and how large to make each space. Sizes are in cells.
#include "codegen/runtime/heap.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/runtime/buffer.h"
#include "codegen/runtime/collector.h"
#include "codegen/runtime/memory.h"
#include "codegen/runtime/primitives.h"

namespace plasma::runtime {

Cell* plasma_cells;
Ref plasma_next;
Ref plasma_limit;
Ref plasma_first_old;

namespace {

constexpr size_t cells_in_bytes(size_t bytes) { return bytes / sizeof(Cell); }

constexpr size_t huge_page = cells_in_bytes(huge_page_bytes);
// The least fits a level 2 cache. Only a great many roots take it past the large size.
constexpr size_t least_nursery = cells_in_bytes(512 * kilobyte);
constexpr size_t large_nursery = cells_in_bytes(16 * megabyte);
constexpr size_t most_nursery = cells_in_bytes(64 * megabyte);
// Room for an object that the runtime starts below the limit, and then for an engine's own.
constexpr size_t nursery_overrun = 2 * size_t{allocation_slack} + kilobyte;
constexpr size_t least_old_growth = cells_in_bytes(2 * megabyte);
// Up to this much live data, the old space may grow to three times that; beyond, to nearer twice.
constexpr size_t small_heap = cells_in_bytes(32 * megabyte);

Region statics;
Region nursery;  // All that it may grow to, with the overrun.
size_t nursery_size = least_nursery;
Region old;       // The part in use.
size_t capacity;  // Of the old space, which also has room for a full nursery after that.
size_t major_threshold = least_old_growth;

Buffer<Ref> remembered;  // Cells of old objects that may refer to young ones.
size_t remembered_limit = large_nursery;
size_t root_cells = 0;  // What the last search for roots cost.
Word collections = 0;

// `PLASMA_GC_STRESS` makes collections frequent, and has the heap checked after each.
struct Stress {
  // In cells checked. It lets a short test run wholly at the first gap.
  static constexpr size_t work_per_doubling = 2'000'000;
  static constexpr size_t least_work = 100;

  size_t gap = 0;  // The cells taken between collections, or 0 if there is no stress.
  bool tapers = false;
  size_t work = 0;

  void start(const char* setting) {
    tapers = strcmp(setting, "taper") == 0;
    gap = tapers ? 1 : lesser(strtoul(setting, nullptr, 10), least_nursery);
  }
  void count(size_t cells) {
    if (!tapers) return;
    for (work += least_work + cells; work > work_per_doubling; work -= work_per_doubling) {
      gap = gap < least_nursery ? 2 * gap : 0;
    }
  }
} stress;

void visit_program_roots(VisitRoots visit, Wanted wanted) {
  root_cells = engine().visit_roots(visit, wanted);
  Rooted::visit_all(visit);
}

void visit_all_roots(VisitRoots visit) { visit_program_roots(visit, Wanted::all); }

void visit_minor_roots(VisitRoots visit) {
  visit_program_roots(visit, Wanted::young);
  for (const Ref cell : remembered) visit(cells_of(cell), 1);
}

// The nursery must be empty.
void collect_major(size_t wanted) {
  const size_t live = mark(old, visit_all_roots);
  if (live > capacity - capacity / 16) fail_out_of_memory();
  const size_t growth = greater(least_old_growth, live + lesser(live, small_heap) + root_cells);
  // Flattening a rope cannot collect first, so half of what is free is kept for that.
  major_threshold = live + lesser(growth, (capacity - live) / 2);

  // While a program is building its data, there is too little garbage to repay the moving.
  // So it is left until it takes an eighth of the room for growth.
  const bool has_room = old.size() + wanted <= major_threshold - (major_threshold - live) * 7 / 8;
  if (has_room && stress.gap == 0) return;
  compact(visit_all_roots);
  // Memory goes back to the system only when it is unlikely to be wanted again soon.
  give_back(cells_of(old.begin) + 2 * major_threshold + nursery_size,
            cells_of(old.end) + huge_page);
  old.end = old.begin + live;
}

// The larger the nursery is, the more of it must survive for it to double: a 64th at 1 MB or less,
// a 32nd at 2 MB, and so on.
void resize_nursery(size_t survivors) {
  const size_t before = nursery_size;
  const size_t work = survivors + root_cells / 4;
  const size_t most = lesser(greater(large_nursery, root_cells), nursery.size() - nursery_overrun);
  if (work > greater(nursery_size / 64, nursery_size * nursery_size / most_nursery)) {
    nursery_size = greater(nursery_size, lesser(2 * nursery_size, most));
  } else if (work < nursery_size / 1024) {
    nursery_size = greater(nursery_size / 2, least_nursery);
  }
  if (nursery_size < before && before > large_nursery) {
    give_back(cells_of(nursery.begin + nursery_size), cells_of(nursery.begin + before));
  }
}

// A loop may store without end and never allocate, and so never reach a collection.
void forget_repeats() {
  qsort(remembered.begin(), remembered.size(), sizeof(Ref),
        [](const void* a, const void* b) { return memcmp(a, b, sizeof(Ref)); });
  Ref* kept = remembered.begin();
  for (const Ref cell : remembered) {
    if (cell != *kept) *++kept = cell;
  }
  remembered.resize(kept + 1 - remembered.begin());
  remembered_limit = greater(remembered_limit, 2 * remembered.size());
}

void reset_nursery() {
  plasma_next = nursery.begin;
  // A little short, so that the objects that cross the limit do not touch one more huge page.
  plasma_limit = nursery.begin + (stress.gap != 0 ? stress.gap - 1 : nursery_size - kilobyte);
}

// Leaves every object old, and room in the old space for `wanted` more cells if that can be had.
void collect(size_t wanted) {
  const Ref promoted = old.end;
  old.end = evacuate(nursery, promoted, visit_minor_roots);
  remembered.resize(0);
  resize_nursery(old.end - promoted);
  ++collections;

  const bool is_stressed = stress.gap != 0;
  if (old.size() + wanted > major_threshold || (is_stressed && collections % 8 == 0)) {
    collect_major(wanted);
  }
  if (is_stressed) {
    memset(cells_of(nursery.begin), 0xFF, (plasma_next - nursery.begin) * sizeof(Cell));
    verify_heap(statics, old, visit_all_roots);
    stress.count(old.size() + root_cells);
  }
  reset_nursery();
}

void reserve_spaces() {
  const size_t nursery_room = round_up(
      lesser(most_nursery, greater(capacity / 8, least_nursery)) + nursery_overrun, huge_page);
  const size_t first_old = round_up(statics.end, huge_page) + nursery_room;
  const size_t end = first_old + round_up(capacity, huge_page) + nursery_room;

  const size_t first_byte = size_t{first_ref} * sizeof(Cell);
  void* address = engine().addresses_cells_directly ? reinterpret_cast<void*>(first_byte) : nullptr;
  const char* memory = reserve((end - first_ref) * sizeof(Cell) + huge_page_bytes, address);
  if (memory == nullptr || end > UINT32_MAX) fail("there is not enough memory to start");

  plasma_cells = reinterpret_cast<Cell*>(
      round_up(reinterpret_cast<uintptr_t>(memory), huge_page_bytes) - first_byte);
  plasma_first_old = first_old;
  nursery = {static_cast<Ref>(first_old - nursery_room), plasma_first_old};
  old = {plasma_first_old, plasma_first_old};
  // The start of each space has small pages, so that a small program stays small.
  prefer_huge_pages(cells_of(nursery.begin + 1), cells_of(nursery.end));
  prefer_huge_pages(cells_of(old.begin + 1), cells_of(end));
}

}  // namespace

void start_heap() {
  statics = {first_ref, static_cast<Ref>(first_ref + engine().static_cells)};
  capacity = cells_in_bytes(limits().heap);
  reserve_spaces();
  major_threshold = lesser(least_old_growth, capacity / 2);
  memcpy(cells_of(first_ref), engine().statics, statics.size() * sizeof(Cell));

  if (const char* setting = getenv("PLASMA_GC_STRESS")) stress.start(setting);
  reset_nursery();
}

void plasma_collect() { collect(0); }

void plasma_store_old(Ref cell, Ref value) {
  const Ref before = *cells_of(cell);
  *cells_of(cell) = value;
  // A cell that held a young object is remembered already.
  if (!nursery.contains(value) || nursery.contains(before)) return;
  remembered.push(cell);
  if (remembered.size() > remembered_limit) forget_repeats();
}

Ref collect_and_allocate(size_t cells, Ref* kept, size_t count) {
  const Rooted roots(kept, count);
  const bool is_large = cells > allocation_slack;
  collect(is_large ? cells : 0);
  if (is_large) return allocate_old(cells);
  plasma_next += cells;
  return plasma_next - cells;
}

Ref allocate_old(size_t cells) {
  if (old.size() + cells > capacity) fail_out_of_memory();
  const Ref object = old.end;
  old.end += cells;
  if (old.size() > major_threshold) plasma_limit = null;
  return object;
}

// Engines do not put their cursor back for this call, so the nursery counts as full.
Word plasma_heap_usage() { return static_cast<Word>((old.size() + nursery_size) * sizeof(Cell)); }

Word plasma_heap_collections() { return collections; }

}  // namespace plasma::runtime

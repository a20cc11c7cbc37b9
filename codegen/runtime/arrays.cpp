// Making and copying arrays. Engines read and write their elements in line.
#include <string.h>

#include "codegen/runtime/engine.h"
#include "codegen/runtime/heap.h"
#include "codegen/runtime/primitives.h"

namespace plasma::runtime {
namespace {

constexpr Cell ref_array_header = header_of(Extent::ref_array);

size_t element_cells(Cell header) {
  return header == header_of(Extent::wide_array, tag_in(header)) ? wide_element_cells(header) : 1;
}

template <class... Refs>
Ref allocate_array(Cell header, Word length, Refs&... kept) {
  if (length < 0) fail("an array cannot have the length %lld", static_cast<long long>(length));
  if (length > INT32_MAX) fail_out_of_memory();
  const Ref array = allocate(contents_cell + length * element_cells(header), kept...);
  *cells_of(array) = header;
  cells_of(array)[length_cell] = length;
  return array;
}

// Positions count from 0. There is no barrier.
void copy_elements(Ref to, size_t at, Ref from, size_t first, size_t count) {
  const size_t width = element_cells(*cells_of(to));
  memmove(contents_of(to) + at * width, contents_of(from) + first * width,
          count * width * sizeof(Cell));
}

// The range may be empty, and may then lie just past the end.
void check_range(Ref array, Word first, Word last) {
  const Word length = length_of(array);
  if (first < 1 || last > length || last < first - 1) {
    fail("elements %lld to %lld are out of bounds for an array of length %lld",
         static_cast<long long>(first), static_cast<long long>(last),
         static_cast<long long>(length));
  }
}

Word last_of(Word first, Word count) {
  return static_cast<Word>(static_cast<uint64_t>(first) + static_cast<uint64_t>(count) - 1);
}

}  // namespace

Ref plasma_array_empty() { return empty_array; }

Ref plasma_array_make(Word length, Word element, Cell header) {
  Ref object = header == ref_array_header ? static_cast<Ref>(element) : null;
  const Ref array = allocate_array(header, length, object);
  Cell* cells = contents_of(array);
  if (element_cells(header) == 2) {
    for (Word index = 0; index < length; ++index)
      memcpy(cells + 2 * index, &element, sizeof element);
  } else {
    const Cell value = header == ref_array_header ? object : static_cast<Cell>(element);
    for (Word index = 0; index < length; ++index) cells[index] = value;
  }
  return array;
}

Ref plasma_array_repeat(Word length, Ref parts) {
  const Cell header = header_of(Extent::wide_array, length_of(parts) - 1);
  const Ref array = allocate_array(header, length, parts);
  const size_t cells = element_cells(header);
  for (Word index = 0; index < length; ++index) {
    memcpy(contents_of(array) + index * cells, contents_of(parts), cells * sizeof(Cell));
  }
  return array;
}

Ref plasma_array_slice(Ref array, Word first, Word last) {
  check_range(array, first, last);
  const Ref slice = allocate_array(*cells_of(array), last - first + 1, array);
  copy_elements(slice, 0, array, first - 1, length_of(slice));
  return slice;
}

Ref plasma_array_copy(Ref array, Word length) { return plasma_array_slice(array, 1, length); }

Ref plasma_array_concat(Ref a, Ref b) {
  // An empty array's header need not suit the elements of the other.
  if (length_of(a) == 0) return b;
  if (length_of(b) == 0) return a;
  const Ref joined = allocate_array(*cells_of(a), Word{length_of(a)} + length_of(b), a, b);
  copy_elements(joined, 0, a, 0, length_of(a));
  copy_elements(joined, length_of(a), b, 0, length_of(b));
  return joined;
}

void plasma_array_move(Ref to, Word at, Ref from, Word first, Word count) {
  check_range(to, at, last_of(at, count));
  check_range(from, first, last_of(first, count));
  if (*cells_of(to) != ref_array_header || to < plasma_first_old) {
    copy_elements(to, at - 1, from, first - 1, count);
    return;
  }
  for (Word step = 0; step < count; ++step) {
    // The two may overlap.
    const Word index = at <= first ? step : count - 1 - step;
    plasma_store_old(to + contents_cell + at - 1 + index, contents_of(from)[first - 1 + index]);
  }
}

}  // namespace plasma::runtime

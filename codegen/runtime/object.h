// How objects lie in memory, for both engines and on every target.
//
// Memory is an array of 32-bit cells, and a reference is the index of an object's first cell. So
// references are half the size of pointers, and reach 16 GB. An object is a header, then its plain
// data, then its references: the collector needs to know only how many cells it has of each.
//
//   record   header, fields…            A closure's first field says where its code is.
//   large    header, code, size, references, fields…     Too long for its header to describe.
//   string   header, size in bytes, bytes…
//   rope     header, size in bytes, left, right    Once flattened, `left` is all and `right` null.
//   array    header, length, elements…
//
// The runtime uses only the C library, so that executables need nothing else.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace plasma::runtime {

using Cell = uint32_t;
using Ref = uint32_t;
using Word = int64_t;
using Small = uint32_t;

inline constexpr Ref null = 0;

// Native code addresses cell N at byte 4N. The 2 GB below this one hold the executable and `brk`.
inline constexpr Ref first_ref = Ref{1} << 29;

// Static objects start with the empty array and the atoms. Atom N is a lone header with tag N, and
// stands for every constructor without fields that has that tag.
inline constexpr Ref empty_array = first_ref;
inline constexpr Ref first_atom = empty_array + 2;

// A header is a tag of 16 bits, a count of references of 8, and a count of all cells of 8.
inline constexpr uint32_t longest_small_record = 255;

constexpr Cell record_header(uint32_t tag, uint32_t references, uint32_t cells) {
  return tag | references << 16 | cells << 24;
}
constexpr uint32_t tag_in(Cell header) { return header & 0xFFFF; }
constexpr uint32_t references_in(Cell header) { return header >> 16 & 0xFF; }
constexpr uint32_t cells_in(Cell header) { return header >> 24; }

// Where the count of cells is 0, one of these takes the place of the count of references.
enum class Extent : uint8_t { moved, string, small_array, wide_array, ref_array, large_record };

constexpr Cell header_of(Extent extent, uint32_t tag = 0) {
  return record_header(tag, static_cast<uint32_t>(extent), 0);
}

// An element of a wide array has one part of two cells, and as many more as its header's tag says.
constexpr uint32_t wide_element_cells(Cell header) { return 2 * (tag_in(header) + 1); }

// The collector leaves this in an object that it has moved, and the new place in the next cell.
inline constexpr Cell moved_header = header_of(Extent::moved);
inline constexpr Cell string_header = header_of(Extent::string);
inline constexpr Cell rope_header = record_header(0, 2, 4);

// Cells within objects.
inline constexpr uint32_t code_cell = 1;
inline constexpr uint32_t length_cell = 1;
inline constexpr uint32_t contents_cell = 2;
inline constexpr uint32_t large_counts_cell = 2;
inline constexpr uint32_t large_fields_cell = 4;

constexpr size_t string_cells(size_t bytes) { return contents_cell + (bytes + 3) / 4; }

// After checking the nursery's limit, code may take this many cells without checking again.
inline constexpr uint32_t allocation_slack = 1U << 18;

}  // namespace plasma::runtime

// Strings, for the rest of the runtime.
//
// A short string holds its bytes. Joining long ones makes a rope, in constant time, and the rope is
// flattened when its bytes are first wanted. Flattening never collects, so that comparing and
// walking strings need no roots.
#pragma once

#include "codegen/runtime/engine.h"
#include "codegen/runtime/heap.h"
#include "codegen/runtime/primitives.h"

namespace plasma::runtime {

struct Bytes {
  const char* data;
  size_t size;
};

inline char* flat_bytes(Ref flat) { return reinterpret_cast<char*>(contents_of(flat)); }
inline bool is_flat(Ref text) { return *cells_of(text) == string_header; }

// Valid until the next collection.
inline Bytes bytes_of(Ref text) {
  return {flat_bytes(is_flat(text) ? text : plasma_string_flat(text)), length_of(text)};
}

inline void check_string_size(size_t size) {
  if (size > UINT32_MAX) fail("out of memory: a string is limited to 4 GB");
}

// For text that is being gathered outside the heap, from a source that may never end.
inline void check_room_for_text(size_t size) {
  check_string_size(size);
  if (size > limits().heap) fail_out_of_memory();
}

inline Ref initialise_string(Ref object, size_t size) {
  Cell* cells = cells_of(object);
  // Zeros after the last byte let strings be compared and hashed a cell at a time.
  cells[string_cells(size) - 1] = 0;
  cells[0] = string_header;
  cells[length_cell] = size;
  return object;
}

template <class... Refs>
[[gnu::always_inline]] inline Ref allocate_string(size_t size, Refs&... kept) {
  check_string_size(size);
  return initialise_string(allocate(string_cells(size), kept...), size);
}

// These may collect, so `bytes` must lie outside the heap.
Ref make_string(Bytes valid_utf8);
// Puts U+FFFD for whatever is not UTF-8.
Ref make_checked_string(Bytes bytes);

bool is_utf8(Bytes bytes);
// Writes up to four bytes, and gives their number.
size_t encode(Small code_point, char* bytes);
Bytes without_byte_order_mark(Bytes bytes);

inline bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }

inline size_t size_from_lead(char lead) {
  const auto byte = static_cast<unsigned char>(lead);
  return byte < 0xC0 ? 1 : byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
}

inline Small decode(const char* bytes, size_t size) {
  if (size == 1) return static_cast<unsigned char>(*bytes);
  Small code_point = *bytes & (0xFF >> size);
  for (size_t index = 1; index < size; ++index)
    code_point = code_point << 6 | (bytes[index] & 0x3F);
  return code_point;
}

inline Small code_point_at(Ref flat, Word offset) {
  const char* bytes = flat_bytes(flat) + offset;
  if ((*bytes & 0x80) == 0) [[likely]]
    return *bytes;
  return decode(bytes, size_from_lead(*bytes));
}

inline Word offset_after(Ref flat, Word offset) {
  const char lead = flat_bytes(flat)[offset];
  if ((lead & 0x80) == 0) [[likely]]
    return offset + 1;
  return offset + static_cast<Word>(size_from_lead(lead));
}

}  // namespace plasma::runtime

// Making, joining and comparing strings.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codegen/runtime/arithmetic.h"
#include "codegen/runtime/buffer.h"
#include "codegen/runtime/text.h"

namespace plasma::runtime {
namespace {

// Anything that is joined to no more than this is copied, so every rope is longer.
constexpr size_t longest_copied = 128;

struct Rope {
  Cell header;
  uint32_t size;
  Ref left;
  Ref right;
};

Rope& rope_at(Ref text) { return *reinterpret_cast<Rope*>(cells_of(text)); }

// Short copies are most of them, and a call of `memcpy` would cost more than the copy.
[[gnu::always_inline]] inline void copy_bytes(char* to, const char* from, size_t size) {
  if (size > 16) {
    memcpy(to, from, size);
  } else if (size >= 8) {
    memcpy(to, from, 8);
    memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    memcpy(to, from, 4);
    memcpy(to + size - 4, from + size - 4, 4);
  } else if (size > 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
}

// Copies in whole blocks, so it reads and spoils a few bytes past the ends. Those after a new young
// object are free.
[[gnu::always_inline]] inline void copy_blocks(char* to, const char* from, size_t size) {
  constexpr size_t block = 16;
  size_t done = 0;
  do {
    memmove(to + done, from + done, block);
    done += block;
  } while (done < size);
}

// They must be short.
[[gnu::always_inline]] inline Ref join_flat(Ref a, Ref b) {
  const size_t first = length_of(a);
  const size_t second = length_of(b);
  const Ref joined = allocate_string(first + second, a, b);
  char* bytes = flat_bytes(joined);
  copy_blocks(bytes, flat_bytes(a), first);
  copy_blocks(bytes + first, flat_bytes(b), second);
  memset(bytes + first + second, 0, sizeof(Cell));
  return joined;
}

Ref make_rope(Ref a, Ref b) {
  const Ref rope = allocate(cells_in(rope_header), a, b);
  rope_at(rope) = {rope_header, length_of(a) + length_of(b), a, b};
  return rope;
}

bool are_short(Ref a, Ref b) { return size_t{length_of(a)} + length_of(b) <= longest_copied; }
bool has_two_parts(Ref text) { return !is_flat(text) && rope_at(text).right != null; }

[[gnu::noinline]] Ref join_long(Ref a, Ref b) {
  check_string_size(size_t{length_of(a)} + length_of(b));
  // A small piece joins the leaf beside it, so that a rope has few nodes for its bytes.
  if (has_two_parts(a) && are_short(rope_at(a).right, b)) {
    Ref rest = rope_at(a).left;
    const Rooted root(&rest);
    const Ref leaf = join_flat(rope_at(a).right, b);
    return make_rope(rest, leaf);
  }
  if (has_two_parts(b) && are_short(a, rope_at(b).left)) {
    Ref rest = rope_at(b).right;
    const Rooted root(&rest);
    const Ref leaf = join_flat(a, rope_at(b).left);
    return make_rope(leaf, rest);
  }
  return make_rope(a, b);
}

// Fills backward from `end`, so that a rope made by appending needs no stack.
void copy_rope(Ref text, char* end) {
  Buffer<Ref> earlier;
  earlier.push(text);
  while (!earlier.empty()) {
    Ref part = earlier.pop();
    for (; has_two_parts(part); part = rope_at(part).right) earlier.push(rope_at(part).left);
    if (!is_flat(part)) part = rope_at(part).left;
    end -= length_of(part);
    copy_bytes(end, flat_bytes(part), length_of(part));
  }
}

const Cell* flat_cells(Ref text) { return reinterpret_cast<const Cell*>(bytes_of(text).data); }

// Beyond this, the C library's comparison repays its call.
constexpr size_t longest_compared_by_cell = 32;

}  // namespace

Ref make_string(Bytes valid_utf8) {
  const Ref text = allocate_string(valid_utf8.size);
  copy_bytes(flat_bytes(text), valid_utf8.data, valid_utf8.size);
  return text;
}

Ref plasma_string_flat(Ref text) {
  if (is_flat(text)) return text;
  Rope& rope = rope_at(text);
  if (rope.right != null) {
    const Ref flat = initialise_string(allocate_old(string_cells(rope.size)), rope.size);
    copy_rope(text, flat_bytes(flat) + rope.size);
    // No barrier is needed, since neither is young.
    rope.left = flat;
    rope.right = null;
  }
  return rope.left;
}

Ref plasma_string_concat(Ref a, Ref b) {
  if (length_of(a) == 0) return b;
  if (length_of(b) == 0) return a;
  return are_short(a, b) ? join_flat(a, b) : join_long(a, b);
}

Ref plasma_string_join(Ref pieces, Ref separator) {
  const size_t count = length_of(pieces);
  size_t size = count == 0 ? 0 : (count - 1) * length_of(separator);
  for (size_t index = 0; index < count; ++index) size += length_of(contents_of(pieces)[index]);

  const Ref joined = allocate_string(size, pieces, separator);
  char* next = flat_bytes(joined);
  const auto append = [&](Ref text) {
    const Bytes bytes = bytes_of(text);
    copy_bytes(next, bytes.data, bytes.size);
    next += bytes.size;
  };
  for (size_t index = 0; index < count; ++index) {
    if (index > 0) append(separator);
    append(contents_of(pieces)[index]);
  }
  return joined;
}

Ref plasma_string_slice(Ref text, Word from, Word up_to) {
  const Bytes bytes = bytes_of(text);
  const auto size = static_cast<Word>(bytes.size);
  const auto splits = [&](Word at) { return at < size && is_continuation_byte(bytes.data[at]); };
  if (from < 0 || from > up_to || up_to > size || splits(from) || splits(up_to)) {
    fail("bytes %lld up to %lld are not whole code points of a string of %zu bytes",
         static_cast<long long>(from), static_cast<long long>(up_to), bytes.size);
  }
  if (up_to - from == size) return text;
  const Ref slice = allocate_string(up_to - from, text);
  copy_bytes(flat_bytes(slice), bytes_of(text).data + from, up_to - from);
  return slice;
}

Ref plasma_string_quote(Ref text) {
  const Bytes bytes = bytes_of(text);
  Buffer<char> quoted;
  quoted.push('"');
  for (size_t index = 0; index < bytes.size; ++index) {
    const auto byte = static_cast<unsigned char>(bytes.data[index]);
    constexpr char escaped[] = "\"\\\n\r\t";
    if (const char* found = byte != 0 ? strchr(escaped, byte) : nullptr) {
      quoted.push('\\');
      quoted.push("\"\\nrt"[found - escaped]);
    } else if (byte < ' ' || byte == 0x7F) {
      char escape[8];
      quoted.append(escape, snprintf(escape, sizeof escape, "\\u{%X}", byte));
    } else {
      quoted.push(static_cast<char>(byte));
    }
  }
  quoted.push('"');
  return make_string({quoted.begin(), quoted.size()});
}

Small plasma_string_equals(Ref a, Ref b) {
  if (a == b) return 1;
  return static_cast<Small>(length_of(a) == length_of(b) && plasma_string_compare(a, b) == 0);
}

Word plasma_string_compare(Ref a, Ref b) {
  const size_t shared = lesser(length_of(a), length_of(b));
  const Cell* left = flat_cells(a);
  const Cell* right = flat_cells(b);
  if (shared > longest_compared_by_cell) {
    if (const int order = memcmp(left, right, shared)) return order < 0 ? -1 : 1;
  } else {
    for (size_t index = 0; index * sizeof(Cell) < shared; ++index) {
      if (left[index] == right[index]) continue;
      return __builtin_bswap32(left[index]) < __builtin_bswap32(right[index]) ? -1 : 1;
    }
  }
  return Word{length_of(a) > length_of(b)} - Word{length_of(a) < length_of(b)};
}

Word plasma_string_hash(Ref text) {
  constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const size_t size = length_of(text);
  const Cell* cells = flat_cells(text);
  uint64_t hash = size;
  for (size_t index = 0; index * sizeof(Cell) < size; ++index) {
    hash = (hash << 32 ^ hash ^ cells[index]) * golden_ratio;
    hash ^= hash >> 32;
  }
  return static_cast<Word>(hash);
}

Word plasma_string_find(Ref text, Ref part, Word from) {
  const Bytes whole = bytes_of(text);
  const Bytes wanted = bytes_of(part);
  if (from < 0 || static_cast<size_t>(from) > whole.size) return -1;
  const void* found = memmem(whole.data + from, whole.size - from, wanted.data, wanted.size);
  return found == nullptr ? -1 : static_cast<const char*>(found) - whole.data;
}

char* plasma_to_c_string(Ref text) {
  const Bytes bytes = bytes_of(text);
  char* copy = strndup(bytes.data, bytes.size);
  if (copy == nullptr) fail_out_of_memory();
  return copy;
}

Ref plasma_from_c_string(const char* text) {
  return text == nullptr ? allocate_string(0) : make_checked_string({text, strlen(text)});
}

}  // namespace plasma::runtime

// Code points, and their encoding.
#include <string.h>

#include "codegen/runtime/buffer.h"
#include "codegen/runtime/text.h"

namespace plasma::runtime {
namespace {

constexpr Small replacement_character = 0xFFFD;

bool is_scalar_value(Small code_point) {
  return code_point < 0xD800 || (code_point > 0xDFFF && code_point <= 0x10FFFF);
}

size_t encoded_size(Small code_point) {
  return code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
}

// How many of the leading bytes are valid.
size_t valid_prefix(Bytes bytes) {
  size_t offset = 0;
  while (offset < bytes.size) {
    const char* next = bytes.data + offset;
    if ((*next & 0x80) == 0) {
      ++offset;
      continue;
    }
    const size_t size = size_from_lead(*next);
    if (size > bytes.size - offset) break;
    for (size_t index = 1; index < size; ++index) {
      if (!is_continuation_byte(next[index])) return offset;
    }
    const Small code_point = decode(next, size);
    if (!is_scalar_value(code_point) || encoded_size(code_point) != size) break;
    offset += size;
  }
  return offset;
}

}  // namespace

size_t encode(Small code_point, char* bytes) {
  const size_t size = encoded_size(code_point);
  for (size_t index = size - 1; index > 0; --index, code_point >>= 6) {
    bytes[index] = static_cast<char>(0x80 | (code_point & 0x3F));
  }
  *bytes = static_cast<char>(size == 1 ? code_point : 0xFF00 >> size | code_point);
  return size;
}

bool is_utf8(Bytes bytes) { return valid_prefix(bytes) == bytes.size; }

Ref make_checked_string(Bytes bytes) {
  size_t valid = valid_prefix(bytes);
  if (valid == bytes.size) return make_string(bytes);
  Buffer<char> mended;
  for (; valid < bytes.size; valid = valid_prefix(bytes)) {
    char replacement[4];
    mended.append(bytes.data, valid);
    mended.append(replacement, encode(replacement_character, replacement));
    bytes = {bytes.data + valid + 1, bytes.size - valid - 1};
  }
  mended.append(bytes.data, valid);
  return make_string({mended.begin(), mended.size()});
}

Bytes without_byte_order_mark(Bytes bytes) {
  if (bytes.size < 3 || memcmp(bytes.data, "\xEF\xBB\xBF", 3) != 0) return bytes;
  return {bytes.data + 3, bytes.size - 3};
}

Ref plasma_codepoint_to_string(Small code_point) {
  const Small valid = is_scalar_value(code_point) ? code_point : replacement_character;
  const Ref text = allocate_string(encoded_size(valid));
  encode(valid, flat_bytes(text));
  return text;
}

Small plasma_string_decode(Ref flat, Word offset) { return code_point_at(flat, offset); }
Word plasma_string_next(Ref flat, Word offset) { return offset_after(flat, offset); }

Word plasma_string_previous(Ref flat, Word offset) {
  do {
    --offset;
  } while (is_continuation_byte(flat_bytes(flat)[offset]));
  return offset;
}

Word plasma_string_length(Ref text) {
  const Bytes bytes = bytes_of(text);
  Word length = 0;
  for (size_t index = 0; index < bytes.size; ++index) {
    length += is_continuation_byte(bytes.data[index]) ? 0 : 1;
  }
  return length;
}

}  // namespace plasma::runtime

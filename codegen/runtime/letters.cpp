// Letters and their cases, from the C library's Unicode tables. The user's locale has no bearing.
#include <locale.h>
#include <wctype.h>

#include "codegen/runtime/buffer.h"
#include "codegen/runtime/text.h"

namespace plasma::runtime {
namespace {

// Loaded when first wanted, which ASCII text never does.
locale_t unicode() {
  static locale_t tables = nullptr;
  if (tables == nullptr) tables = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (tables == nullptr) fail("letters outside ASCII need the C library's locale C.UTF-8");
  return tables;
}

// C allows only ASCII in its class of digits, so its library counts these as letters. Each script's
// ten digits lie together, and this lists the zeros of Unicode 14.
bool is_digit_outside_ascii(Small code_point) {
  static constexpr Small zeros[] = {
      0x0660,  0x06F0,  0x07C0,  0x0966,  0x09E6,  0x0A66,  0x0AE6,  0x0B66,  0x0BE6,  0x0C66,
      0x0CE6,  0x0D66,  0x0DE6,  0x0E50,  0x0ED0,  0x0F20,  0x1040,  0x1090,  0x17E0,  0x1810,
      0x1946,  0x19D0,  0x1A80,  0x1A90,  0x1B50,  0x1BB0,  0x1C40,  0x1C50,  0xA620,  0xA8D0,
      0xA900,  0xA9D0,  0xA9F0,  0xAA50,  0xABF0,  0xFF10,  0x104A0, 0x10D30, 0x11066, 0x110F0,
      0x11136, 0x111D0, 0x112F0, 0x11450, 0x114D0, 0x11650, 0x116C0, 0x11730, 0x118E0, 0x11950,
      0x11C50, 0x11D50, 0x11DA0, 0x16A60, 0x16AC0, 0x16B50, 0x1D7CE, 0x1D7D8, 0x1D7E2, 0x1D7EC,
      0x1D7F6, 0x1E140, 0x1E2F0, 0x1E950, 0x1FBF0};
  for (const Small zero : zeros) {
    if (code_point < zero + 10) return code_point >= zero;
  }
  return false;
}

// `first` is the first of the ASCII letters that change.
Ref change_case(Ref text, char first, wint_t (*change)(wint_t, locale_t)) {
  constexpr char case_bit = 'a' ^ 'A';
  const Ref flat = plasma_string_flat(text);
  const Bytes bytes = bytes_of(flat);
  Buffer<char> changed;
  // No code point grows by more than half.
  char* next = changed.room(bytes.size + bytes.size / 2);
  for (Word offset = 0; offset < static_cast<Word>(bytes.size);) {
    if (const char byte = bytes.data[offset]; (byte & 0x80) == 0) {
      *next++ = byte >= first && byte < first + 26 ? static_cast<char>(byte ^ case_bit) : byte;
      ++offset;
    } else {
      next += encode(change(code_point_at(flat, offset), unicode()), next);
      offset = offset_after(flat, offset);
    }
  }
  return make_string({changed.begin(), static_cast<size_t>(next - changed.begin())});
}

}  // namespace

Ref plasma_string_lower(Ref text) { return change_case(text, 'A', towlower_l); }
Ref plasma_string_upper(Ref text) { return change_case(text, 'a', towupper_l); }

Small plasma_codepoint_is_letter(Small code_point) {
  locale_t tables = unicode();
  if (iswalpha_l(code_point, tables) != 0) return is_digit_outside_ascii(code_point) ? 0 : 1;
  return iswctype_l(code_point, wctype_l("combining", tables), tables) != 0 ? 1 : 0;
}

}  // namespace plasma::runtime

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
      next += encode(change(plasma_string_decode(flat, offset), unicode()), next);
      offset = plasma_string_next(flat, offset);
    }
  }
  return make_string({changed.begin(), static_cast<size_t>(next - changed.begin())});
}

}  // namespace

Ref plasma_string_lower(Ref text) { return change_case(text, 'A', towlower_l); }
Ref plasma_string_upper(Ref text) { return change_case(text, 'a', towupper_l); }

Small plasma_codepoint_is_letter(Small code_point) {
  return static_cast<Small>(iswalpha_l(code_point, unicode()) != 0 ||
                            iswctype_l(code_point, wctype_l("combining", unicode()), unicode()) !=
                                0);
}

}  // namespace plasma::runtime

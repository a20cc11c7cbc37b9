// Maths, and numbers as text.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codegen/runtime/buffer.h"
#include "codegen/runtime/text.h"

namespace plasma::runtime {
namespace {

constexpr int most_significant_digits = 17;
constexpr Word most_decimal_places = 1100;  // No Float has more.

Ref name_of_non_finite(double value) {
  return plasma_from_c_string(isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
}

// Whether `text` is digits, with an optional sign, fraction and exponent.
bool is_decimal(const char* text, const char* end) {
  const auto skip_sign = [&] { text += *text == '+' || *text == '-' ? 1 : 0; };
  const auto skip_digits = [&] {
    const size_t count = strspn(text, "0123456789");
    text += count;
    return count;
  };
  skip_sign();
  size_t digits = skip_digits();
  if (*text == '.') {
    ++text;
    digits += skip_digits();
  }
  if (*text == 'e' || *text == 'E') {
    ++text;
    skip_sign();
    if (skip_digits() == 0) return false;
  }
  return digits > 0 && text == end;
}

// NaN, unless this is a few digits and at most one point. Then both the digits and the power of ten
// are exact as Floats, so one division rounds correctly (Clinger's fast path).
double parse_short_decimal(Bytes bytes) {
  constexpr size_t most_exact_digits = 15;
  if (bytes.size == 0 || bytes.size > most_exact_digits) return NAN;
  Word digits = 0;
  Word scale = 0;  // Until the point.
  for (size_t index = 0; index < bytes.size; ++index) {
    const char next = bytes.data[index];
    if (next >= '0' && next <= '9') {
      digits = digits * 10 + (next - '0');
      scale *= 10;
    } else if (next == '.' && scale == 0 && index > 0) {
      scale = 1;
    } else {
      return NAN;
    }
  }
  return static_cast<double>(digits) / static_cast<double>(scale == 0 ? 1 : scale);
}

}  // namespace

Ref plasma_int_to_string(Word value) {
  char digits[20];
  char* const end = digits + sizeof digits;
  char* first = end;
  uint64_t rest = value < 0 ? -static_cast<uint64_t>(value) : value;
  do {
    *--first = static_cast<char>('0' + rest % 10);
    rest /= 10;
  } while (rest != 0);
  if (value < 0) *--first = '-';
  return make_string({first, static_cast<size_t>(end - first)});
}

Word plasma_float_bits(double value) {
  return __builtin_bit_cast(Word, isnan(value) ? double{NAN} : value);
}

double plasma_float_floor(double value) { return floor(value); }
double plasma_float_ceil(double value) { return ceil(value); }
double plasma_float_round(double value) { return round(value); }
double plasma_float_mod(double value, double divisor) { return fmod(value, divisor); }
double plasma_float_pow(double base, double exponent) { return pow(base, exponent); }
double plasma_float_exp(double value) { return exp(value); }
double plasma_float_log(double value) { return log(value); }
double plasma_float_sin(double angle) { return sin(angle); }
double plasma_float_cos(double angle) { return cos(angle); }
double plasma_float_tan(double angle) { return tan(angle); }
double plasma_float_asin(double value) { return asin(value); }
double plasma_float_acos(double value) { return acos(value); }
double plasma_float_atan2(double y, double x) { return atan2(y, x); }

double plasma_float_parse(Ref text) {
  const Bytes bytes = bytes_of(text);
  if (const double value = parse_short_decimal(bytes); !isnan(value)) return value;
  Buffer<char> copy;
  copy.append(bytes.data, bytes.size);
  copy.push('\0');
  return is_decimal(copy.begin(), copy.end() - 1) ? strtod(copy.begin(), nullptr) : NAN;
}

Ref plasma_float_to_string(double value) {
  if (!isfinite(value)) return name_of_non_finite(value);
  // Any decimal of 15 digits survives the trip through a normal Float, so a shorter form shows as
  // trailing zeros, which `%g` drops.
  char text[32];
  for (int digits = isnormal(value) ? 15 : 1; digits <= most_significant_digits; ++digits) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtod(text, nullptr) == value) break;
  }

  // As a literal is written: with a point, and without padding in the exponent.
  const int mantissa = static_cast<int>(strcspn(text, "e"));
  char literal[48];
  int size = snprintf(literal, sizeof literal, "%.*s%s", mantissa, text,
                      strchr(text, '.') == nullptr ? ".0" : "");
  if (text[mantissa] == 'e') {
    const long exponent = strtol(text + mantissa + 1, nullptr, 10);
    size += snprintf(literal + size, sizeof literal - size, "e%ld", exponent);
  }
  return make_string({literal, static_cast<size_t>(size)});
}

Ref plasma_float_to_fixed(double value, Word places) {
  if (!isfinite(value)) return name_of_non_finite(value);
  places = places < 0 ? 0 : places > most_decimal_places ? most_decimal_places : places;
  char text[most_decimal_places + 320];
  const int size = snprintf(text, sizeof text, "%.*f", static_cast<int>(places), value);
  return make_string({text, static_cast<size_t>(size)});
}

}  // namespace plasma::runtime

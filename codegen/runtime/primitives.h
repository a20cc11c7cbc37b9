// The primitives that engines call. core/ir/primitives.def says what each does.
#pragma once

#include "codegen/runtime/object.h"

namespace plasma::runtime {
extern "C" {

Ref plasma_int_to_string(Word value);

Word plasma_float_bits(double value);
double plasma_float_floor(double value);
double plasma_float_ceil(double value);
double plasma_float_round(double value);
double plasma_float_mod(double value, double divisor);
double plasma_float_pow(double base, double exponent);
double plasma_float_exp(double value);
double plasma_float_log(double value);
double plasma_float_sin(double angle);
double plasma_float_cos(double angle);
double plasma_float_tan(double angle);
double plasma_float_asin(double value);
double plasma_float_acos(double value);
double plasma_float_atan2(double y, double x);
double plasma_float_parse(Ref text);
Ref plasma_float_to_string(double value);
Ref plasma_float_to_fixed(double value, Word places);

Word plasma_string_length(Ref text);
Small plasma_string_equals(Ref a, Ref b);
Word plasma_string_compare(Ref a, Ref b);
Word plasma_string_hash(Ref text);
Word plasma_string_find(Ref text, Ref part, Word from);
Ref plasma_string_concat(Ref a, Ref b);
Ref plasma_string_join(Ref pieces, Ref separator);
Ref plasma_string_quote(Ref text);
Ref plasma_string_lower(Ref text);
Ref plasma_string_upper(Ref text);
Ref plasma_string_slice(Ref text, Word from, Word up_to);
Ref plasma_codepoint_to_string(Small code_point);
Small plasma_codepoint_is_letter(Small code_point);
Word plasma_string_previous(Ref flat, Word offset);
// Engines do the common cases of these three in line.
Ref plasma_string_flat(Ref text);
Small plasma_string_decode(Ref flat, Word offset);
Word plasma_string_next(Ref flat, Word offset);

Ref plasma_array_empty();
Ref plasma_array_slice(Ref array, Word first, Word last);
Ref plasma_array_concat(Ref a, Ref b);
// Engines pass the element's bits, and add the header that suits its kind.
Ref plasma_array_make(Word length, Word element, Cell header);
Ref plasma_array_repeat(Word length, Ref parts);
Ref plasma_array_copy(Ref array, Word length);
void plasma_array_move(Ref to, Word at, Ref from, Word first, Word count);

void plasma_print(Ref text);
void plasma_print_error(Ref text);
void plasma_output_flush();
Small plasma_input_ended();
Ref plasma_input_line();
Ref plasma_input_rest();

Ref plasma_file_read(Ref path);
void plasma_file_write(Ref path, Ref text, Small should_append);
void plasma_file_remove(Ref path);
void plasma_file_rename(Ref from, Ref to);
Small plasma_file_is_folder(Ref path);
void plasma_folder_make(Ref path);
Ref plasma_folder_list(Ref path);
Ref plasma_environment_get(Ref name);
void plasma_environment_set(Ref name, Ref value);
Word plasma_last_error();
Ref plasma_error_text(Word error);

Word plasma_argument_count();
Ref plasma_argument(Word index);
Word plasma_clock_wall();
Word plasma_clock_steady();
Word plasma_heap_usage();
Word plasma_heap_collections();

[[noreturn]] void plasma_die(Ref message);
[[noreturn]] void plasma_fail(Ref message);
[[noreturn]] void plasma_exit(Word code);
}
}  // namespace plasma::runtime

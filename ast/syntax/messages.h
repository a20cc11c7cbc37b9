// The diagnostics of the lexer and the parser.
#pragma once

#include "ast/diagnostics/diagnostic.h"

namespace plasma::ast {

// The grammar does not allow this text here. The fault is often just before the marked place: a
// missing comma, bracket or operator.
inline constexpr Message<std::string_view, std::string> unexpected_token{
    "E0101", "expected {}, but found {}"};

// Outside strings and comments, a program holds only names, numbers and Plasma's own punctuation.
// Remove the character, or move it into a string.
inline constexpr Message<std::string> unexpected_character{"E0102", "unexpected character {}"};

// A string runs from one `"` to the next, and each `{` of an interpolated string needs its `}`. Add
// what is missing. Inside a string, write `\"` for a quote.
inline constexpr Message<> unclosed_string{"E0103", "this string is never closed"};

// A comment that starts with `/*` runs to the next `*/`. Add one where the comment should end.
inline constexpr Message<> unclosed_comment{"E0104", "this comment is never closed"};

// The escape `\u{…}` holds one to six hexadecimal digits, which name a code point up to 10FFFF that
// is not a surrogate (D800 to DFFF). For example, `\u{E9}` is `é`.
inline constexpr Message<> invalid_code_point{"E0105", "this escape does not name a code point"};

// Source files are UTF-8. Save the file again, choosing that encoding in your editor.
inline constexpr Message<std::string_view> wrong_encoding{
    "E0106", "this file is not UTF-8: it looks like {}"};

// One source file holds at most 256 MiB. Split the module, or read the data from a file at run
// time.
inline constexpr Message<std::size_t> source_too_large{"E0107", "this file is larger than {} MiB"};

// An Int has 64 bits, so it lies from -9223372036854775808 to 9223372036854775807. A Float is an
// IEEE 754 double, whose size lies from about 5e-324 to 1.8e308, or is zero.
inline constexpr Message<std::string_view> number_out_of_range{"E0108",
                                                               "this number does not fit in {}"};

// Other languages write it this way, but Plasma does not. The hint gives Plasma's spelling.
inline constexpr Message<std::string_view> foreign_spelling{"E0109", "Plasma has no `{}`"};

// Every `{` needs a `}`. The compiler guesses from the indentation which one lacks it, so check the
// blocks inside the marked one too.
inline constexpr Message<> unclosed_brace{"E0110", "this `{{` is never closed"};

// There are more `}` than `{`. Remove this one, or add the `{` that it was meant to close.
inline constexpr Message<> unopened_brace{"E0111", "this `}}` closes nothing"};

// A file starts by naming its module, as in `module Hello`. Only comments may come before that.
inline constexpr Message<> missing_module_line{"E0112", "this file does not start with `module`"};

// `return` leaves the function, so nothing after it in the same block could run. Remove those
// statements, or move them before the `return`.
inline constexpr Message<> statement_after_return{"E0113", "this statement comes after a `return`"};

// Only a call can stand alone as a statement. Give any other value a name with `var name = …`, or
// hand it back with `return`.
inline constexpr Message<> unused_value{"E0114", "this value is not used"};

// A function with several results lists their types in parentheses: `-> (Int, String)`. The same
// goes for several resources: `uses (IO, Time)`.
inline constexpr Message<std::string_view> list_needs_parentheses{"E0115",
                                                                  "several {} need parentheses"};

// A function's header gives its parameters, then its `uses` and `observes` clauses, and last its
// results: `func main() uses IO -> Int`.
inline constexpr Message<std::string_view> effects_after_results{"E0116",
                                                                 "`{}` comes before the results"};

// `=` gives a variable its value, and `==` compares two values.
inline constexpr Message<> assignment_in_condition{"E0117", "a comparison is written `==`"};

// A tuple has two to eight items. For more, declare a type whose constructor names each field.
inline constexpr Message<std::size_t> wrong_tuple_size{"E0118",
                                                       "a tuple has 2 to 8 items, but this has {}"};

// `accumulator` and `output` describe a whole loop, so they stand directly in the body of a `for`,
// and not in a branch of it. To leave out some values, write `output … where CONDITION`.
inline constexpr Message<std::string_view> outside_loop{
    "E0119", "`{}` belongs directly in the body of a `for` loop"};

// Top-level functions, types, constants and resources may be marked `export`. Only types and
// resources may be `export opaque`, and only a top-level function may be an `entrypoint`.
inline constexpr Message<std::string_view> misplaced_modifier{"E0120",
                                                              "`{}` does not apply to this"};

// Brackets, blocks and operators may nest 4000 deep. Give the inner parts names, or move them into
// functions of their own. Lists, `else if` chains and statement sequences may have any length.
inline constexpr Message<int> nested_too_deeply{"E0121", "this is nested more than {} deep"};

// A `match` lists the cases of its subject, each as `PATTERN -> …`. Add at least one.
inline constexpr Message<> empty_match{"E0122", "this `match` has no cases"};

// The escapes are `\n`, `\r`, `\t`, `\v`, `\f`, `\b`, `\\`, `\"`, `\{` and `\u{…}`. Before any
// other character a backslash is dropped, so a Windows path needs each one doubled: `"C:\\data"`.
inline constexpr Message<> unknown_escape{"W0123",
                                          "this is no escape, so its backslash is dropped"};

// A line ends in LF or in CRLF. A carriage return alone, as on old Macs, is only white space, so a
// `//` comment runs on past it. Save the file again, choosing other line ends in your editor.
inline constexpr Message<> lone_carriage_return{
    "W0124", "a CR alone does not end a line, so the comment goes on"};

}  // namespace plasma::ast

// Faults in a build file.
#pragma once

#include <string>
#include <string_view>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::driver::messages {

// A build file is a list of tables. Each starts with `[name]`, and goes on with lines of the form
// `key = value`. A value is a word, a quoted string, or a list of those in square brackets.
inline constexpr Message<std::string_view> build_file_syntax{"E0950", "expected {}"};

// A table, a key within a table, or a module within a list may appear only once.
inline constexpr Message<std::string> given_twice{"E0951", "`{}` is given twice"};

// Programs and modules are named by identifiers, perhaps joined by dots.
inline constexpr Message<std::string, std::string_view> invalid_name{
    "E0952", "`{}` is not a valid name for a {}"};

// Every program needs a list of its modules, such as `modules = [Main, Parser]`.
inline constexpr Message<std::string> no_modules{"E0953", "the program `{}` lists no `modules`"};

// `modules` and `c_sources` take lists. `type` and `compiler_opts` take one word or string.
inline constexpr Message<std::string, std::string_view> wrong_kind_of_value{"E0954",
                                                                            "`{}` takes {}"};

// A listed module must be beside the build file, or in a folder of `-I` or `PLASMA_PATH`, in a file
// that is named after it, ignoring case, `-`, `_` and dots.
inline constexpr Message<std::string> listed_module_not_found{
    "E0955", "cannot find a file for the module `{}`"};

// `c_sources` takes C files, ending in `.c`, and C++ files, ending in `.cpp`, `.cc`, `.cxx` or
// `.C`.
inline constexpr Message<std::string> not_c_source{"E0956", "`{}` is not a C or C++ file"};

// `compiler_opts` may hold `-O0`, `-O1`, `-O2`, `--no-simplify` and `--warnings-as-errors`.
inline constexpr Message<std::string> bad_compiler_options{"E0957", "in `compiler_opts`, {}"};

// A module is compiled once for all the programs that share it, so they need the same
// `compiler_opts`.
inline constexpr Message<std::string, std::string, std::string> conflicting_options{
    "E0958", "`{}` and `{}` share the module `{}`, but have different `compiler_opts`"};

// To build a program, name its table in the build file; to build a file, give its extension too.
inline constexpr Message<std::string> unknown_program{"E0959", "there is no program called `{}`"};

// Only a table with `type = program` describes something to build.
inline constexpr Message<> no_programs{"E0960", "this build file describes no program"};

// A program's keys are `type`, `modules`, `c_sources` and `compiler_opts`.
inline constexpr Message<std::string> unknown_key{"W0961", "the key `{}` means nothing here"};

// Only a table with the line `type = program` describes something to build. Any other is skipped.
inline constexpr Message<std::string> not_a_program{
    "W0962", "`{}` is not built, because it lacks `type = program`"};

}  // namespace plasma::driver::messages

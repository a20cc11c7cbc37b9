#pragma once

#include <string>
#include <string_view>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::driver::messages {

// With `--verify`, the result of every pass is checked. This is a fault in the compiler and not in
// your program: please report it, with the program.
inline constexpr Message<std::string_view, std::string> pass_broke_invariant{
    "E0910", "the pass `{}` gave code that does not verify:\n{}"};

// `plasma dump --list` names every stage and pass.
inline constexpr Message<std::string> unknown_pass{
    "E0911", "there is no stage or pass called `{}`; see `plasma dump --list`"};

}  // namespace plasma::driver::messages

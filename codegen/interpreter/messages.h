#pragma once

#include <string>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::interpreter {

// A function is declared `foreign`, but it is neither in the program's C sources nor in a usual
// header of the C library. Check its spelling, and that `c_sources` or `--c-source` names a file
// that defines it or includes its header. In C++, declare it `extern "C"`. A `.pz` file needs the
// `.so` file that was built with it, in the same folder.
inline constexpr Message<Name> missing_foreign{"E0810", "there is no C function called `{}`"};

// The shared library that holds the program's foreign functions is damaged, is for another machine,
// or needs something that is missing. Build the program again.
inline constexpr Message<std::string> unloadable_library{"E0811",
                                                         "cannot load foreign functions: {}"};

}  // namespace plasma::interpreter

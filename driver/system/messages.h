// Failures of files and of other programs.
#pragma once

#include <string>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::driver::messages {

// The file is missing, is a folder, is larger than 1 GiB, or may not be read. The message ends with
// the system's reason.
inline constexpr Message<std::string, std::string> cannot_read{"E0901", "cannot read `{}`: {}"};

// The disk is full, or the folder is missing or may not be changed. Any older file is left as it
// was. Choose another place with `-o` or `--build-dir`.
inline constexpr Message<std::string, std::string> cannot_write{"E0902", "cannot write `{}`: {}"};

// Native code and C sources need a compiler. Install the one named, and put it on `PATH`.
inline constexpr Message<std::string, std::string> cannot_start{"E0903", "cannot run `{}`: {}"};

// Another program that the build relies on reported an error. Its own words follow.
inline constexpr Message<std::string, std::string> tool_failed{"E0904", "`{}` failed:\n{}"};

// The compiler needs more memory than it may have. `--schedule memory` and `-j 1` need the least.
inline constexpr Message<> out_of_memory{"E0905", "the compiler ran out of memory"};

}  // namespace plasma::driver::messages

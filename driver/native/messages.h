// Failures to make native code.
#pragma once

#include <string>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::native::messages {

// Native code runs on Linux, on x86-64 and on AArch64. To build for the other of the two, install
// its C library and GCC's support files: on Debian, `libc6-dev-arm64-cross` and
// `libgcc-12-dev-arm64-cross` for AArch64. A `.pz` file runs wherever `plasma` does.
inline constexpr Message<std::string> unknown_target{
    "E0850", "cannot build for `{}`: the targets are x86_64-linux-gnu and aarch64-linux-gnu"};

}  // namespace plasma::native::messages

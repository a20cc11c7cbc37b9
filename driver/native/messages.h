// Failures to make native code.
#pragma once

#include <string>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::native::messages {

// Native code runs on Linux, on x86-64 and on AArch64. A `.pz` file runs wherever `plasma` does.
inline constexpr Message<std::string> unknown_target{
    "E0850", "cannot build for `{}`: the targets are x86_64-linux-gnu and aarch64-linux-gnu"};

// An executable for another machine is linked with that machine's C library and GCC's support
// files. On Debian they are `libc6-dev-arm64-cross` and `libgcc-12-dev-arm64-cross` for AArch64,
// and the same with `amd64` for x86-64.
inline constexpr Message<std::string> missing_target{
    "E0851", "cannot build for `{}`: its C library and GCC's support files are not installed"};

}  // namespace plasma::native::messages

// Failures to make native code, or to call C.
#pragma once

#include <string>

#include "ast/base/name.h"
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

// A foreign function's declaration must match its prototype in C. Int is `int`, `long`, their
// unsigned forms, an enum or a pointer; Bool is `bool` or `int`; Float is `double`; and String is
// `char*`. To call a function that has other types, wrap it in one of your own, in a C source.
inline constexpr Message<Name, std::string> wrong_prototype{
    "E0852", "the foreign function `{}` is not declared to match its type in C, `{}`"};

}  // namespace plasma::native::messages

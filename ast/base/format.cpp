// Clang and the GCC that built Debian's libfmt mangle the name of the function behind
// fmt::format_to differently, so it is compiled here. That lets other files use <fmt/core.h> alone.
#include <fmt/format.h>

template void fmt::detail::vformat_to(buffer<char>&, string_view, format_args, locale_ref);

// The compiled part of fmt. Other files can then use the light <fmt/core.h> alone, and `plasma`
// starts without loading libfmt and the shared C++ library that it needs.
#include <fmt/format-inl.h>

namespace fmt::detail {

template void vformat_to(buffer<char>&, string_view, format_args, locale_ref);
template char decimal_point_impl(locale_ref);
template thousands_sep_result<char> thousands_sep_impl(locale_ref);

}  // namespace fmt::detail

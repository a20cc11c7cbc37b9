// Texts that the build copies into the executable. See embed.cmake.
#pragma once

#include <string_view>

namespace plasma::tools::assets {

extern const std::string_view theme_css, doc_css, doc_js, difference_js, explorer_css, explorer_js;
// Every `messages.h`, end to end.
extern const std::string_view messages_h;

}  // namespace plasma::tools::assets

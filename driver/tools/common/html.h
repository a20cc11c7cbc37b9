// Users' text on its way into a page, where it must stay text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "driver/semantic/semantic.h"

namespace plasma::tools {

// For an element's content, or an attribute in double quotes.
std::string escape_html(std::string_view text);
// A JSON string that cannot end the `script` element that holds it.
std::string script_string(std::string_view text);
// All but letters, digits, `-._~` and `/` become `%XX`.
std::string percent_encode(std::string_view text);

// Gives the attributes, such as `href="…"`, of the `a` element that holds a name.
using LinkAttributes = std::function<std::string(const semantic::Mention&)>;

// Highlighted source. No element runs over the end of a line.
std::string source_html(const semantic::Module& module, Span span, const LinkAttributes& link);

// Everything before the content of `body`.
std::string page_start(std::string_view title, std::string_view head);

}  // namespace plasma::tools

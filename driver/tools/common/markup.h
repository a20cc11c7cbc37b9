// Doc comments, as HTML for pages and as Markdown for editors. They have paragraphs, `code`, lists
// whose items start with `- `, and blocks of code that are indented or fenced. All else is text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace plasma::tools {

// Gives the address of what a piece of code names, or nothing.
using FindAddress = std::function<std::string(std::string_view code)>;

std::string comment_html(std::string_view comment, const FindAddress& find_address);
std::string comment_markdown(std::string_view comment);
// A block of Plasma.
std::string code_markdown(std::string_view code);

// The first sentence, on one line.
std::string summary_of(std::string_view comment);

}  // namespace plasma::tools

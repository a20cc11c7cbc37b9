#include "driver/tools/common/html.h"

#include <cctype>

#include "ast/diagnostics/render.h"
#include "driver/tools/common/highlight.h"

namespace plasma::tools {

std::string escape_html(std::string_view text) {
  std::string html;
  for (const char c : text) {
    switch (c) {
      case '&':
        html += "&amp;";
        break;
      case '<':
        html += "&lt;";
        break;
      case '>':
        html += "&gt;";
        break;
      case '"':
        html += "&quot;";
        break;
      case '\r':
        break;
      default:
        html += c;
    }
  }
  return html;
}

std::string script_string(std::string_view text) {
  std::string script;
  for (const char c : json_string(text)) {
    if (c == '<') {
      script += "\\u003c";
    } else {
      script += c;
    }
  }
  return script;
}

std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) != 0 || std::string_view("-._~/").find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", byte);
    }
  }
  return encoded;
}

std::string source_html(const semantic::Module& module, Span span, const LinkAttributes& link) {
  const Source& source = module.source();
  std::string html;
  for (const auto& [word, style, mention] : highlights(module, span)) {
    html += escape_html(source[{span.begin, word.begin}]);
    span.begin = word.end;
    const std::string_view name = style_names[static_cast<std::size_t>(style)];
    if (mention != nullptr) {
      html += fmt::format(R"(<a class="{}" {}>{}</a>)", name, link(*mention),
                          escape_html(source[word]));
      continue;
    }
    const std::string start = fmt::format(R"(<span class="{}">)", name);
    html += start;
    for (const char c : escape_html(source[word])) {
      html += c == '\n' ? "</span>\n" + start : std::string(1, c);
    }
    html += "</span>";
  }
  return span.begin < span.end ? html + escape_html(source[span]) : html;
}

std::string page_start(std::string_view title, std::string_view head) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
{}
</head>
<body>
)",
                     escape_html(title), head);
}

}  // namespace plasma::tools

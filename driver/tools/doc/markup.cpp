#include "driver/tools/doc/markup.h"

#include <algorithm>

#include "driver/tools/common/html.h"

namespace plasma::tools {
namespace {

constexpr auto npos = std::string_view::npos;

std::string inline_html(std::string_view text, const FindAddress& find_address) {
  std::string html;
  for (std::size_t open = 0, close = 0;
       (open = text.find('`')) != npos && (close = text.find('`', open + 1)) != npos;) {
    const std::string_view code = text.substr(open + 1, close - open - 1);
    const std::string address = find_address(code);
    const std::string element = fmt::format("<code>{}</code>", escape_html(code));
    html += escape_html(text.substr(0, open));
    html += address.empty() ? element : fmt::format(R"(<a href="{}">{}</a>)", address, element);
    text.remove_prefix(close + 1);
  }
  return html + escape_html(text);
}

// Takes lines for as long as they `belong`, and gives them less their first `indent` spaces.
template <class Predicate>
std::string take_lines(std::string_view& text, Predicate belong, std::size_t indent = 0) {
  std::string taken;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!belong(line)) break;
    taken.append(line.substr(std::min({indent, line.size(), line.find_first_not_of(' ')})))
        .append("\n");
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return taken.substr(0, taken.find_last_not_of('\n') + 1);
}

std::string take_line(std::string_view& text) {
  return take_lines(
      text, [is_first = true](std::string_view) mutable { return std::exchange(is_first, false); });
}

bool is_fence(std::string_view line) { return line.starts_with("```"); }
bool is_item(std::string_view line) { return line.starts_with("- "); }
bool is_prose(std::string_view line) { return !line.empty() && !is_fence(line) && !is_item(line); }

}  // namespace

std::string comment_html(std::string_view comment, const FindAddress& find_address) {
  std::string html;
  const auto add_code = [&](const std::string& code) {
    html += fmt::format("<pre>{}</pre>\n", escape_html(code));
  };
  while (!comment.empty()) {
    if (comment.starts_with('\n')) {
      comment.remove_prefix(1);
    } else if (is_fence(comment)) {
      take_line(comment);
      add_code(take_lines(comment, std::not_fn(is_fence)));
      take_line(comment);
    } else if (comment.starts_with("  ")) {
      const auto is_code = [](std::string_view line) {
        return line.empty() || line.starts_with("  ");
      };
      add_code(take_lines(comment, is_code, comment.find_first_not_of(' ')));
    } else if (is_item(comment)) {
      html += "<ul>\n";
      while (is_item(comment)) {
        comment.remove_prefix(2);
        html +=
            fmt::format("<li>{}</li>\n", inline_html(take_lines(comment, is_prose), find_address));
      }
      html += "</ul>\n";
    } else {
      const auto goes_on = [](std::string_view line) {
        return is_prose(line) && !line.starts_with("  ");
      };
      html += fmt::format("<p>{}</p>\n", inline_html(take_lines(comment, goes_on), find_address));
    }
  }
  return html;
}

std::string summary_of(std::string_view comment) {
  std::string summary = take_lines(comment, is_prose);
  std::ranges::replace(summary, '\n', ' ');
  const std::size_t stop = summary.find(". ");
  return stop == npos ? summary : summary.substr(0, stop + 1);
}

}  // namespace plasma::tools

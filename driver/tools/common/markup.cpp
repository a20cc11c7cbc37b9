#include "driver/tools/common/markup.h"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "driver/tools/common/html.h"

namespace plasma::tools {
namespace {

constexpr auto npos = std::string_view::npos;

struct Passage {
  enum class Kind : std::uint8_t { paragraph, code, list };
  Kind kind;
  std::vector<std::string> texts;  // One, unless it is a list.
};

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

std::vector<Passage> passages_of(std::string_view comment) {
  using enum Passage::Kind;
  const auto is_indented = [](std::string_view line) { return line.starts_with("  "); };
  std::vector<Passage> passages;
  while (!comment.empty()) {
    if (comment.starts_with('\n')) {
      comment.remove_prefix(1);
    } else if (is_fence(comment)) {
      take_line(comment);
      passages.push_back({code, {take_lines(comment, std::not_fn(is_fence))}});
      take_line(comment);
    } else if (is_indented(comment)) {
      const auto is_code = [&](std::string_view line) { return line.empty() || is_indented(line); };
      passages.push_back({code, {take_lines(comment, is_code, comment.find_first_not_of(' '))}});
    } else if (is_item(comment)) {
      passages.push_back({list});
      while (is_item(comment)) {
        comment.remove_prefix(2);
        passages.back().texts.push_back(take_lines(comment, is_prose));
      }
    } else {
      const auto goes_on = [&](std::string_view line) {
        return is_prose(line) && !is_indented(line);
      };
      passages.push_back({paragraph, {take_lines(comment, goes_on)}});
    }
  }
  return passages;
}

// Converts what lies between backquotes with `show_code`, and the rest with `show_words`.
template <class ShowWords, class ShowCode>
std::string convert_prose(std::string_view text, ShowWords show_words, ShowCode show_code) {
  std::string shown;
  for (std::size_t open = 0, close = 0;
       (open = text.find('`')) != npos && (close = text.find('`', open + 1)) != npos;) {
    shown += show_words(text.substr(0, open));
    shown += show_code(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  return shown + show_words(text);
}

// Only what could start markup is escaped, since some editors show the backslashes.
std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (unsigned char before = '\n'; const char letter : text) {
    const auto is_one_of = [&](std::string_view letters) { return letters.find(letter) != npos; };
    if (is_one_of("\\`*[<&~|") || (letter == '_' && std::isalnum(before) == 0) ||
        (before == '\n' && is_one_of("#>+-="))) {
      escaped += '\\';
    }
    escaped += letter;
    if (letter != ' ' || before != '\n') before = letter;  // Markup may be indented.
  }
  return escaped;
}

std::string prose_markdown(std::string_view text) {
  return convert_prose(text, escape_markdown, [](std::string_view code) {
    std::string line(code);
    std::ranges::replace(line, '\n', ' ');
    return line.empty() ? line : fmt::format("`{}`", line);
  });
}

}  // namespace

std::string comment_html(std::string_view comment, const FindAddress& find_address) {
  const auto prose = [&](std::string_view text) {
    return convert_prose(text, escape_html, [&](std::string_view code) {
      const std::string address = find_address(code);
      const std::string element = fmt::format("<code>{}</code>", escape_html(code));
      return address.empty() ? element : fmt::format(R"(<a href="{}">{}</a>)", address, element);
    });
  };
  std::string html;
  for (const auto& [kind, texts] : passages_of(comment)) {
    switch (kind) {
      case Passage::Kind::paragraph:
        html += fmt::format("<p>{}</p>\n", prose(texts[0]));
        break;
      case Passage::Kind::code:
        html += fmt::format("<pre>{}</pre>\n", escape_html(texts[0]));
        break;
      case Passage::Kind::list:
        html += "<ul>\n";
        for (const std::string& item : texts) html += fmt::format("<li>{}</li>\n", prose(item));
        html += "</ul>\n";
    }
  }
  return html;
}

std::string comment_markdown(std::string_view comment) {
  std::string markdown;
  for (const auto& [kind, texts] : passages_of(comment)) {
    if (!markdown.empty()) markdown += '\n';
    for (const std::string& text : texts) {
      if (kind == Passage::Kind::list) markdown += "- ";
      markdown += kind == Passage::Kind::code ? code_markdown(text) : prose_markdown(text);
      markdown += '\n';
    }
  }
  return markdown.substr(0, markdown.size() - 1);
}

// The fence is longer than any that a string in the code could hold.
std::string code_markdown(std::string_view code) {
  std::string fence = "```";
  while (code.find(fence) != npos) fence += '`';
  return fmt::format("{0}plasma\n{1}\n{0}", fence, code);
}

std::string summary_of(std::string_view comment) {
  std::string summary = take_lines(comment, is_prose);
  std::ranges::replace(summary, '\n', ' ');
  const std::size_t stop = summary.find(". ");
  return stop == npos ? summary : summary.substr(0, stop + 1);
}

}  // namespace plasma::tools

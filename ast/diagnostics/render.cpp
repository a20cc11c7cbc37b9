#include "ast/diagnostics/render.h"

#include <algorithm>
#include <iterator>

#include "ast/source/locator.h"
#include "ast/source/unicode.h"

namespace plasma {
namespace {

// ANSI colours.
constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view blue = "1;34";
constexpr std::string_view green = "1;32";

constexpr std::string_view replacement_character = "\uFFFD";

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

// Text as a terminal may be given it: tabs are spaces, and no byte is a command or invalid.
struct Printable {
  std::string text;
  std::size_t width = 0;

  explicit Printable(std::string_view raw) {
    while (!raw.empty()) {
      const auto next = decode_first(raw);
      const char32_t c = next ? next->code_point : 0;
      const bool is_control = c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) ||
                              (c >= 0x2066 && c <= 0x2069);
      if (c == '\t') {
        const std::size_t spaces = 4 - width % 4;
        text.append(spaces, ' ');
        width += spaces;
      } else {
        text += is_control ? replacement_character : raw.substr(0, next->size);
        width += is_control ? 1 : display_width(c);
      }
      raw.remove_prefix(next ? next->size : 1);
    }
  }
};

bool is_shown(Span span, const Source& source) {
  return span.is_somewhere() && !source.text.empty() && span.begin <= source.text.size();
}

class TextRenderer {
 public:
  TextRenderer(const Source& source, bool use_colour)
      : source_(source), locator_(source.text), use_colour_(use_colour) {}

  void render(const Diagnostic& diagnostic) {
    const std::string_view colour = diagnostic.severity == Severity::error ? red : yellow;
    heading(diagnostic, colour);
    std::vector<Mark> marks;
    const auto add_mark = [&](Span span, char symbol, std::string_view style,
                              std::string_view text) {
      if (is_shown(span, source_))
        marks.push_back({span, locator_.line_at(span.begin), symbol, style, text});
    };
    add_mark(diagnostic.span, '^', colour, diagnostic.caption);
    for (const Label& label : diagnostic.labels) add_mark(label.span, '-', blue, label.text);
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return mark.span.begin; });
    gutter_width_ = marks.empty() ? 1 : std::to_string(marks.back().line).size() + 1;
    excerpt(marks);
    for (const std::string& hint : diagnostic.hints) {
      out_.append(gutter_width_ + 1, ' ');
      paint(green, "hint:");
      out_.append(" ").append(hint).append("\n");
    }
    out_ += '\n';
  }

  std::string finish() && { return std::move(out_); }

 private:
  struct Mark {
    Span span;
    std::uint32_t line;
    char symbol;
    std::string_view colour;
    std::string_view text;
  };

  // A longer line is cut down to this many bytes around its mark.
  static constexpr std::uint32_t widest_line = 160;

  void heading(const Diagnostic& diagnostic, std::string_view colour) {
    std::string place = source_.path;
    if (diagnostic.span.is_somewhere() && diagnostic.span.begin <= source_.text.size()) {
      const auto [line, column] = locator_.position_at(diagnostic.span.begin);
      place += fmt::format("{}{}:{}", place.empty() ? "" : ":", line, column);
    }
    if (!place.empty()) paint(bold, place + ": ");
    paint(colour, fmt::format("{}[{}]:", name_of(diagnostic.severity), diagnostic.code));
    paint(bold, ' ' + diagnostic.message);
    out_ += '\n';
  }

  void excerpt(const std::vector<Mark>& marks) {
    std::uint32_t last_line = 0;
    Span shown;
    for (const Mark& mark : marks) {
      if (last_line != 0 && mark.line == last_line + 2) {
        source_line(last_line + 1, window(last_line + 1, 0));
      } else if (last_line != 0 && mark.line > last_line + 2) {
        paint(blue, fmt::format("{:>{}} :\n", "", gutter_width_));
      }
      if (mark.line != last_line || mark.span.begin > shown.end) {
        shown = window(mark.line, mark.span.begin);
        source_line(mark.line, shown);
      }
      underline(mark, shown);
      last_line = mark.line;
    }
  }

  // The part of a line that is shown, which holds `focus`.
  Span window(std::uint32_t line, std::uint32_t focus) const {
    const Span whole = locator_.line_span(line);
    Span part = whole;
    if (focus > whole.begin + widest_line * 3 / 4)
      part.begin = std::min(whole.end, focus - widest_line / 4);
    part.end = std::min(whole.end, part.begin + widest_line);
    for (std::uint32_t* edge : {&part.begin, &part.end}) {
      while (*edge > whole.begin && *edge < whole.end && (source_.text[*edge] & 0xC0) == 0x80)
        --*edge;
    }
    return part;
  }

  void source_line(std::uint32_t line, Span part) {
    const Span whole = locator_.line_span(line);
    paint(blue, fmt::format("{:>{}} |", line, gutter_width_));
    if (part.end > part.begin) out_ += part.begin > whole.begin ? "…" : " ";
    out_.append(Printable(source_[part]).text).append(part.end < whole.end ? "…\n" : "\n");
  }

  // A span of several lines is marked on its first.
  void underline(const Mark& mark, Span part) {
    const auto column = [&](std::uint32_t offset) {
      return Printable(source_[{part.begin, std::clamp(offset, part.begin, part.end)}]).width;
    };
    const std::size_t from = column(mark.span.begin);
    std::string text(std::max(column(mark.span.end), from + 1) - from, mark.symbol);
    if (!mark.text.empty()) text.append(" ").append(mark.text);
    paint(blue, fmt::format("{:>{}} |", "", gutter_width_));
    out_.append(from + 1, ' ');
    paint(mark.colour, text);
    out_ += '\n';
  }

  void paint(std::string_view colour, std::string_view text) {
    if (use_colour_) {
      fmt::format_to(std::back_inserter(out_), "\x1B[{}m{}\x1B[0m", colour, text);
    } else {
      out_ += text;
    }
  }

  const Source& source_;
  const Locator locator_;
  const bool use_colour_;
  std::size_t gutter_width_ = 0;
  std::string out_;
};

template <class Items, class Render>
std::string json_array(const Items& items, Render render) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : ",").append(render(item));
  return '[' + text + ']';
}

}  // namespace

std::string render_text(const Diagnostics& diagnostics, const Source& source, bool use_colour) {
  if (diagnostics.empty()) return "";
  TextRenderer renderer(source, use_colour);
  for (const Diagnostic& diagnostic : diagnostics) renderer.render(diagnostic);
  return std::move(renderer).finish();
}

std::string json_string(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const auto next = decode_first(text);
    if (!next) {
      out += replacement_character;
    } else if (next->code_point < ' ') {
      out += fmt::format("\\u{:04x}", static_cast<int>(next->code_point));
    } else {
      out.append(text.front() == '"' || text.front() == '\\' ? "\\" : "")
          .append(text, 0, next->size);
    }
    text.remove_prefix(next ? next->size : 1);
  }
  return out + '"';
}

std::string render_json(const Diagnostics& diagnostics, const Source& source) {
  if (diagnostics.empty()) return "";
  const Locator locator(source.text);
  const auto place = [&](Span span) -> std::string {
    if (!span.is_somewhere() || span.end > source.text.size()) return "";
    const Position from = locator.position_at(span.begin);
    const Position to = locator.position_at(span.end);
    return fmt::format(R"("line":{},"column":{},"end_line":{},"end_column":{},)", from.line,
                       from.column, to.line, to.column);
  };
  const auto label = [&](const Label& item) {
    return fmt::format(R"({{{}"text":{}}})", place(item.span), json_string(item.text));
  };
  const auto fix = [&](const Fix& item) {
    return fmt::format(R"({{{}"replacement":{}}})", place(item.span),
                       json_string(item.replacement));
  };
  std::string out;
  for (const Diagnostic& item : diagnostics) {
    fmt::format_to(std::back_inserter(out),
                   R"({{"file":{},{}"severity":"{}","code":"{}","message":{},"caption":{},)"
                   R"("labels":{},"hints":{},"fixes":{}}})"
                   "\n",
                   json_string(source.path), place(item.span), name_of(item.severity), item.code,
                   json_string(item.message), json_string(item.caption),
                   json_array(item.labels, label), json_array(item.hints, json_string),
                   json_array(item.fixes, fix));
  }
  return out;
}

}  // namespace plasma

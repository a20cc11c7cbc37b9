// From the lines of the later stages back to the source.
#include <charconv>

#include "ast/base/containers.h"
#include "ast/source/unicode.h"
#include "driver/system/files.h"
#include "driver/tools/explorer/views.h"

namespace plasma::tools {
namespace {

constexpr auto npos = std::string_view::npos;

template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    visit(line);
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
}

// What follows `marker`, or nothing.
std::string_view after(std::string_view text, std::string_view marker) {
  const std::size_t found = text.find(marker);
  return found == npos ? "" : text.substr(found + marker.size());
}

std::uint32_t leading_number(std::string_view text) {
  std::uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

Span whole_line(const semantic::Module& module, std::uint32_t line) {
  return line == 0 || line > module.locator().line_count() ? Span()
                                                           : module.locator().line_span(line);
}

std::string_view file_name(const semantic::Module& module) {
  return driver::name_of(module.source().path);
}

// LLVM writes `\C3` for a byte that is not plain.
std::string llvm_string(std::string_view text) {
  std::string decoded;
  for (; !text.empty() && text[0] != '"'; text.remove_prefix(text[0] == '\\' ? 3 : 1)) {
    auto byte = static_cast<unsigned char>(text[0]);
    if (byte == '\\') std::from_chars(&text[1], &text[3], byte, 16);
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

}  // namespace

Listing trace_pz(std::string_view text, const semantic::Module& module) {
  const std::string plain = fmt::format("{}:", file_name(module));
  const std::string quoted = quote(file_name(module)) + ':';
  Listing listing;
  for_each_line(text, [&](std::string_view line) {
    constexpr std::string_view marker = " @ ";
    const std::size_t mark = line.starts_with("static ") ? npos : line.find(marker);
    const std::string_view place = mark == npos ? "" : line.substr(mark + marker.size());
    const std::size_t skip = place.starts_with(plain)    ? plain.size()
                             : place.starts_with(quoted) ? quoted.size()
                                                         : place.size();
    listing.text += line.substr(0, mark);
    listing.add("\n", whole_line(module, leading_number(place.substr(skip))));
  });
  return listing;
}

// A location names a subprogram, which names a file. Each comes after the one that it names.
Listing trace_llvm(std::string_view text, const semantic::Module& module) {
  HashMap<std::uint32_t, std::uint32_t> own_lines;  // For each of those that lead to this source.
  for_each_line(text, [&](std::string_view line) {
    if (!line.starts_with('!')) return;
    const std::string_view parent =
        after(line, line.find("= !DILocation(") != npos ? "scope: !" : ", file: !");
    if (llvm_string(after(line, "= !DIFile(filename: \"")) == file_name(module) ||
        own_lines.contains(leading_number(parent))) {
      own_lines[leading_number(line.substr(1))] = leading_number(after(line, "line: "));
    }
  });
  Listing listing;
  for_each_line(text, [&](std::string_view line) {
    constexpr std::string_view marker = " !dbg !";
    const std::size_t mark = line.rfind(marker);
    const auto* own =
        mark == npos ? nullptr : find(own_lines, leading_number(line.substr(mark + marker.size())));
    listing.text += line.substr(0, mark != npos && line[mark - 1] == ',' ? mark - 1 : mark);
    listing.add(mark != npos && line.ends_with('{') ? " {\n" : "\n",
                whole_line(module, own != nullptr ? *own : 0));
  });
  return listing;
}

// Only labels and instructions are kept. The comment on a `.loc` gives the place of what follows.
Listing trace_assembly(std::string_view text, const semantic::Module& module) {
  const std::string marker = fmt::format(" {}:", file_name(module));
  Listing listing;
  Span place;
  for_each_line(text, [&](std::string_view line) {
    if (line.starts_with("\t.loc\t"))
      place = whole_line(module, leading_number(after(line, marker)));
    if (line.starts_with("\t.cfi_endproc")) listing.add("\n", place = {});
    const bool is_instruction = line.starts_with('\t') && !line.starts_with("\t.");
    const bool is_label = line.starts_with(".LBB") ||
                          (!line.empty() && std::string_view("\t .#/").find(line[0]) == npos);
    if (!is_instruction && !is_label) return;
    line = line.substr(0, std::min(line.find(" # "), line.find(" // ")));
    listing.text += line.substr(0, line.find_last_not_of(' ') + 1);
    listing.add("\n", is_instruction ? place : Span());
  });
  return listing;
}

Listing own_paragraphs(const Listing& listing) {
  Listing kept;
  Listing paragraph;
  const auto end_paragraph = [&] {
    if (std::ranges::any_of(paragraph.line_sources, &Span::is_somewhere)) {
      if (!kept.text.empty()) kept.add("\n");
      kept.text += paragraph.text;
      std::ranges::copy(paragraph.line_sources, std::back_inserter(kept.line_sources));
    }
    paragraph = {};
  };
  for_each_line(listing.text,
                [&, source = listing.line_sources.begin()](std::string_view line) mutable {
                  const Span span = *source++;
                  if (line.empty()) return end_paragraph();
                  paragraph.text += line;
                  paragraph.add("\n", span);
                });
  end_paragraph();
  return kept;
}

}  // namespace plasma::tools

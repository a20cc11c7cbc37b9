// The page holds the source as HTML and the views as data, which explorer.js lays out.
#include "driver/system/files.h"
#include "driver/tools/common/assets.h"
#include "driver/tools/common/html.h"
#include "driver/tools/explorer/views.h"

namespace plasma::tools {
namespace {

// Four numbers a line: the source's line, or 0; the columns there that it starts and ends at; and
// how many more lines it goes on for.
std::string places_of(const Listing& listing, const Locator& locator) {
  std::string places;
  for (const Span span : listing.line_sources) {
    if (!span.is_somewhere()) {
      places += "0,0,0,0,";
      continue;
    }
    const auto [line, column] = locator.position_at(span.begin);
    const std::uint32_t end = std::min(span.end, locator.line_span(line).end);
    fmt::format_to(std::back_inserter(places), "{},{},{},{},", line, column,
                   locator.position_at(std::max(end, span.begin)).column,
                   locator.line_at(span.end) - line);
  }
  return places;
}

// One that is the same as the view before it has no text of its own.
std::string views_script(std::span<const View> views, const Locator& locator) {
  std::string script = "const views = [\n";
  for (const View* before = nullptr; const View& view : views) {
    script += fmt::format("{{name:{},summary:{},group:{},notation:{}", script_string(view.name),
                          script_string(view.summary), script_string(view.group),
                          script_string(view.notation));
    if (before == nullptr || before->notation != view.notation ||
        before->listing.text != view.listing.text) {
      script += fmt::format(",text:{},places:[{}]", script_string(view.listing.text),
                            places_of(view.listing, locator));
    }
    script += "},\n";
    before = &view;
  }
  return script + "];\n";
}

std::string source_lines(const semantic::Module& module) {
  const Span whole{module.locator().line_span(1).begin,
                   static_cast<std::uint32_t>(module.source().text.size())};
  const std::string html = source_html(module, whole, [](const semantic::Mention& mention) {
    const std::string about = mention.entity.module->describe(mention.entity).signature;
    return fmt::format(R"(title="{}")", escape_html(about.substr(0, about.find('\n'))));
  });
  std::string lines;
  for (std::size_t begin = 0, end = 0; begin < html.size(); begin = end + 1) {
    end = std::min(html.find('\n', begin), html.size());
    lines.append("<div class=\"line\">").append(html, begin, end - begin).append("</div>");
  }
  return lines;
}

}  // namespace

std::string explorer_page(const semantic::Module& module, std::span<const View> views) {
  const std::string_view name = driver::name_of(module.source().path);
  return page_start(name, fmt::format("<style>\n{}\n{}</style>", assets::theme_css,
                                      assets::explorer_css)) +
         fmt::format(R"(<header>
<h1>Plasma<small>from source to machine</small></h1>
<nav aria-label="Passes"></nav>
</header>
<main>
<section id="source">
<h2>{}<small>Choose a line to follow it through the compiler</small></h2>
<pre tabindex="0">{}</pre>
</section>
<div id="columns"></div>
</main>
<script>
{}
{}
{}</script>
</body>
</html>
)",
                     escape_html(name), source_lines(module), views_script(views, module.locator()),
                     assets::difference_js, assets::explorer_js);
}

}  // namespace plasma::tools

#include "driver/tools/doc/site.h"

#include <algorithm>

#include "ast/base/containers.h"
#include "driver/tools/common/assets.h"
#include "driver/tools/common/html.h"
#include "driver/tools/common/markup.h"

namespace plasma::tools {
namespace {

using semantic::Entity;
using semantic::EntityKind;
using semantic::Module;

bool is_part_of_type(const Entity& entity) {
  return entity.kind == EntityKind::constructor || entity.kind == EntityKind::field;
}

// No module's name has a hyphen, so none can take the place of the index.
std::string page_name(const Module& module) { return fmt::format("module-{}.html", module.name()); }

class Site {
 public:
  Site(std::span<const Module* const> modules, const SiteOptions& options)
      : modules_(modules), options_(options) {
    for (const Module* module : modules) {
      documented_.insert(module);
      by_full_name_.emplace(module->name(), module->entity());
    }
    for (const Module* module : modules) {
      for (const Entity& entity : shown_in(*module)) {
        if (entity.kind != EntityKind::field)
          by_full_name_.emplace(module->name().dot(entity.name), entity);
      }
    }
  }

  std::vector<SiteFile> files() && {
    std::vector<SiteFile> made;
    std::string rows;
    for (const Module* module : modules_) {
      made.push_back({page_name(*module), module_page(*module)});
      const std::string summary = summary_of(module->describe(module->entity()).doc);
      rows +=
          fmt::format("<dt><a href=\"{}\">{}</a></dt>\n<dd>{}</dd>\n", address_of(module->entity()),
                      escape_html(module->name().text()), prose(*module, summary));
    }
    made.push_back({"index.html", page(options_.title, "",
                                       fmt::format("<h1>{}</h1>\n<dl>\n{}</dl>\n",
                                                   escape_html(options_.title), rows))});
    made.push_back({"style.css", fmt::format("{}\n{}", assets::theme_css, assets::doc_css)});
    made.push_back({"search.js",
                    fmt::format("const entries = [\n{}];\n\n{}", search_entries_, assets::doc_js)});
    return made;
  }

 private:
  // A name that starts with `_` is for the module's friends alone.
  bool is_shown(const Entity& entity) const {
    if (entity.is_local || !documented_.contains(entity.module)) return false;
    return options_.shows_private || (entity.is_exported && !entity.name.text().starts_with('_'));
  }

  std::vector<Entity> shown_in(const Module& module) const {
    std::vector<Entity> entities = module.declarations();
    std::erase_if(entities, [&](const Entity& entity) { return !is_shown(entity); });
    return entities;
  }

  // Constructors and fields may share their names, so theirs have that of their type too.
  static std::string anchor_of(const Entity& entity) {
    if (!is_part_of_type(entity)) return fmt::format("{}.{}", name_of(entity.kind), entity.name);
    const semantic::Element* type = &entity.module->declaration(entity);
    while (type->parent->parent != nullptr) type = type->parent;
    return fmt::format("{}.{}.{}", name_of(entity.kind), type->child("name")->attribute("name"),
                       entity.name);
  }

  static std::string address_of(const Entity& entity) {
    const std::string file = percent_encode(page_name(*entity.module));
    return entity.kind == EntityKind::module ? file
                                             : file + '#' + percent_encode(anchor_of(entity));
  }

  std::string prose(const Module& module, std::string_view comment) const {
    return comment_html(comment, [&](std::string_view code) {
      for (const Name scope : {module.name(), Name(), module.name().qualifier(), Name("Builtin")}) {
        if (const Entity* named = find(by_full_name_, scope.dot(Name(code))))
          return address_of(*named);
      }
      return std::string();
    });
  }

  void add_to_search(const Entity& entity, std::string_view comment) {
    const bool is_module = entity.kind == EntityKind::module;
    search_entries_ +=
        fmt::format("[{},{},\"{}\",\"{}\",{}],\n", script_string(entity.name.text()),
                    script_string(is_module ? "" : entity.module->name().text()),
                    name_of(entity.kind), address_of(entity), script_string(summary_of(comment)));
  }

  std::string declaration_html(const Entity& entity) {
    const Module& module = *entity.module;
    const semantic::Description about = module.describe(entity);
    add_to_search(entity, about.doc);
    const std::string anchor = escape_html(anchor_of(entity));
    if (is_part_of_type(entity) && about.doc.empty())
      return fmt::format("<a id=\"{}\"></a>\n", anchor);
    const std::string signature =
        source_html(module, about.header, [&](const semantic::Mention& mention) {
          return is_shown(mention.entity) ? fmt::format("href=\"{}\"", address_of(mention.entity))
                                          : "";
        });
    return fmt::format("<section id=\"{}\"{}>\n<pre class=\"signature\">{}</pre>\n{}</section>\n",
                       anchor, is_part_of_type(entity) ? " class=\"part\"" : "", signature,
                       prose(module, about.doc));
  }

  std::string module_page(const Module& module) {
    const std::string comment = module.describe(module.entity()).doc;
    add_to_search(module.entity(), comment);
    std::string body =
        fmt::format("<h1>{}</h1>\n{}", escape_html(module.name().text()), prose(module, comment));
    std::string contents;
    for (const Entity& entity : shown_in(module)) {
      body += declaration_html(entity);
      if (is_part_of_type(entity)) continue;
      contents += fmt::format("<a class=\"{}\" href=\"#{}\">{}</a>\n", name_of(entity.kind),
                              percent_encode(anchor_of(entity)), escape_html(entity.name.text()));
    }
    return page(module.name().text(), contents, body);
  }

  std::string page(std::string_view title, std::string_view contents, std::string_view body) const {
    return page_start(title,
                      "<link rel=\"stylesheet\" href=\"style.css\">\n<script defer "
                      "src=\"search.js\"></script>") +
           fmt::format(R"(<nav>
<a class="home" href="index.html">{}</a>
<input type="search" placeholder="Press / to search" aria-label="Search">
{}</nav>
<main id="results" hidden></main>
<main id="content">
{}</main>
</body>
</html>
)",
                       escape_html(options_.title), contents, body);
  }

  std::span<const Module* const> modules_;
  const SiteOptions& options_;
  HashSet<const Module*> documented_;
  HashMap<Name, Entity> by_full_name_;
  std::string search_entries_;
};

}  // namespace

std::vector<SiteFile> make_site(std::span<const Module* const> modules,
                                const SiteOptions& options) {
  return Site(modules, options).files();
}

}  // namespace plasma::tools

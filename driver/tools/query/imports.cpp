// Which module imports which.
#include <algorithm>

#include "ast/diagnostics/render.h"
#include "driver/tools/query/questions.h"

namespace plasma::tools {
namespace {

using semantic::Module;

bool is_own(const Module& module) { return !module.is_library() && !module.name().empty(); }

// Every module has `Builtin`, so that says nothing.
std::vector<const Module*> written_imports(const Module& module) {
  std::vector<const Module*> imports = module.imports();
  std::erase_if(imports, [](const Module* import) { return import->name().text() == "Builtin"; });
  return imports;
}

}  // namespace

json::value imports_of(const semantic::Project& project) {
  const auto name_of = [](const Module* module) { return json_text(module->name().text()); };
  json::array modules;
  for (const auto& module : project.modules()) {
    if (!is_own(*module)) continue;
    modules.emplace_back(json::object{{"module", name_of(module.get())},
                                      {"file", json_text(module->source().path)},
                                      {"imports", json_list(written_imports(*module), name_of)}});
  }
  return modules;
}

std::string imports_as_graphviz(const semantic::Project& project) {
  const auto node = [](const Module& module) { return json_string(module.name().text()); };
  std::string text = "digraph imports {\n  node [shape=box, style=dashed];\n";
  std::string edges;
  for (const auto& module : project.modules()) {
    if (!is_own(*module)) continue;
    text += fmt::format("  {} [style=rounded];\n", node(*module));
    for (const Module* import : written_imports(*module)) {
      edges += fmt::format("  {} -> {};\n", node(*module), node(*import));
    }
  }
  return text + edges + '}';
}

}  // namespace plasma::tools

// How large and how intricate modules and their functions are.
#include <algorithm>

#include "ast/tree/tree.h"
#include "driver/tools/query/questions.h"

namespace plasma::tools {
namespace {

using semantic::Element;
using semantic::Module;

struct Tally {
  int statements = 0;
  int decisions = 0;  // McCabe's cyclomatic complexity is one more.
  int nesting = 0;
};

void tally(const Element& element, int depth, Tally& total) {
  const std::string_view kind = element.kind;
  const auto arms = std::ranges::count(element.children, "arms", &Element::role);
  const bool is_match = kind == ast::MatchStmt::kind || kind == ast::MatchExpr::kind;
  const bool is_loop = kind == ast::For::kind;
  const bool short_circuits = kind == ast::Operator::kind && (element.attribute("token") == "and" ||
                                                              element.attribute("token") == "or");
  if (element.role == "statements") ++total.statements;
  if (is_match && arms > 0) total.decisions += static_cast<int>(arms) - 1;
  if (element.role == "condition") ++total.decisions;
  if (is_loop || short_circuits || kind == ast::Try::kind) ++total.decisions;
  if (arms > 0 || is_loop) total.nesting = std::max(total.nesting, ++depth);
  for (const Element* child : element.children) tally(*child, depth, total);
}

json::object function_metrics(const Module& module, const Element& function) {
  Tally total;
  tally(function, 0, total);
  const std::uint32_t line = module.locator().line_at(function.span.begin);
  return {{"name", json_text(function.child("name")->attribute("name"))},
          {"line", line},
          {"lines", module.locator().line_at(function.span.end) - line + 1},
          {"parameters", std::ranges::count(function.children, "params", &Element::role)},
          {"statements", total.statements},
          {"complexity", total.decisions + 1},
          {"nesting", total.nesting}};
}

json::object module_metrics(const Module& module) {
  enum class Holds : std::uint8_t { nothing, comment, code };
  const Locator& locator = module.locator();
  const bool ends_in_newline =
      locator.line_span(locator.line_count()).begin == module.source().text.size();
  std::vector<Holds> lines(locator.line_count() - (ends_in_newline ? 1 : 0));
  std::uint32_t line = 1;
  const auto mark = [&](Span span, Holds what) {
    if (span.begin == span.end) return;
    while (locator.line_span(line).end < span.begin) ++line;
    for (lines[line - 1] = what;
         line < lines.size() && locator.line_span(line + 1).begin < span.end;)
      lines[line++] = what;
  };
  for (const Span comment : module.tokens().comments) mark(comment, Holds::comment);
  line = 1;
  for (const ast::Token& token : module.tokens().tokens) mark(token.span, Holds::code);

  json::array functions;
  for (const Element* item : module.root().children) {
    if (item->kind == ast::Function::kind) functions.emplace_back(function_metrics(module, *item));
  }
  const std::vector<semantic::Entity> declared = module.declarations();
  json::object object{
      {"module", json_text(module.name().text())},
      {"file", json_text(module.source().path)},
      {"lines", lines.size()},
      {"code_lines", std::ranges::count(lines, Holds::code)},
      {"comment_lines", std::ranges::count(lines, Holds::comment)},
      {"blank_lines", std::ranges::count(lines, Holds::nothing)},
      {"declarations", declared.size()},
      {"exports", std::ranges::count(declared, true, &semantic::Entity::is_exported)}};
  object["functions"] = std::move(functions);
  return object;
}

}  // namespace

json::value metrics_of(const semantic::Project& project) {
  std::vector<const Module*> own;
  for (const auto& module : project.modules()) {
    if (module->has_source() && !module->is_library()) own.push_back(module.get());
  }
  std::vector<json::object> results(own.size());
  project.for_each(own.size(),
                   [&](std::size_t index) { results[index] = module_metrics(*own[index]); });
  return json::array(std::move_iterator(results.begin()), std::move_iterator(results.end()));
}

}  // namespace plasma::tools

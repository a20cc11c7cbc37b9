// The features that show what code means.
#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "driver/tools/common/highlight.h"
#include "driver/tools/common/markup.h"
#include "driver/tools/lsp/features.h"

namespace plasma::lsp {
namespace {

using semantic::Entity;
using semantic::EntityKind;
using semantic::Mention;
using semantic::Module;
using tools::json_text;

json::object location(const std::string& uri, Positions& positions, Span span) {
  return {{"uri", uri}, {"range", positions.range(span)}};
}

std::string hover_text(const Entity& entity, const Module& viewer) {
  const semantic::Description about = entity.module->describe(entity);
  std::string text = tools::code_markdown(about.signature);
  const bool shows_type =
      entity.kind == EntityKind::constructor ||
      (entity.kind == EntityKind::constant && about.signature.find(':') == std::string::npos);
  if (shows_type && !about.type.empty()) text += fmt::format("\n\nType: `{}`", about.type);
  if (entity.module != &viewer && entity.kind != EntityKind::module)
    text += fmt::format("\n\nFrom `{}`", entity.module->name());
  return about.doc.empty() ? text
                           : fmt::format("{}\n\n{}", text, tools::comment_markdown(about.doc));
}

json::object symbol_json(Request& request, const Entity& entity) {
  const semantic::Element& declaration = request.module.declaration(entity);
  return {{"name", json_text(entity.name.text())},
          {"kind", numbers_of(entity.kind).symbol},
          {"detail", json_text(request.module.describe(entity).type)},
          {"range", request.positions.range(declaration.span)},
          {"selectionRange", request.positions.range(entity.span)},
          {"children", json::array()}};
}

bool holds_ignoring_case(std::string_view text, std::string_view part) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

}  // namespace

KindNumbers numbers_of(EntityKind kind) {
  using enum EntityKind;
  switch (kind) {
    case module:
      return {2, 9};
    case function:
      return {12, 3};
    case constant:
      return {14, 21};
    case constructor:
      return {22, 20};  // An enum member.
    case field:
      return {8, 5};
    case type:
    case alias:
      return {10, 13};  // An enum.
    case resource:
      return {11, 8};  // An interface.
    case type_variable:
      return {26, 25};
    case parameter:
    case variable:
      break;
  }
  return {13, 6};
}

json::object markdown(std::string_view text) {
  return {{"kind", "markdown"}, {"value", json_text(text)}};
}

json::value hover(Request& request) {
  const Module& module = request.module;
  const auto answer = [&](const std::string& text, Span span) {
    return json::object{{"contents", markdown(text)}, {"range", request.positions.range(span)}};
  };
  if (const Mention* mention = module.mention_at(request.offset()))
    return answer(hover_text(mention->entity, module), mention->span);

  const semantic::Element* element = &module.element_at(request.offset());
  if (element->kind == "Operator") element = element->parent;
  const std::string type = module.type(*element);
  const std::vector<std::string> resources =
      element->kind == "Call" ? module.resources(*element) : std::vector<std::string>();
  if (type.empty() && resources.empty()) return nullptr;
  return answer(
      tools::code_markdown(fmt::format("{}{}{}", type, type.empty() || resources.empty() ? "" : " ",
                                       fmt::join(resources, " "))),
      element->span);
}

json::value definition(Request& request) {
  const Mention* mention = request.module.mention_at(request.offset());
  if (mention == nullptr || !mention->entity.span.is_somewhere()) return nullptr;
  const Module& owner = *mention->entity.module;
  Positions positions = request.documents.positions_in(owner);
  return location(request.documents.uri_of(owner), positions, mention->entity.span);
}

json::value references(Request& request) {
  const Mention* target = request.module.mention_at(request.offset());
  if (target == nullptr) return nullptr;
  const bool wants_declaration = request.params.at("context").at("includeDeclaration").as_bool();
  json::array locations;
  const Module* module = nullptr;
  std::string uri;
  std::optional<Positions> positions;
  for (const auto& [holder, mention] : request.project.references(target->entity)) {
    if (mention.is_declaration && !wants_declaration) continue;
    if (std::exchange(module, holder) != holder) {
      uri = request.documents.uri_of(*module);
      positions = request.documents.positions_in(*module);
    }
    locations.emplace_back(location(uri, *positions, mention.span));
  }
  return locations;
}

json::value document_highlights(Request& request) {
  const Mention* target = request.module.mention_at(request.offset());
  if (target == nullptr) return nullptr;
  json::array found;
  for (const Mention& mention : request.module.mentions()) {
    if (mention.entity == target->entity)
      found.emplace_back(json::object{{"range", request.positions.range(mention.span)}});
  }
  return found;
}

json::value outline(Request& request) {
  json::array symbols;
  for (const Entity& entity : request.module.declarations()) {
    if (entity.name.empty()) continue;
    const bool is_part = entity.kind == EntityKind::constructor || entity.kind == EntityKind::field;
    json::array& siblings =
        is_part && !symbols.empty() ? symbols.back().at("children").as_array() : symbols;
    siblings.emplace_back(symbol_json(request, entity));
  }
  return symbols;
}

// Five numbers a token: its line and start, each relative to the token before, its length, its
// style, and no modifiers. A token that has several lines is given as one for each.
json::value semantic_tokens(Request& request) {
  const std::string& text = request.module.source().text;
  json::array data;
  Positions::Point previous{};
  for (auto [span, style, mention] : tools::highlights(request.module, {0})) {
    while (span.begin < span.end) {
      const Positions::Point start = request.positions.point(span.begin);
      const std::uint32_t end = std::min(span.end, request.positions.end_of_line(start.line));
      if (end > span.begin) {
        data.insert(
            data.end(),
            {start.line - previous.line,
             start.character - (start.line == previous.line ? previous.character : 0),
             request.positions.point(end).character - start.character, static_cast<int>(style), 0});
        previous = start;
      }
      span.begin = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
  }
  json::object tokens;
  tokens["data"] = std::move(data);
  return tokens;
}

json::value workspace_symbols(Documents& documents, std::string_view query) {
  constexpr std::size_t most_symbols = 500;
  json::array symbols;
  for (const semantic::Project* project : documents.projects()) {
    for (const auto& module : project->modules()) {
      if (!module->is_input()) continue;
      std::optional<Positions> positions;
      for (const Entity& entity : module->declarations()) {
        if (entity.name.empty() || !holds_ignoring_case(entity.name.text(), query)) continue;
        if (symbols.size() == most_symbols) return symbols;
        if (!positions) positions = documents.positions_in(*module);
        symbols.emplace_back(json::object{
            {"name", json_text(entity.name.text())},
            {"kind", numbers_of(entity.kind).symbol},
            {"containerName", json_text(module->name().text())},
            {"location", location(documents.uri_of(*module), *positions, entity.span)}});
      }
    }
  }
  return symbols;
}

json::object diagnostic_json(const Diagnostic& diagnostic, const std::string& uri,
                             Positions& positions) {
  std::string message = diagnostic.message;
  if (!diagnostic.caption.empty()) message += '\n' + diagnostic.caption;
  for (const std::string& hint : diagnostic.hints) message += "\nhint: " + hint;
  const auto related = [&](const Label& label) {
    return json::object{{"location", location(uri, positions, label.span)},
                        {"message", json_text(label.text)}};
  };
  return {{"range", positions.range(diagnostic.span)},
          {"severity", diagnostic.severity == Severity::error ? 1 : 2},
          {"code", diagnostic.code},
          {"source", "plasma"},
          {"message", json_text(message)},
          {"relatedInformation", tools::json_list(diagnostic.labels, related)}};
}

json::array diagnostics_of(Documents& documents, const Module& module) {
  const Diagnostics diagnostics = module.diagnostics();
  if (diagnostics.empty()) return {};
  Positions positions = documents.positions_in(module);
  const std::string uri = documents.uri_of(module);
  return tools::json_list(
      diagnostics, [&](const Diagnostic& item) { return diagnostic_json(item, uri, positions); });
}

}  // namespace plasma::lsp

// Elements, entities and mentions as JSON.
#include <fmt/format.h>

#include "ast/diagnostics/render.h"
#include "driver/commands/command_line.h"
#include "driver/commands/console.h"
#include "driver/tools/messages.h"
#include "driver/tools/query/questions.h"

namespace plasma::tools {
namespace {

using semantic::Element;
using semantic::Entity;
using semantic::Module;

json::value span_json(const Module& module, Span span) {
  if (!span.is_somewhere()) return nullptr;
  const Position from = module.locator().position_at(span.begin);
  const Position to = module.locator().position_at(span.end);
  return json::array{from.line, from.column, to.line, to.column};
}

void add_unless_empty(json::object& object, std::string_view key, std::string_view text) {
  if (!text.empty()) object[key] = json_text(text);
}

json::object entity_json(const Entity& entity) {
  const Module& owner = *entity.module;
  json::object object{{"name", json_text(entity.name.text())},
                      {"kind", name_of(entity.kind)},
                      {"module", json_text(owner.name().text())},
                      {"file", json_text(owner.source().path)}};
  object["span"] = span_json(owner, entity.span);
  return object;
}

json::object described_json(const Entity& entity) {
  json::object object = entity_json(entity);
  const semantic::Description about = entity.module->describe(entity);
  object["exported"] = entity.is_exported;
  add_unless_empty(object, "signature", about.signature);
  add_unless_empty(object, "type", about.type);
  if (!about.resources.empty()) object["resources"] = json_list(about.resources, json_text);
  add_unless_empty(object, "doc", about.doc);
  return object;
}

json::object element_json(const Module& module, const Element& element) {
  json::object object;
  object["kind"] = element.kind;
  add_unless_empty(object, "role", element.role);
  object["span"] = span_json(module, element.span);
  for (const auto& [name, value] : element.attributes) object[name] = json_text(value);
  return object;
}

// As `element_json`, but straight to text, since a tree may have millions of elements.
void write_subtree(const Module& module, const Element& element, std::string& text) {
  const auto [line, column] = module.locator().position_at(element.span.begin);
  const auto [end_line, end_column] = module.locator().position_at(element.span.end);
  text.append(R"({"kind":")").append(element.kind);
  if (!element.role.empty()) text.append(R"(","role":")").append(element.role);
  fmt::memory_buffer span;
  fmt::format_to(fmt::appender(span), R"(","span":[{},{},{},{}])", line, column, end_line,
                 end_column);
  text.append(span.data(), span.size());
  for (const auto& [name, value] : element.attributes) {
    text.append(",\"").append(name).append("\":").append(json_string(value));
  }
  for (const Element* child : element.children) {
    text += child == element.children.front() ? R"(,"children":[)" : ",";
    write_subtree(module, *child, text);
  }
  text += element.children.empty() ? "}" : "]}";
}

}  // namespace

json::value tokens_of(const Module& module) {
  return json_list(module.tokens().tokens, [&](const ast::Token& token) {
    json::object object;
    object["kind"] = info(token.kind).name;
    object["span"] = span_json(module, token.span);
    object["text"] = json_text(module.source()[token.span]);
    return object;
  });
}

std::string tree_of(const Module& module) {
  std::string text;
  write_subtree(module, module.root(), text);
  return text;
}

json::value declarations_of(const Module& module) {
  return json_list(module.declarations(), described_json);
}

json::value mentions_of(const Module& module) {
  return json_list(module.mentions(), [&](const semantic::Mention& mention) {
    json::object object;
    object["span"] = span_json(module, mention.span);
    object["declaration"] = entity_json(mention.entity);
    return object;
  });
}

json::value element_at(const Module& module, std::uint32_t offset) {
  const auto full_json = [&](const Element& element) {
    json::object object = element_json(module, element);
    if (const std::optional<Entity> entity = module.entity(element))
      object["declaration"] = described_json(*entity);
    add_unless_empty(object, "type", module.type(element));
    const std::vector<std::string> resources = module.resources(element);
    if (!resources.empty()) object["resources"] = json_list(resources, json_text);
    return object;
  };
  const Element& element = module.element_at(offset);
  json::object object = full_json(element);
  object["text"] = json_text(module.text(element));
  object["children"] = json_list(
      element.children, [&](const Element* child) { return element_json(module, *child); });
  json::array parents;
  for (const Element* parent = element.parent; parent != nullptr; parent = parent->parent) {
    parents.emplace_back(full_json(*parent));
  }
  object["parents"] = std::move(parents);
  const semantic::Scope scope = module.scope_at(offset);
  object["scope"] = json::object{{"role", scope.role}, {"span", span_json(module, scope.span)}};
  return object;
}

json::value visible_at(const Module& module, std::uint32_t offset) {
  return json_list(module.visible_at(offset, module.qualifiers_at(offset)),
                   [](const semantic::Visible& visible) {
                     return json::object{{"name", json_text(visible.name.text())},
                                         {"declaration", entity_json(visible.entity)}};
                   });
}

json::value references_at(const semantic::Project& project, const Module& module,
                          std::uint32_t offset) {
  const semantic::Mention* mention = module.mention_at(offset);
  if (mention == nullptr) {
    Diagnostics faults;
    faults.report({offset, offset}, messages::nothing_named);
    driver::print_diagnostics(faults, module.source());
    throw driver::Exit{1};
  }
  return json_list(project.references(mention->entity), [](const semantic::Reference& reference) {
    json::object object;
    object["file"] = json_text(reference.module->source().path);
    object["span"] = span_json(*reference.module, reference.mention.span);
    object["declares"] = reference.mention.is_declaration;
    return object;
  });
}

}  // namespace plasma::tools

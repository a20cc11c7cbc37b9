// Declarations, types and doc comments as text.
#include <algorithm>

#include "driver/semantic/index.h"

namespace plasma::semantic {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

void strip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(characters)));
}

// Appends each line of a comment, less its markers and the one space after them.
void append_comment(std::string& doc, std::string_view comment) {
  const bool is_block = comment.starts_with("/*");
  if (is_block) {
    comment = comment.substr(1, comment.size() - 2);  // Less its slashes.
    comment = comment.substr(0, comment.find_last_not_of('*') + 1);
  }
  strip(comment, is_block ? "*" : "/");
  while (true) {
    const std::size_t end = comment.find('\n');
    std::string_view line = comment.substr(0, end);
    if (is_block) strip(line, blanks);
    if (is_block && line.starts_with('*')) line.remove_prefix(1);
    if (line.starts_with(' ')) line.remove_prefix(1);
    doc.append(trim_end(line)).append("\n");
    if (end == std::string_view::npos) return;
    comment.remove_prefix(end + 1);
  }
}

std::string doc_comment(const Module& module, std::span<const Span> comments, std::uint32_t start) {
  const Locator& locator = module.locator();
  // A constructor may come after its `=` or `|`.
  const auto starts_line = [&](std::uint32_t offset) {
    const Span line = locator.line_span(locator.line_at(offset));
    return module.source().text.find_first_not_of(" \t=|", line.begin) == offset;
  };
  if (!starts_line(start)) return "";
  const auto end = std::ranges::lower_bound(comments, start, {}, &Span::begin);
  auto first = end;
  for (; first != comments.begin(); start = (--first)->begin) {
    if (locator.line_at(first[-1].end) + 1 != locator.line_at(start) ||
        !starts_line(first[-1].begin))
      break;
  }
  std::string doc;
  for (const Span comment : std::span(first, end)) append_comment(doc, module.source()[comment]);
  std::string_view text = trim_end(doc);
  strip(text, "\r\n");
  return std::string(text);
}

// A declaration, up to where its workings start.
Span header_of(const Module& module, const Element& declaration) {
  const Source& source = module.source();
  Span span = declaration.span;
  const auto end_before = [&](const Element* part, std::string_view opener) {
    if (part == nullptr) return;
    const std::string_view text = source[{span.begin, part->span.begin}];
    span.end = span.begin +
               trim_end(text.substr(0, opener.empty() ? text.size() : text.rfind(opener))).size();
  };
  for (const std::string_view modifier : {"export", "entrypoint", "export"}) {
    if (!source[span].starts_with(modifier) || declaration.parent != &module.root()) continue;
    span.begin = source.text.find_first_not_of(blanks, span.begin + modifier.size());
  }
  end_before(declaration.child("body"), "");
  end_before(declaration.child("foreign"), "foreign");
  if (declaration.attribute("visibility") == "opaque") {
    end_before(declaration.child("constructors"), "=");
    end_before(declaration.child("parent"), "from");
  }
  if (declaration.child("type") != nullptr && source[span].find('\n') != std::string_view::npos) {
    end_before(declaration.child("value"), "=");
  }
  return span;
}

std::vector<std::string> show_resources(std::span<const Effect> effects, Name viewer) {
  std::vector<std::string> shown;
  for (const auto& [resource, access] : effects) {
    if (resource.empty()) continue;
    shown.push_back(fmt::format("{} {}", access == Access::uses ? "uses" : "observes",
                                show_name(resource, viewer)));
  }
  std::ranges::sort(shown);
  shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
  return shown;
}

}  // namespace

const Element& Module::declaration(const Entity& entity) const {
  const Element& name = element_at(entity.span.begin);
  return name.parent != nullptr ? *name.parent : name;
}

Description Module::describe(const Entity& entity) const {
  using enum EntityKind;
  Description about;
  if (const auto typed = index_->type_of(entity)) {
    about.type = show_type(*typed->table, typed->type, name());
    if (const auto* callable = as<FunctionType>((*typed->table)[typed->type].form)) {
      about.resources = show_resources((*typed->table)[callable->effects], name());
    }
  }
  const std::string_view lead = entity.kind == module          ? "module "
                                : entity.kind == type_variable ? "'"
                                : entity.kind == variable      ? "var "
                                                               : "";
  about.signature =
      fmt::format("{}{}{}{}", lead, entity.name, about.type.empty() ? "" : " : ", about.type);
  if (!has_source() || !entity.span.is_somewhere() || entity.kind == type_variable) return about;

  const Element& declared = declaration(entity);
  const std::uint32_t start =
      entity.kind == module ? tokens().tokens.front().span.begin : declared.span.begin;
  about.doc = doc_comment(*this, unit_->work.tree->comments, start);
  if (entity.kind == module || entity.kind == variable || entity.kind == parameter) return about;
  about.header = header_of(*this, declared);
  about.signature = source()[about.header];
  for (const Element* child : declared.children) {
    if (child->kind == ast::Parameter::kind) about.parameters.push_back(child->span);
  }
  return about;
}

std::string Module::type(const Element& element) const {
  if (element.kind == ast::Parenthesised::kind) return type(*element.children.front());
  const Typing& typing = index_->typing();
  const auto types = typing.types_at(element.span);
  if (types.empty() && element.kind != ast::Call::kind) {
    const std::optional<Entity> named = entity(element);
    const auto typed = named ? named->module->index_->type_of(*named) : std::nullopt;
    return typed ? show_type(*typed->table, typed->type, name()) : "";
  }
  std::string text;
  for (const TypeId type : types) {
    if (type == TypeTable::unknown) return "";
    text.append(text.empty() ? "" : ", ").append(show_type(typing.table(), type, name()));
  }
  return types.size() > 1 ? '(' + text + ')' : text;
}

std::vector<std::string> Module::resources(const Element& element) const {
  return show_resources(index_->typing().effects_within(element.span), name());
}

}  // namespace plasma::semantic

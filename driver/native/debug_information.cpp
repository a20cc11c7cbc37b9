#include "driver/native/debug_information.h"

#include <algorithm>

#include <fmt/core.h>

namespace plasma::native {
namespace {

// Removes the first item from a list, and gives it.
std::string_view take_item(std::string_view& list, std::string_view separator) {
  const std::string_view item = list.substr(0, list.find(separator));
  list.remove_prefix(std::min(list.size(), item.size() + separator.size()));
  return item;
}

bool mentions(std::string_view node, std::string_view word) {
  return node.find(word) != std::string_view::npos;
}

// What follows `label: `, without quotes. Empty if there is none.
std::string_view field(std::string_view node, std::string_view label) {
  take_item(node, fmt::format("{}: ", label));
  if (!node.starts_with('"')) return node.substr(0, node.find_first_of(",)"));
  return node.substr(1, node.find('"', 1) - 1);
}

}  // namespace

DebugInformation::DebugInformation(std::string_view code) {
  while (!code.empty()) {
    Node node = take_item(code, "\n");
    if (!node.starts_with('!')) continue;
    const std::string_view number = take_item(node, " = ");
    numbered_[number] = node;
    if (mentions(node, "!DIGlobalVariable(")) variables_[field(node, "name")] = node;
    if (mentions(node, "DISPFlagDefinition") && !mentions(node, "DISPFlagLocalToUnit")) {
      functions_[field(node, mentions(node, "linkageName: ") ? "linkageName" : "name")] = node;
    }
  }
}

std::optional<Prototype> DebugInformation::defined_as(std::string_view symbol) const {
  return prototype(follow(find(functions_, symbol), "type"));
}

std::optional<Prototype> DebugInformation::pointed_to_by(std::string_view variable) const {
  const Node pointer = follow(find(variables_, variable), "type");
  return prototype(underlying(follow(pointer, "baseType")));
}

DebugInformation::Node DebugInformation::find(const Nodes& nodes, std::string_view key) {
  const auto found = nodes.find(key);
  return found == nodes.end() ? Node() : found->second;
}

DebugInformation::Node DebugInformation::follow(Node node, std::string_view label) const {
  return find(numbered_, field(node, label));
}

// Without what makes no difference to a call.
DebugInformation::Node DebugInformation::underlying(Node type) const {
  for (const char* tag : {"DW_TAG_typedef", "DW_TAG_const_type", "DW_TAG_volatile_type",
                          "DW_TAG_restrict_type", "DW_TAG_enumeration_type"}) {
    if (field(type, "tag") == tag) return underlying(follow(type, "baseType"));
  }
  return type;
}

std::string DebugInformation::spell(Node type) const {
  type = underlying(type);
  if (type.empty()) return "void";
  const std::string_view tag = field(type, "tag");
  const Node target = follow(type, "baseType");
  if (tag == "DW_TAG_pointer_type") {
    return spell(target) + (field(target, "tag") == "DW_TAG_const_type" ? " const*" : "*");
  }
  if (tag.ends_with("reference_type")) return spell(target) + '&';
  if (mentions(type, "!DISubroutineType(")) return "function";
  const std::string_view name = field(type, "name");
  return std::string(name == "_Bool" ? "bool" : name.empty() ? "struct" : name);
}

// The types are a list such as `!{!3, !4, null}`, where null is `void` as the first, and else
// `...`.
std::optional<Prototype> DebugInformation::prototype(Node type) const {
  std::string_view types = follow(type, "types");
  if (!types.starts_with("!{")) return std::nullopt;
  types = types.substr(2, types.size() - 3);
  Prototype found{spell(find(numbered_, take_item(types, ", ")))};
  while (!types.empty()) {
    const Node param = find(numbered_, take_item(types, ", "));
    found.params.push_back(param.empty() ? "..." : spell(param));
  }
  return found;
}

}  // namespace plasma::native

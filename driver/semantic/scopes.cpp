// What can be written at a place. Text that is being typed seldom parses, so the words around the
// place come from its tokens, and only their meaning from the symbol table.
#include <algorithm>

#include "driver/semantic/index.h"

namespace plasma::semantic {
namespace {

using ast::Token;
using ast::TokenKind;
using precore::Namespace;

std::span<const Token> tokens_before(const Module& module, std::uint32_t offset) {
  const std::vector<Token>& all = module.tokens().tokens;
  return {all.begin(), std::ranges::lower_bound(
                           all, offset, {}, [](const Token& token) { return token.span.begin; })};
}

// Takes the last token off if it is a `kind`.
bool drop(std::span<const Token>& tokens, TokenKind kind) {
  if (tokens.empty() || tokens.back().kind != kind) return false;
  tokens = tokens.first(tokens.size() - 1);
  return true;
}

std::vector<Name> qualifiers_ending(std::span<const Token> tokens) {
  std::vector<Name> names;
  while (drop(tokens, TokenKind::dot)) {
    // A value that has no name has an empty one.
    names.push_back(!tokens.empty() && tokens.back().kind == TokenKind::identifier
                        ? tokens.back().value
                        : Name());
    if (!drop(tokens, TokenKind::identifier)) break;
  }
  std::ranges::reverse(names);
  return names;
}

// A variable is of no use before its declaration, nor in the value that it is being given.
bool is_ready(const Module& module, const Entity& variable, std::uint32_t offset) {
  const Element* holder = &module.declaration(variable);
  while (holder->parent != nullptr && holder->role != "statements" && holder->role != "arms" &&
         holder->role != "params")
    holder = holder->parent;
  return offset > (holder->kind == ast::Assign::kind ? holder->span.end : variable.span.end);
}

const Entity* find_named(const std::vector<Visible>& visible, Name name,
                         std::initializer_list<EntityKind> kinds) {
  const auto found = std::ranges::find_if(visible, [&](const Visible& candidate) {
    return candidate.name == name && std::ranges::count(kinds, candidate.entity.kind) > 0;
  });
  return found == visible.end() ? nullptr : &found->entity;
}

}  // namespace

std::vector<Visible> Module::Index::fields_of(const Entity& value) {
  const auto typed = value.module->index_->type_of(value);
  const auto* type = typed ? as<NamedType>((*typed->table)[typed->type].form) : nullptr;
  const Module* owner = type != nullptr ? module_named(type->name.qualifier()) : nullptr;
  if (owner == nullptr) return {};
  std::vector<Visible> fields;
  const auto& declared = owner->unit_->published.names()->symbols;
  for (const precore::Symbol& symbol : declared.all<precore::Symbol>()) {
    if (!symbol.is_readable || declared[symbol.type].full_name != type->name) continue;
    const Entity field = entity_of(symbol);
    if (field.is_exported || owner == &module_) fields.push_back({symbol.name, field});
  }
  return fields;
}

void Module::Index::add_visible(precore::SpaceId space, Namespace name_space, std::uint32_t offset,
                                std::vector<Visible>& found) {
  HashSet<Name> hidden;
  for (const precore::Entry* entry : symbols()->visible(space, name_space)) {
    std::optional<Entity> entity = entity_of(entry->referent);
    if (!entity && is<precore::ModuleName>(entry->referent)) {
      entity = {&module_, EntityKind::module, true, false, 0, entry->name, {}};
    }
    if (!entity || (entity->kind == EntityKind::variable && !is_ready(module_, *entity, offset)))
      continue;
    if (hidden.contains(entry->name)) continue;
    if (!entry->is_constructor()) hidden.insert(entry->name);
    found.push_back({entry->name, *entity});
  }
}

Scope Module::scope_at(std::uint32_t offset) const {
  const precore::SymbolTable* symbols = index_->symbols();
  if (symbols == nullptr) return {"module", root().span};
  const precore::Space& space = (*symbols)[symbols->space_at(offset)];
  return {space.role, space.extent.is_somewhere() ? space.extent : root().span};
}

std::vector<Visible> Module::visible_at(std::uint32_t offset,
                                        std::span<const Name> qualifiers) const {
  const precore::SymbolTable* symbols = index_->symbols();
  if (symbols == nullptr) return {};
  // The end of an unfinished construct is still inside it.
  precore::SpaceId space =
      symbols->space_at(offset == 0 || source().text[offset - 1] == '}' ? offset : offset - 1);
  std::vector<Visible> found;
  for (const Namespace name_space :
       {Namespace::value, Namespace::type, Namespace::resource, Namespace::module}) {
    index_->add_visible(space, name_space, offset, found);
  }
  for (const Name qualifier : qualifiers) {
    using enum EntityKind;
    const precore::Found step =
        space ? symbols->search(space, Namespace::module, qualifier) : precore::Found();
    if (step.empty()) {
      const Entity* value = find_named(found, qualifier, {variable, parameter, constant, field});
      found = value != nullptr ? index_->fields_of(*value) : std::vector<Visible>();
      space = {};
      continue;
    }
    found.clear();
    space = as<precore::ModuleName>(step[0]->referent)->below;
    index_->add_visible(space, Namespace::module, offset, found);
    const std::optional<Entity> named = index_->entity_of(step[0]->referent);
    for (const Entity& member : named ? named->module->declarations() : std::vector<Entity>()) {
      if (member.kind != field && (member.is_exported || member.module == this))
        found.push_back({member.name, member});
    }
  }
  return found;
}

std::vector<Name> Module::qualifiers_at(std::uint32_t offset) const {
  std::span<const Token> before = tokens_before(*this, offset);
  if (!before.empty() && before.back().kind != TokenKind::dot && before.back().span.end >= offset) {
    drop(before, before.back().kind);
  }
  return qualifiers_ending(before);
}

std::optional<CallSite> Module::call_at(std::uint32_t offset) const {
  std::span<const Token> before = tokens_before(*this, offset);
  std::size_t commas = 0;
  for (int depth = 0; !before.empty();) {
    const TokenKind kind = before.back().kind;
    drop(before, kind);
    const bool opens = kind == TokenKind::open_paren || kind == TokenKind::open_bracket ||
                       kind == TokenKind::open_array || kind == TokenKind::open_brace;
    if (ast::is_closer(kind) || kind == TokenKind::close_brace) ++depth;
    if (kind == TokenKind::comma && depth == 0) ++commas;
    if (!opens || depth-- > 0) continue;
    if (kind == TokenKind::open_brace) break;
    drop(before, TokenKind::bang);
    if (kind == TokenKind::open_paren && !before.empty() &&
        before.back().kind == TokenKind::identifier) {
      const Token& callee = before.back();
      if (const Mention* known = mention_at(callee.span.begin))
        return CallSite{known->entity, commas};
      const auto visible = visible_at(offset, qualifiers_at(callee.span.end));
      using enum EntityKind;
      const Entity* named =
          find_named(visible, callee.value, {function, constructor, variable, parameter});
      return named != nullptr ? std::optional(CallSite{*named, commas}) : std::nullopt;
    }
    // These brackets are one argument of whatever holds them.
    depth = 0;
    commas = 0;
  }
  return std::nullopt;
}

}  // namespace plasma::semantic

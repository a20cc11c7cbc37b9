// From the symbol tables to entities and their mentions.
#include <algorithm>

#include "ast/source/unicode.h"
#include "driver/semantic/index.h"

namespace plasma::semantic {
namespace {

EntityKind kind_of(precore::SymbolKind kind) {
  switch (kind) {
    case precore::SymbolKind::function:
      return EntityKind::function;
    case precore::SymbolKind::constant:
      return EntityKind::constant;
    case precore::SymbolKind::constructor:
      return EntityKind::constructor;
    case precore::SymbolKind::field:
      return EntityKind::field;
    case precore::SymbolKind::type:
      return EntityKind::type;
    case precore::SymbolKind::alias:
      return EntityKind::alias;
    case precore::SymbolKind::resource:
      break;
  }
  return EntityKind::resource;
}

EntityKind kind_of(const precore::Variable& variable) {
  if (variable.function) return EntityKind::function;
  return variable.kind == precore::Variable::Kind::parameter ? EntityKind::parameter
                                                             : EntityKind::variable;
}

std::uint64_t key_of(precore::TypeParameter param) {
  return std::uint64_t{param.space.index} << 32 | param.index;
}

bool is_spelt(std::string_view text, Name name) {
  return text == name.text() || to_nfc(text) == name.text();
}

constexpr auto start_of = [](const auto& mention) { return mention.span.begin; };

}  // namespace

std::string_view name_of(EntityKind kind) {
  constexpr std::array names{"module",    "function", "constant",     "constructor",
                             "field",     "type",     "alias",        "resource",
                             "parameter", "variable", "type variable"};
  return names[static_cast<std::size_t>(kind)];
}

const Module* Module::Index::module_named(Name name) const {
  const auto& known = imports_.get([&] {
    HashMap<Name, const Module*> modules{{module_.name(), &module_}};
    for (const Module* import : module_.imports()) modules.emplace(import->name(), import);
    return modules;
  });
  const auto* found = find(known, name);
  return found != nullptr ? *found : nullptr;
}

// `symbol` may be from before its module's last edit, so only its id is trusted.
Entity Module::Index::entity_of(const precore::Symbol& symbol) const {
  const Module* owner = module_named(symbol.id.module);
  const precore::Symbol& current = owner->unit_->published.names()->symbols[symbol.id.index];
  return {owner,
          kind_of(current.kind),
          false,
          current.visibility != ast::Visibility::hidden,
          symbol.id.index.index,
          current.name,
          current.span};
}

std::optional<Entity> Module::Index::entity_of(const precore::Referent& referent) {
  using Result = std::optional<Entity>;
  const auto gather_type_variables = [&] {
    HashMap<std::uint64_t, Entity> declared;
    for (const precore::Entry& entry : symbols()->all<precore::Entry>()) {
      const auto* param = as<precore::TypeParameter>(entry.referent);
      if (param == nullptr) continue;
      const auto number = static_cast<std::uint32_t>(declared.size());
      declared.emplace(key_of(*param), Entity{&module_, EntityKind::type_variable, true, false,
                                              number, entry.name, entry.span});
    }
    return declared;
  };
  return match(
      referent, [](precore::Broken) { return Result(); },
      [&](const precore::Symbol* symbol) { return Result(entity_of(*symbol)); },
      [&](precore::VarId id) {
        const precore::Variable& variable = (*work_.precore)[id];
        return Result(
            {&module_, kind_of(variable), true, false, id.index, variable.name, variable.span});
      },
      [&](precore::TypeParameter param) {
        return Result(type_variables_.get(gather_type_variables).at(key_of(param)));
      },
      [&](const precore::ModuleName& name) {
        return name.module != nullptr ? Result(module_named(name.module->module)->entity())
                                      : Result();
      });
}

const std::vector<Mention>& Module::Index::mentions() {
  return mentions_.get(
      [&] { return symbols() != nullptr ? gather_mentions() : std::vector<Mention>(); });
}

std::vector<Mention> Module::Index::gather_mentions() {
  const ast::Tree& tree = *work_.tree;
  std::vector<precore::Mention> raw = symbols()->all<precore::Mention>();
  std::ranges::stable_sort(raw, {}, start_of);
  HashSet<std::uint32_t> alias_places;
  for (const ast::Import& import : tree.all<ast::Import>()) {
    if (import.alias) alias_places.insert(import.alias->span.begin);
  }
  HashSet<precore::SpaceId> module_aliases;
  for (const precore::Mention& mention : raw) {
    const auto* name = as<precore::ModuleName>(mention.referent);
    if (name != nullptr && alias_places.contains(mention.span.begin))
      module_aliases.insert(name->below);
  }

  std::vector<Mention> found;
  for (auto first = raw.begin(); first != raw.end();) {
    const auto end = std::find_if(first, raw.end(),
                                  [&](const auto& other) { return other.span != first->span; });
    const precore::Mention& chosen = choose({std::exchange(first, end), end});
    const std::optional<Entity> entity = entity_of(chosen.referent);
    if (!entity) continue;
    const auto* module = as<precore::ModuleName>(chosen.referent);
    const bool is_alias =
        module != nullptr
            ? module_aliases.contains(module->below)
            : entity->module != &module_ && !is_spelt(module_.source()[chosen.span], entity->name);
    found.push_back({chosen.span, *entity, chosen.is_declaration && module == nullptr, is_alias});
  }

  if (!tree.root.name.empty())
    found.push_back({tree[tree.root.name.back()].span, module_.entity(), true});
  for (const ast::Import& import : tree.all<ast::Import>()) {
    add_import_mentions(import, found);
  }
  std::ranges::stable_sort(found, {}, start_of);
  return found;
}

// Name resolution mentions every overload, and type inference picks one.
const precore::Mention& Module::Index::choose(std::span<const precore::Mention> candidates) {
  if (candidates.size() == 1) return candidates.front();
  for (const precore::Mention& candidate : candidates) {
    const auto* held = as<const precore::Symbol*>(candidate.referent);
    if (held == nullptr || !(*held)->type) continue;
    const precore::Symbol& symbol = **held;
    const auto& names = module_named(symbol.id.module)->unit_->published.names();
    if (typing().chosen_owner(symbol.name, candidate.span) == names->symbols[symbol.type].full_name)
      return candidate;
  }
  return candidates.front();
}

// The symbol table has only the last name of an import. These are the other two that it may have.
void Module::Index::add_import_mentions(const ast::Import& import, std::vector<Mention>& found) {
  const ast::Tree& tree = *work_.tree;
  const Name path = tree.dotted(import.name);
  const Span last = tree[import.name.back()].span;
  if (const Module* whole = module_named(path)) {
    if (import.alias) found.push_back({last, whole->entity()});
  } else if (const Module* owner = module_named(path.qualifier())) {
    found.push_back({tree[import.name[import.name.size() - 2]].span, owner->entity()});
    const auto member = std::ranges::find(found, last, &Mention::span);
    if (import.alias && member != found.end())
      found.push_back({import.alias->span, member->entity, false, true});
  }
}

Entity Module::entity() const {
  const auto& names = unit_->published.names();
  return {this, EntityKind::module, false, true, 0, name(), names ? names->module_span : Span()};
}

std::vector<Entity> Module::declarations() const {
  std::vector<Entity> entities;
  if (const auto& names = unit_->published.names()) {
    for (const precore::Symbol& symbol : names->symbols.all<precore::Symbol>()) {
      entities.push_back(index_->entity_of(symbol));
    }
  }
  return entities;
}

std::span<const Mention> Module::mentions() const { return index_->mentions(); }

std::span<const Mention> Module::mentions_within(Span span) const {
  return {std::ranges::lower_bound(mentions(), span.begin, {}, start_of),
          std::ranges::lower_bound(mentions(), span.end, {}, start_of)};
}

const Mention* Module::mention_at(std::uint32_t offset) const {
  const auto before = mentions_within({0, offset + 1});
  return !before.empty() && before.back().span.end >= offset ? &before.back() : nullptr;
}

std::optional<Entity> Module::entity(const Element& element) const {
  if (const Element* callee = element.child("callee")) return entity(*callee);
  const Element* name = element.kind == ast::Identifier::kind ? &element : nullptr;
  for (const Element* child : element.children) {
    if (child->role == "name" || child->role == "field" || child->role == "resource") name = child;
  }
  const auto found = name != nullptr ? mentions_within(name->span) : std::span<const Mention>();
  return found.empty() ? std::nullopt : std::optional(found.front().entity);
}

}  // namespace plasma::semantic

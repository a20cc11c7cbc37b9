#include "precore/names/lookup.h"

#include <algorithm>

#include "precore/messages.h"
#include "precore/types/builtin_names.h"

namespace plasma::precore {
namespace {

// The priorities of a scope's parents.
enum Priority : std::uint8_t { enclosing, builtins, imported_members, own_members };

constexpr std::array member_namespaces{Namespace::value, Namespace::type, Namespace::resource};

}  // namespace

void NameLookup::open_module() {
  symbols.add_space("module", SearchRule::gather);
  symbols.add_space("fields", SearchRule::nearest);
  const SpaceId prelude = symbols.add_space("prelude", SearchRule::nearest);
  symbols.add_parent(module_scope, {nullptr, prelude}, enclosing);
  symbols.add_parent(module_scope, {&names.spaces, Declarations::members}, own_members);

  if (!tree.root.name.empty()) name_module(prelude, tree[tree.root.name], &names, {});
  const Declarations* builtin = cache.declarations(builtin::module_name);
  if (builtin != nullptr && names.module != builtin::module_name) {
    symbols.add_parent(module_scope, {&builtin->spaces, Declarations::globals}, builtins);
    symbols.add_parent(fields, {&builtin->spaces, Declarations::exports}, 0);
    name_module(prelude, std::array{ast::Identifier{builtin::module_name}}, builtin, {});
  }
  for (const ast::Item& item : tree[tree.root.items]) {
    if (const auto* id = as<Id<ast::Import>>(item.form)) import(module_scope, tree[*id]);
  }

  HashSet<const Declarations*> joined{nullptr, &names, builtin};
  for (const ImportedPath& import : names.imports) {
    const Declarations* module = cache.imported_by(import.path);
    if (joined.insert(module).second) {
      symbols.add_parent(fields, {&module->spaces, Declarations::exports}, 0);
    }
  }
  // Among parents of one priority, the last to be added is the nearest.
  symbols.add_parent(fields, {&names.spaces, Declarations::members}, 0);
}

SpaceId NameLookup::open_scope(std::string_view role, SpaceId outer, Span extent) {
  const SpaceId scope = symbols.add_space(role, SearchRule::gather, extent);
  symbols.add_parent(scope, {nullptr, outer}, enclosing);
  return scope;
}

void NameLookup::declare(SpaceId scope, Namespace name_space, ast::Identifier name,
                         Referent referent) {
  symbols.enter(scope, name_space, name.name, referent, name.span);
  symbols.add(Mention{referent, name.span, true});
}

void NameLookup::import(SpaceId scope, const ast::Import& import) {
  const Name path = tree.dotted(import.name);
  const Span span = tree.span_of(import.name);
  if (path == names.module) {
    diagnostics.report(span, messages::self_import);
    return;
  }
  const Declarations* module = cache.imported_by(path);
  if (module != nullptr && module->module != path) {
    import_member(scope, *module, import);
    return;
  }

  const auto local_name = import.alias ? std::span(&*import.alias, 1) : tree[import.name];
  const Span whole = span.through(local_name.back().span);
  if (const Id<Entry> earlier = name_module(scope, local_name, module, whole)) {
    diagnostics.report(whole, messages::duplicate_import, import.alias ? import.alias->name : path)
        .label(symbols[earlier].span, "first imported here");
  }
  if (module == nullptr && import.name.size() > 1) {
    // It may have been a member of a module that is missing.
    const SpaceId unknown = symbols.add_space(member_import_role, SearchRule::nearest);
    symbols.add_parent(scope, {nullptr, unknown}, enclosing - 1);
    for (const Namespace name_space : member_namespaces) {
      symbols.enter(unknown, name_space, local_name.back().name, Broken{}, whole);
    }
  }
}

void NameLookup::import_member(SpaceId scope, const Declarations& owner,
                               const ast::Import& import) {
  const ast::Identifier member = tree[import.name.back()];
  const ast::Identifier local_name = import.alias.value_or(member);
  const Span whole = tree.span_of(import.name).through(local_name.span);
  const SpaceId space = symbols.add_space(member_import_role, SearchRule::nearest);
  symbols.add_parent(scope, {nullptr, space}, imported_members);
  for (const Namespace name_space : member_namespaces) {
    for (const Entry* entry : owner.spaces.search(Declarations::exports, name_space, member.name)) {
      symbols.enter(space, name_space, local_name.name, entry->referent, whole);
      mention(entry->referent, member.span);
    }
  }
  if (symbols[space].latest) return;

  const auto holds_it = [&](Namespace name_space) {
    return static_cast<bool>(
        owner.spaces.find_here(Declarations::members, name_space, member.name));
  };
  const auto* held = std::ranges::find_if(member_namespaces, holds_it);
  report_missing_member(owner, held != member_namespaces.end() ? *held : Namespace::value, member,
                        "member or submodule");
  for (const Namespace name_space : member_namespaces) {
    symbols.enter(space, name_space, local_name.name, Broken{}, whole);
  }
  name_module(scope, import.alias ? std::span(&*import.alias, 1) : tree[import.name], nullptr, {});
}

Id<Entry> NameLookup::name_module(SpaceId scope, std::span<const ast::Identifier> path,
                                  const Declarations* module, Span span) {
  Id<Entry> entry;
  for (const ast::Identifier& part : path) {
    entry = symbols.find_here(scope, Namespace::module, part.name);
    if (!entry) {
      // A block that imports `A.C` still sees the `A` and `A.B` of the scopes around it.
      const Found outer = symbols.search(scope, Namespace::module, part.name);
      ModuleName node = outer.empty() ? ModuleName{} : *as<ModuleName>(outer[0]->referent);
      const SpaceId outer_below =
          std::exchange(node.below, symbols.add_space("modules", SearchRule::nearest));
      if (outer_below) symbols.add_parent(node.below, {nullptr, outer_below}, enclosing);
      entry = symbols.enter(scope, Namespace::module, part.name, node, {});
    }
    scope = as<ModuleName>(symbols[entry].referent)->below;
  }
  if (symbols[entry].span.is_somewhere()) return entry;
  symbols[entry].referent = ModuleName{scope, module, true};
  symbols[entry].span = span;
  if (span.is_somewhere()) symbols.add(Mention{symbols[entry].referent, path.back().span, true});
  return {};
}

NameLookup::Qualifier NameLookup::follow_modules(SpaceId scope, ast::Path path) const {
  Qualifier qualifier;
  for (const ast::Identifier& part : tree[path.take(path.size() - 1)]) {
    const Found found = symbols.search(scope, Namespace::module, part.name);
    if (found.empty()) break;
    const ModuleName step = *as<ModuleName>(found[0]->referent);
    qualifier.steps.push_back(step);
    if (step.is_imported) qualifier.imported = static_cast<std::uint32_t>(qualifier.steps.size());
    scope = step.below;
  }
  return qualifier;
}

SpaceId NameLookup::shown_space(const Declarations& module) const {
  return module.module == names.module ? Declarations::members : Declarations::exports;
}

NameLookup::Meaning NameLookup::look_up(SpaceId scope, Namespace name_space, ast::Path path,
                                        std::string_view noun) {
  if (path.size() > 1) return look_up_dotted(scope, name_space, path, noun);
  const ast::Identifier name = tree[path[0]];
  Meaning meaning{symbols.search(scope, name_space, name.name)};
  if (meaning.entries.empty()) report_unknown(scope, name_space, name, noun);
  accept(meaning.entries, name);
  return meaning;
}

NameLookup::Meaning NameLookup::look_up_dotted(SpaceId scope, Namespace name_space, ast::Path path,
                                               std::string_view noun) {
  const ast::Identifier first = tree[path[0]];
  // Only a variable or a constant has fields, so otherwise all but the last part name a module.
  const auto has_fields = [&](const Found& found) {
    if (name_space != Namespace::value || found.empty()) return false;
    return found[0]->symbol() == nullptr || found[0]->symbol()->kind == SymbolKind::constant;
  };
  const Qualifier qualifier = follow_modules(scope, path);
  const Declarations* module = nullptr;
  const ast::Path rest = path.drop(qualifier.imported);
  if (qualifier.imported > 0) {
    const ModuleName step = qualifier.steps[qualifier.imported - 1];
    module = step.module;
    if (module == nullptr) return {};
    Found found = module->spaces.search(shown_space(*module), name_space, tree[rest[0]].name);
    if (!found.empty() && (rest.size() == 1 || has_fields(found))) {
      mention(step, tree[path[qualifier.imported - 1]].span);
      accept(found, tree[rest[0]]);
      return {std::move(found), rest.drop(1)};
    }
  }
  if (Found found = symbols.search(scope, name_space, first.name); has_fields(found)) {
    accept(found, first);
    return {std::move(found), path.drop(1)};
  }
  if (module != nullptr && rest.size() == 1) {
    report_missing_member(*module, name_space, tree[rest[0]], noun);
  } else {
    report_missing_import(scope, path.take(path.size() - 1));
  }
  return {};
}

Found NameLookup::look_up_field(ast::Identifier name) {
  Found found = symbols.search(fields, Namespace::field, name.name);
  if (found.empty()) {
    report_unknown(fields, Namespace::field, name, "field");
    return {};
  }
  const Symbol& nearest = *found[0]->symbol();
  const auto is_partial = [](const Entry* entry) { return !entry->symbol()->is_readable; };
  found.erase(std::remove_if(found.begin(), found.end(), is_partial), found.end());
  if (found.empty()) {
    const Name type = cache.symbol({nearest.id.module, nearest.type}).name;
    diagnostics.report(name.span, messages::partial_field, type, name.name)
        .hint("take the value apart with `match`");
  }
  accept(found, name);
  return found;
}

// Checks that the entries are one thing, or things that may overload, and records the mention.
// Otherwise it leaves none.
void NameLookup::accept(Found& entries, ast::Identifier name) {
  if (entries.size() > 1) {
    // Something that two imports lead to is still one thing.
    HashSet<const Symbol*> seen;
    const auto is_repeat = [&](const Entry* entry) { return !seen.insert(entry->symbol()).second; };
    entries.erase(std::remove_if(entries.begin(), entries.end(), is_repeat), entries.end());
  }
  const auto is_broken = [](const Entry* entry) { return is<Broken>(entry->referent); };
  if (std::any_of(entries.begin(), entries.end(), is_broken)) return entries.clear();

  const auto overloads = [](const Entry* entry) {
    return entry->is_constructor() || entry->name_space == Namespace::field;
  };
  if (entries.size() > 1 && !std::all_of(entries.begin(), entries.end(), overloads)) {
    Diagnostic& error = diagnostics.report(name.span, messages::ambiguous_name, name.name);
    for (const Entry* entry : entries) {
      error.label(entry->span, fmt::format("this makes it `{}`", entry->symbol()->full_name));
    }
    error.hint("give one of them another name with `as`");
    return entries.clear();
  }
  for (const Entry* entry : entries) mention(entry->referent, name.span);
}

}  // namespace plasma::precore

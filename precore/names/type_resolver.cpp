#include "precore/names/type_resolver.h"

#include <utility>

#include "ast/syntax/parse.h"
#include "precore/messages.h"
#include "precore/types/builtin_names.h"

namespace plasma::precore {

TypeScope TypeResolver::open_scope(const Symbol& symbol, Range<ast::Identifier> params) {
  TypeScope scope{
      lookup_.open_scope("type", NameLookup::module_scope, lookup_.tree[symbol.item].span)};
  if (symbol.visibility == Visibility::exported) scope.exporter = symbol.name;
  for (const ast::Identifier& param : lookup_.tree[params]) {
    if (const auto earlier =
            lookup_.symbols.find_here(scope.space, Namespace::type_variable, param.name)) {
      lookup_.diagnostics.report(param.span, messages::duplicate_name, param.name)
          .label(lookup_.symbols[earlier].span, "first declared here");
    } else {
      const auto index = static_cast<std::uint32_t>(scope.params.size());
      lookup_.declare(scope.space, Namespace::type_variable, param,
                      TypeParameter{index, scope.space});
    }
    scope.params.push_back(param.name);
  }
  return scope;
}

TypeId TypeResolver::type(const ast::TypeExpr& written, TypeScope& scope) {
  depth_.enter();
  const TypeId resolved = match(
      written.form, [](ast::Error) { return TypeTable::unknown; },
      [&](const ast::TypeVariable& written) {
        const auto param = variable(Namespace::type_variable, written.name, scope);
        return param ? types_.add(TypeVariable{param->index, written.name.name})
                     : TypeTable::unknown;
      },
      [&](const ast::NamedType& type) { return named(type, written.span, scope); },
      [&](const ast::FunctionType& function) {
        return types_.add(FunctionType{list(function.params, scope), list(function.results, scope),
                                       effects(function.effects, scope)});
      },
      [&](const ast::TupleType& tuple) {
        return types_.add(
            NamedType{builtin::tuple_type(tuple.items.size()), list(tuple.items, scope)});
      });
  depth_.leave();
  return resolved;
}

TypeId TypeResolver::signature(const ast::Function& function, TypeScope& scope) {
  const auto results = lookup_.tree[function.results];
  const bool is_broken =
      function.params.empty() && results.size() == 1 && is<ast::Error>(results[0].form);
  if (is_broken) return TypeTable::unknown;
  SmallVector<TypeId> params;
  for (const ast::Parameter& param : lookup_.tree[function.params]) {
    params.push_back(type(param.type, scope));
  }
  return types_.add(FunctionType{types_.list(view(params)), list(function.results, scope),
                                 effects(function.effects, scope)});
}

Name TypeResolver::resource(ast::Path path, const TypeScope& scope) {
  const Symbol* found = symbol(Namespace::resource, path, scope);
  return found != nullptr ? found->full_name : Name();
}

TypeId TypeResolver::alias(const Symbol& symbol) {
  if (const TypeId* known = find(aliases_, symbol.id.index)) {
    if (*known) return *known;
    lookup_.diagnostics.report(symbol.span, messages::circular, "alias", symbol.name);
    return aliases_[symbol.id.index] = TypeTable::unknown;
  }
  aliases_[symbol.id.index] = {};
  const auto& written = *as<ast::Alias>(lookup_.tree[symbol.item].form);
  TypeScope scope = open_scope(symbol, written.params);
  const TypeId expansion = type(lookup_.tree[written.type], scope);
  return aliases_[symbol.id.index] = expansion;
}

void TypeResolver::reuse_aliases(const Interface& interface) {
  TypeCopier copier(interface.types, types_);
  for (const Symbol& symbol : interface.names->symbols.all<Symbol>()) {
    if (symbol.kind != SymbolKind::alias) continue;
    aliases_[symbol.id.index] = copier.copy(interface.signature(symbol.id.index).type);
  }
}

TypeList TypeResolver::list(Range<ast::TypeExpr> written, TypeScope& scope) {
  SmallVector<TypeId> items;
  for (const ast::TypeExpr& item : lookup_.tree[written]) items.push_back(type(item, scope));
  return types_.list(view(items));
}

EffectSet TypeResolver::effects(Range<ast::Effect> written, TypeScope& scope) {
  SmallVector<Effect> set;
  for (const ast::Effect& effect : lookup_.tree[written]) {
    const Access access = access_of(effect);
    Name name;  // An effect on no resource stands for one that has been reported.
    if (!effect.is_variable) {
      name = resource(effect.resource, scope);
    } else if (access == Access::observes) {
      lookup_.diagnostics.report(effect.span, messages::observed_variable);
    } else {
      const ast::Identifier bare = lookup_.tree[effect.resource[0]];
      if (variable(Namespace::resource_variable, bare, scope))
        name = Name(fmt::format("'{}", bare.name));
    }
    set.push_back({name, access});
  }
  return types_.effects(view(set));
}

TypeId TypeResolver::named(const ast::NamedType& written, Span span, TypeScope& scope) {
  const Symbol* found = symbol(Namespace::type, written.name, scope);
  const TypeList arguments = list(written.arguments, scope);
  if (found == nullptr) return TypeTable::unknown;
  const bool is_own = found->id.module == lookup_.names.module;
  if (arguments.size() != found->arity) {
    lookup_.diagnostics
        .report(span, messages::wrong_type_arity, found->name,
                counted(found->arity, "type argument"), arguments.size())
        .label(is_own ? found->span : Span{}, "declared here");
    return TypeTable::unknown;
  }
  if (found->kind == SymbolKind::type) return types_.add(NamedType{found->full_name, arguments});

  const auto read_alias = [&] {
    if (is_own) return alias(*found);
    const TypeTable& expansions = lookup_.cache.declarations(found->id.module)->expansions;
    return TypeCopier(expansions, types_).copy(found->expansion);
  };
  if (const TypeId whole = depth_.expand(read_alias, arguments)) return whole;
  if (!std::exchange(is_too_deep_, true)) {
    lookup_.diagnostics.report(span, messages::alias_too_deep, ast::deepest_nesting);
  }
  return TypeTable::unknown;
}

std::optional<TypeParameter> TypeResolver::variable(Namespace name_space, ast::Identifier name,
                                                    TypeScope& scope) {
  const Found found = lookup_.symbols.search(scope.space, name_space, name.name);
  if (!found.empty()) {
    const TypeParameter param = *as<TypeParameter>(found[0]->referent);
    lookup_.mention(param, name.span);
    return param;
  }
  if (!scope.is_function) {
    lookup_.diagnostics.report(name.span, messages::unbound_variable, name.name)
        .hint(scope.space == NameLookup::module_scope
                  ? "a constant cannot be generic, but a function without parameters can"
                  : "a type lists its variables after its name, as in `type Box('t)`");
    return std::nullopt;
  }
  // Resource variables are known by name, and their numbers only keep their mentions apart.
  const bool is_type = name_space == Namespace::type_variable;
  const TypeParameter param{
      is_type ? static_cast<std::uint32_t>(scope.params.size()) : ~name.span.begin, scope.space};
  if (is_type) scope.params.push_back(name.name);
  lookup_.declare(scope.space, name_space, name, param);
  return param;
}

const Symbol* TypeResolver::symbol(Namespace name_space, ast::Path path, const TypeScope& scope) {
  const std::string_view noun = name_space == Namespace::type ? "type" : "resource";
  const Found found = lookup_.look_up(scope.space, name_space, path, noun).entries;
  if (found.empty()) return nullptr;
  const Symbol* symbol = found[0]->symbol();
  if (!scope.exporter.empty() && symbol->visibility == Visibility::hidden) {
    lookup_.diagnostics
        .report(lookup_.tree.span_of(path), messages::private_in_export, scope.exporter, noun,
                symbol->name)
        .label(symbol->span, "declared here, without `export`");
  }
  return symbol;
}

}  // namespace plasma::precore

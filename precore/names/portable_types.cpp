#include "precore/names/portable_types.h"

#include "precore/types/builtin_names.h"

namespace plasma::precore {

TypeId PortableTypes::type(const ast::TypeExpr& written, Range<ast::Identifier> params) {
  depth_.enter();
  const TypeId spelt = match(
      written.form, [](ast::Error) { return TypeTable::unknown; },
      [&](const ast::TypeVariable& variable) {
        for (std::uint32_t index = 0; index < params.size(); ++index) {
          const Name name = tree_[params[index]].name;
          if (name == variable.name.name) return types_.add(TypeVariable{index, name});
        }
        return TypeTable::unknown;
      },
      [&](const ast::NamedType& named) {
        const TypeList arguments = list(named.arguments, params);
        const Symbol* own = own_symbol(Namespace::type, named.name);
        if (own == nullptr || own->kind != SymbolKind::alias) {
          return types_.add(NamedType{full_name(Namespace::type, named.name), arguments});
        }
        if (own->arity != arguments.size()) return TypeTable::unknown;
        const TypeId whole = depth_.expand([&] { return alias(*own); }, arguments);
        return whole ? whole : TypeTable::unknown;
      },
      [&](const ast::FunctionType& function) {
        SmallVector<Effect> effects;
        for (const ast::Effect& effect : tree_[function.effects]) {
          effects.push_back({full_name(Namespace::resource, effect.resource), access_of(effect)});
        }
        return types_.add(FunctionType{list(function.params, params),
                                       list(function.results, params),
                                       types_.effects(view(effects))});
      },
      [&](const ast::TupleType& tuple) {
        return types_.add(
            NamedType{builtin::tuple_type(tuple.items.size()), list(tuple.items, params)});
      });
  depth_.leave();
  return spelt;
}

TypeId PortableTypes::alias(const Symbol& symbol) {
  // A circular one meets itself as unknown.
  const auto [known, is_new] = aliases_.try_emplace(symbol.id.index, TypeTable::unknown);
  if (!is_new) return known->second;
  const auto& written = *as<ast::Alias>(tree_[symbol.item].form);
  const TypeId expansion = type(tree_[written.type], written.params);
  return aliases_[symbol.id.index] = expansion;
}

TypeList PortableTypes::list(Range<ast::TypeExpr> written, Range<ast::Identifier> params) {
  SmallVector<TypeId> items;
  for (const ast::TypeExpr& item : tree_[written]) items.push_back(type(item, params));
  return types_.list(view(items));
}

const Symbol* PortableTypes::own_symbol(Namespace name_space, ast::Path path) const {
  if (path.size() > 1 && tree_.dotted(path).qualifier() != names_.module) return nullptr;
  const Found found =
      names_.spaces.search(Declarations::members, name_space, tree_[path.back()].name);
  return found.empty() ? nullptr : found[0]->symbol();
}

Name PortableTypes::full_name(Namespace name_space, ast::Path path) const {
  if (const Symbol* own = own_symbol(name_space, path)) return own->full_name;
  const Name last = tree_[path.back()].name;
  if (path.size() == 1) return builtin::module_name.dot(last);
  for (const ast::Import& import : tree_.all<ast::Import>()) {
    if (path.size() == 2 && import.alias && import.alias->name == tree_[path[0]].name) {
      return tree_.dotted(import.name).dot(last);
    }
  }
  return tree_.dotted(path);
}

}  // namespace plasma::precore

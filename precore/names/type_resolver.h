// Turns types as they are written into types, with the aliases expanded.
#pragma once

#include <vector>

#include "precore/names/alias_depth.h"
#include "precore/names/lookup.h"
#include "precore/types/type_table.h"

namespace plasma::precore {

// The declaration that a type is written in.
struct TypeScope {
  SpaceId space;
  std::vector<Name> params;
  bool is_function = false;  // Then a variable is declared by its first mention.
  Name exporter;             // The declaration's name, if importers see the type.
};

class TypeResolver {
 public:
  TypeResolver(NameLookup& lookup, TypeTable& types) : lookup_(lookup), types_(types) {}

  // The scope of a data type or an alias.
  TypeScope open_scope(const Symbol& symbol, Range<ast::Identifier> params);

  TypeId type(const ast::TypeExpr& written, TypeScope& scope);
  // Unknown if the function's header did not parse.
  TypeId signature(const ast::Function& function, TypeScope& scope);
  // Empty after an error.
  Name resource(ast::Path path, const TypeScope& scope);
  // What one of this module's aliases stands for. Its faults are reported the first time.
  TypeId alias(const Symbol& symbol);
  // Takes the aliases from an earlier pass, so that nothing in them is reported again.
  void reuse_aliases(const Interface& interface);

 private:
  TypeList list(Range<ast::TypeExpr> written, TypeScope& scope);
  EffectSet effects(Range<ast::Effect> written, TypeScope& scope);
  TypeId named(const ast::NamedType& written, Span span, TypeScope& scope);
  std::optional<TypeParameter> variable(Namespace name_space, ast::Identifier name,
                                        TypeScope& scope);
  const Symbol* symbol(Namespace name_space, ast::Path path, const TypeScope& scope);

  NameLookup& lookup_;
  TypeTable& types_;
  HashMap<Id<Symbol>, TypeId> aliases_;  // None while one is being expanded.
  AliasDepth depth_{types_};
  bool is_too_deep_ = false;
};

}  // namespace plasma::precore

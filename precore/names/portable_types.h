// Reads types before any import is known, by spelling their names out in full.
//
// This is how an exported alias reaches importers with the module's names, so that signatures need
// no other signatures and imports may form cycles. It checks nothing: `signatures` resolves the
// alias properly, and refuses it if the two differ.
#pragma once

#include "ast/tree/tree.h"
#include "precore/names/alias_depth.h"
#include "precore/symbols/interface.h"

namespace plasma::precore {

class PortableTypes {
 public:
  // `names` must have its symbols entered.
  PortableTypes(const ast::Tree& tree, const Declarations& names, TypeTable& types)
      : tree_(tree), names_(names), types_(types) {}

  TypeId type(const ast::TypeExpr& written, Range<ast::Identifier> params);
  TypeId alias(const Symbol& symbol);

 private:
  TypeList list(Range<ast::TypeExpr> written, Range<ast::Identifier> params);
  const Symbol* own_symbol(Namespace name_space, ast::Path path) const;
  Name full_name(Namespace name_space, ast::Path path) const;

  const ast::Tree& tree_;
  const Declarations& names_;
  TypeTable& types_;
  HashMap<Id<Symbol>, TypeId> aliases_;
  AliasDepth depth_{types_};
};

}  // namespace plasma::precore

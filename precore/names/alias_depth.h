// Aliases can nest deeply though no text does, and every pass recurses on types. So whatever
// expands aliases holds them to the parser's limit on nesting.
#pragma once

#include <vector>

#include "ast/syntax/parse.h"
#include "precore/types/type_table.h"

namespace plasma::precore {

class AliasDepth {
 public:
  explicit AliasDepth(TypeTable& types) : types_(types) {}

  // These go around the reading of each written type.
  void enter() { ++nesting_; }
  void leave() { --nesting_; }

  // The type that `read_alias` gives, with `arguments` put in. None if that lies or goes too deep.
  template <class ReadAlias>
  TypeId expand(ReadAlias read_alias, TypeList arguments) {
    if (nesting_ > ast::deepest_nesting) return {};
    const TypeId whole = types_.substitute(read_alias(), arguments);
    return depth_of(whole) <= ast::deepest_nesting ? whole : TypeId{};
  }

 private:
  int depth_of(TypeId type);

  TypeTable& types_;
  int nesting_ = 0;          // Of the type being read, through its aliases.
  std::vector<int> depths_;  // Of the first so many types in the table.
};

}  // namespace plasma::precore

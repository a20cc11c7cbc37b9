#pragma once

#include <cstdint>

#include "ast/base/id.h"
#include "ast/base/name.h"
#include "ast/source/span.h"
#include "ast/tree/tree.h"
#include "precore/types/type_table.h"

namespace plasma::precore {

using ast::Visibility;

inline Access access_of(const ast::Effect& effect) {
  return effect.access == ast::TokenKind::kw_uses ? Access::uses : Access::observes;
}

struct Symbol;

// The same in every build, since it counts within the module alone.
struct SymbolId {
  Name module;
  Id<Symbol> index;

  bool operator==(const SymbolId&) const = default;
  friend std::size_t hash_value(SymbolId id) {
    return hash_value(id.module) << 32 | id.index.index;
  }
};

enum class SymbolKind : std::uint8_t {
  function,
  constant,
  constructor,
  field,
  type,
  alias,
  resource
};

// A top-level declaration, or a part of one. Constructors of a type that have a field of the same
// name share its symbol.
struct Symbol {
  SymbolId id;
  SymbolKind kind;
  Visibility visibility;
  Name name;
  Name full_name;
  bool is_global = false;      // A builtin that needs no `Builtin.`
  bool is_readable = false;    // A field that every constructor has, with the same type.
  std::uint32_t arity = 0;     // The parameters of a type or alias; the fields of a constructor.
  Range<Symbol> constructors;  // Of a type.
  Id<Symbol> type;             // Of a constructor or field.
  TypeId expansion = TypeTable::unknown;  // Of an exported alias, in `Declarations::expansions`.

  // These are not saved, so that editing a function's body leaves the interface as it was.
  Span span;
  Id<ast::Item> item;

  auto fields() {
    return std::tie(id, kind, visibility, name, full_name, is_global, is_readable, arity,
                    constructors, type, expansion);
  }
};

}  // namespace plasma::precore

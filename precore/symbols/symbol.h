#pragma once

#include <cstdint>

#include "ast/base/id.h"
#include "ast/base/name.h"
#include "ast/source/span.h"
#include "ast/tree/tree.h"

namespace plasma::precore {

using ast::Visibility;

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

enum class SymbolKind : std::uint8_t { function, constructor, type, resource };

// A top-level declaration.
struct Symbol {
  SymbolId id;
  SymbolKind kind;
  Visibility visibility;
  Name name;
  Name full_name;
  bool is_global = false;      // A builtin that needs no `Builtin.`
  std::uint32_t arity = 0;     // Of a type, its parameters; of a constructor, its fields.
  Range<Symbol> constructors;  // Of a type.
  Id<Symbol> type;             // Of a constructor.

  // These are not saved, so that editing a function's body leaves the interface as it was.
  Span span;
  Id<ast::Item> item;

  auto fields() {
    return std::tie(id, kind, visibility, name, full_name, is_global, arity, constructors, type);
  }
};

}  // namespace plasma::precore

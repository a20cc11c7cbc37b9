// What a module shows to others. It is published in two steps, so that imports may form cycles:
// first its names, which need no other module, and then their types, which need only names.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "precore/symbols/symbol_table.h"
#include "precore/types/type_table.h"

namespace plasma::precore {

// `import A.b` means the module `A.b` if there is one, and otherwise the member `b` of `A`.
struct ImportedPath {
  Name path;
  Span span;
};

// Entries point at its symbols, and other tables at its spaces, so it stays where it is made.
struct Declarations {
  static constexpr SpaceId members{0};  // Everything.
  static constexpr SpaceId exports{1};
  static constexpr SpaceId globals{2};  // What `Builtin` gives to every module.

  Declarations(Name module, bool is_library);
  Declarations(const Declarations&) = delete;
  Declarations& operator=(const Declarations&) = delete;

  // Enters one of `symbols`, which must not grow afterwards, in the spaces that should hold it.
  void enter(const Symbol& symbol);

  Name module;
  Span module_span;         // Its name in the `module` line. Nowhere if that line is broken.
  bool is_library;          // Part of the compiler's own library, which may declare primitives.
  bool is_damaged = false;  // Some declaration did not parse, so names may be missing.
  Store<Symbol> symbols;    // Private ones too, in the order of the source.
  SymbolTable spaces;
  TypeTable expansions;

  // Known only for a module that came from source.
  std::vector<ImportedPath> imports;  // Those inside blocks too.
};

Namespace namespace_of(SymbolKind kind);
std::string_view kind_name(SymbolKind kind);

// The meaning of one symbol's declaration.
struct Signature {
  // Of an alias, what it stands for. Of a value or a field, a function type: a constant takes
  // nothing, and a field takes its record.
  TypeId type = TypeTable::unknown;
  Range<Name> type_params;
  Range<Name> field_names;    // Of a constructor.
  Range<Variance> variances;  // Of a type's parameters.
  Name parent;                // Of a resource.
  Name foreign;               // What a function or type names in `foreign(…)`.
  bool is_entrypoint = false;
};

struct Interface : Store<Signature, Name, Variance> {
  std::shared_ptr<const Declarations> names;
  TypeTable types;

  const Signature& signature(Id<Symbol> symbol) const { return all<Signature>()[symbol.index]; }
};

// The bytes hold no position and nothing of any body, so their hash tells importers whether they
// need checking again.
std::string encode_interface(const Interface& interface);
std::optional<Interface> decode_interface(std::string_view bytes);

// The only way from one module to another, and the same whether that came from source or from a
// compiled file. It never waits: a pass is run once what it will ask for has been published.
// What it gives must outlive the results of the passes that asked.
class SymbolCache {
 public:
  virtual ~SymbolCache() = default;

  // Null if there is no such module. Whoever looked for it has said why, so passes say nothing.
  virtual const Declarations* declarations(Name module) const = 0;
  virtual const Interface* interface(Name module) const = 0;

  // Whether the standard library has such a module, imported or not. For hints.
  virtual bool is_in_library(Name /*module*/) const { return false; }

  // The module that `import path` brings in, or takes a member from.
  const Declarations* imported_by(Name path) const;
  // Its module must be one that `declarations` gives.
  const Symbol& symbol(SymbolId id) const { return declarations(id.module)->symbols[id.index]; }
};

}  // namespace plasma::precore

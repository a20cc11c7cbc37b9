// Finds what the names in one module's source stand for, records each mention, and reports the
// names that stand for nothing.
#pragma once

#include "ast/diagnostics/diagnostic.h"
#include "ast/tree/tree.h"
#include "precore/symbols/interface.h"

namespace plasma::precore {

class NameLookup {
 public:
  static constexpr SpaceId module_scope{0};
  // Fields are never qualified, so this space joins those of the module and of all its imports,
  // wherever they stand.
  static constexpr SpaceId fields{1};
  // That of the space that `import A.b` makes for `b`.
  static constexpr std::string_view member_import_role = "import";

  NameLookup(const ast::Tree& tree, const Declarations& names, const SymbolCache& cache,
             SymbolTable& symbols, Diagnostics& diagnostics)
      : tree(tree), names(names), cache(cache), symbols(symbols), diagnostics(diagnostics) {}

  // Makes the two spaces above in an empty table, with the top-level imports.
  void open_module();
  SpaceId open_scope(std::string_view role, SpaceId outer, Span extent);
  void import(SpaceId scope, const ast::Import& import);
  void declare(SpaceId scope, Namespace name_space, ast::Identifier name, Referent referent);
  void mention(Referent referent, Span span) { symbols.add(Mention{referent, span, false}); }

  struct Meaning {
    Found entries;     // None after an error. Several only for constructors and fields.
    ast::Path fields;  // The parts that follow a value's name.
  };
  // `noun` says what was expected, for messages.
  Meaning look_up(SpaceId scope, Namespace name_space, ast::Path path, std::string_view noun);
  Found look_up_field(ast::Identifier name);
  // A constructor without fields that `written` may be a slip for, or else nothing.
  Name likely_constructor(SpaceId scope, Name written) const;

  const ast::Tree& tree;
  const Declarations& names;
  const SymbolCache& cache;
  SymbolTable& symbols;
  Diagnostics& diagnostics;

 private:
  // How far a path leads through the tree of module names.
  struct Qualifier {
    SmallVector<ModuleName, 4> steps;
    std::uint32_t imported = 0;  // How many of the steps it takes to reach an imported module.
  };

  void import_member(SpaceId scope, const Declarations& owner, const ast::Import& import);
  // Gives the entry that had the whole of `path` already, if any.
  Id<Entry> name_module(SpaceId scope, std::span<const ast::Identifier> path,
                        const Declarations* module, Span span);
  Meaning look_up_dotted(SpaceId scope, Namespace name_space, ast::Path path,
                         std::string_view noun);
  Qualifier follow_modules(SpaceId scope, ast::Path path) const;
  SpaceId shown_space(const Declarations& module) const;
  void accept(Found& entries, ast::Identifier name);

  // In unknown_names.cpp.
  void report_unknown(SpaceId scope, Namespace name_space, ast::Identifier name,
                      std::string_view noun);
  void report_missing_member(const Declarations& module, Namespace name_space, ast::Identifier name,
                             std::string_view noun);
  void report_missing_import(SpaceId scope, ast::Path module);
  bool suggest(Diagnostic& error, const SymbolTable& table, SpaceId space, Namespace name_space,
               ast::Identifier name) const;
  bool has_time_for_hints() const;
};

}  // namespace plasma::precore

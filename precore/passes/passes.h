// The passes from the syntax tree to checked pre-core, in order.
// Each runs whatever the ones before it reported, and reports nothing that follows from that.
#pragma once

#include <memory>

#include "ast/diagnostics/diagnostic.h"
#include "ast/tree/tree.h"
#include "precore/symbols/interface.h"
#include "precore/tree/tree.h"

namespace plasma::precore {

// Enters a module's top-level names, and lists its imports. Needs no other module.
// `fallback_name` names a module whose `module` line is broken.
Outcome<std::shared_ptr<const Declarations>> declare(const ast::Tree& tree, Name fallback_name,
                                                     bool is_library);

struct Signatures {
  Interface interface;
  SymbolTable symbols;  // The module's scope so far, for `resolve` to go on with.
};

// Resolves the module's types, resources and function signatures.
// Needs the declarations of `Builtin` and of its imports.
Outcome<Signatures> resolve_signatures(const ast::Tree& tree,
                                       std::shared_ptr<const Declarations> names,
                                       const SymbolCache& cache);

// Resolves the names in function bodies, and gives each statement its def and use sets.
// Needs the same declarations. The tree can be freed afterwards.
Outcome<Module> resolve(const ast::Tree& tree, const Interface& interface, SymbolTable symbols,
                        const SymbolCache& cache);

// Finds what each nested function captures.
Outcome<Module> find_captures(Module unit);

// Finds which ends are reached, and checks that variables are initialised once, before their use,
// and that functions return.
Outcome<Module> check_branches(Module unit);

// Checks that no statement has two `!` calls.
Outcome<Module> check_bangs(Module unit);

// Warns of the variables, imports and private functions that nothing uses.
Outcome<Module> warn_unused(Module unit, const Interface& interface);

}  // namespace plasma::precore

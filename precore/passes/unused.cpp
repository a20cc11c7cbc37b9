#include <algorithm>

#include "precore/messages.h"
#include "precore/names/lookup.h"
#include "precore/passes/passes.h"

namespace plasma::precore {
namespace {

bool is_exempt(Name name) { return name.empty() || name.text().starts_with('_'); }

// Parameters are left alone, since a caller often dictates them.
void warn_of_variables(const Module& unit, Diagnostics& diagnostics) {
  IdMap<Variable, bool> is_read(unit.count<Variable>());
  for (const Expr& expr : unit.all<Expr>()) {
    if (const auto* local = as<Local>(expr.form)) is_read[local->var] = true;
  }
  for (const Accumulator& accumulator : unit.all<Accumulator>()) {
    is_read[accumulator.current] = is_read[accumulator.next] = true;
  }
  for (const VarId var : unit.ids<Variable>()) {
    const Variable& variable = unit[var];
    if (is_read[var] || variable.kind == Variable::Kind::parameter || is_exempt(variable.name))
      continue;
    if (variable.function) {
      diagnostics.report(variable.span, messages::unused_function, "function", variable.name);
    } else {
      diagnostics.report(variable.span, messages::unused_variable, variable.name)
          .hint(fmt::format("if that is meant, write `_`, or name it `_{}`", variable.name));
    }
  }
}

void warn_of_functions(const Module& unit, const Interface& interface, Diagnostics& diagnostics) {
  const Store<Symbol>& symbols = interface.names->symbols;
  IdMap<Symbol, Span> bodies(symbols.count<Symbol>());
  for (const Function& function : unit.all<Function>()) {
    if (function.symbol) bodies[function.symbol] = function.body.span;
  }
  IdMap<Symbol, bool> is_used(symbols.count<Symbol>());
  for (const Expr& expr : unit.all<Expr>()) {
    const auto* global = as<Global>(expr.form);
    if (global == nullptr || global->symbol.module != unit.name) continue;
    if (!bodies[global->symbol.index].contains(expr.span.begin))
      is_used[global->symbol.index] = true;
  }
  for (const Symbol& symbol : symbols.all<Symbol>()) {
    if (symbol.kind != SymbolKind::function && symbol.kind != SymbolKind::constant) continue;
    // `plasma test` calls the functions that are named for it.
    if (is_used[symbol.id.index] || symbol.visibility != Visibility::hidden ||
        is_exempt(symbol.name) || interface.signature(symbol.id.index).is_entrypoint ||
        symbol.name.text().starts_with("test_")) {
      continue;
    }
    diagnostics.report(symbol.span, messages::unused_function, kind_name(symbol.kind), symbol.name);
  }
}

void warn_of_imports(const SymbolTable& symbols, Diagnostics& diagnostics) {
  HashSet<SpaceId> qualifiers;
  HashSet<Name> field_owners;
  HashMap<const Symbol*, int> mentions;
  for (const Mention& mention : symbols.all<Mention>()) {
    if (mention.is_declaration) continue;
    if (const auto* module = as<ModuleName>(mention.referent)) qualifiers.insert(module->below);
    if (const auto* symbol = as<const Symbol*>(mention.referent)) {
      ++mentions[*symbol];
      if ((*symbol)->kind == SymbolKind::field) field_owners.insert((*symbol)->id.module);
    }
  }
  for (const Entry& entry : symbols.all<Entry>()) {
    const auto* name = as<ModuleName>(entry.referent);
    if (name == nullptr || name->module == nullptr || !entry.span.is_somewhere()) continue;
    if (qualifiers.contains(name->below) || field_owners.contains(name->module->module)) continue;
    diagnostics.report(entry.span, messages::unused_import);
  }
  for (const Space& space : symbols.all<Space>()) {
    if (space.role != NameLookup::member_import_role) continue;
    bool is_used = false;
    for (Id<Entry> entry = space.latest; entry; entry = symbols[entry].earlier) {
      // The import itself is one mention.
      is_used |= symbols[entry].symbol() == nullptr || mentions[symbols[entry].symbol()] > 1;
    }
    if (!is_used) diagnostics.report(symbols[space.latest].span, messages::unused_import);
  }
}

}  // namespace

Outcome<Module> warn_unused(Module unit, const Interface& interface) {
  Diagnostics diagnostics;
  // Where something is broken, it may have been the use.
  if (unit.is_whole && !interface.names->is_library) {
    warn_of_variables(unit, diagnostics);
    warn_of_functions(unit, interface, diagnostics);
    warn_of_imports(unit.symbols, diagnostics);
  }
  return {std::move(unit), std::move(diagnostics)};
}

}  // namespace plasma::precore

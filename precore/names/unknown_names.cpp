// The errors for names that stand for nothing, with guesses at what was meant.
#include <cctype>

#include "precore/messages.h"
#include "precore/names/lookup.h"
#include "precore/names/spelling.h"
#include "precore/types/builtin_names.h"

namespace plasma::precore {

// A guess looks at every name in scope, so guessing at every error would take quadratic time.
bool NameLookup::has_time_for_hints() const { return diagnostics.size() <= 100; }

bool NameLookup::suggest(Diagnostic& error, const SymbolTable& table, SpaceId space,
                         Namespace name_space, ast::Identifier name) const {
  if (!has_time_for_hints()) return false;
  std::vector<Name> known;
  for (const Entry* entry : table.visible(space, name_space)) known.push_back(entry->name);
  const Name meant = likely_meant(name.name, known);
  if (meant.empty()) return false;
  error.hint(fmt::format("did you mean `{}`?", meant)).fix(name.span, std::string(meant.text()));
  return true;
}

Name NameLookup::likely_constructor(SpaceId scope, Name written) const {
  if (!has_time_for_hints()) return {};
  std::vector<Name> known;
  for (const Entry* entry : symbols.visible(scope, Namespace::value)) {
    if (entry->is_constructor() && entry->symbol()->arity == 0) known.push_back(entry->name);
  }
  return likely_meant(written, known);
}

void NameLookup::report_unknown(SpaceId scope, Namespace name_space, ast::Identifier name,
                                std::string_view noun) {
  if (tree.lost_names.contains(name.name)) return;
  Diagnostic& error = diagnostics.report(name.span, messages::unknown_name, noun, name.name);
  if (!has_time_for_hints()) return;

  const bool is_field = name_space == Namespace::field;
  const auto offer = [&](const Declarations* module, Name qualifier) {
    const Namespace sought = is_field ? Namespace::value : name_space;
    if (module == nullptr || !module->spaces.find_here(Declarations::exports, sought, name.name))
      return false;
    const Name qualified = qualifier.dot(name.name);
    if (is_field) {
      error.hint(fmt::format("to call a function, write `{}(…)`", qualified));
    } else {
      error.hint(fmt::format("did you mean `{}`?", qualified))
          .fix(name.span, std::string(qualified.text()));
    }
    return true;
  };
  for (const ast::Import& import : tree.all<ast::Import>()) {
    const Name path = tree.dotted(import.name);
    if (offer(cache.declarations(path), import.alias ? import.alias->name : path)) return;
  }
  if (offer(cache.declarations(builtin::module_name), builtin::module_name)) return;
  const std::string_view text = name.name.text();
  const bool is_type = name_space == Namespace::type;
  const bool is_letter = is_type && text.size() == 1;
  if (!is_letter && suggest(error, symbols, scope, name_space, name)) return;

  if (is_field) {
    error.hint(fmt::format("there are no methods: a function is called as `{}(value)`", text))
        .hint("a type's fields can be read only where its module is imported");
  } else if (is_letter || (is_type && std::islower(text[0] & 0xFF) != 0)) {
    error.hint(fmt::format("a type variable is written `'{}`", text));
  }
}

void NameLookup::report_missing_member(const Declarations& module, Namespace name_space,
                                       ast::Identifier name, std::string_view noun) {
  if (const Id<Entry> entry =
          module.spaces.find_here(Declarations::members, name_space, name.name)) {
    const Symbol& symbol = *module.spaces[entry].symbol();
    const Symbol& owner = symbol.type ? module.symbols[symbol.type] : symbol;
    diagnostics.report(name.span, messages::private_member, name.name, module.module)
        .hint(owner.visibility == Visibility::opaque
                  ? fmt::format("the type `{}` is exported as opaque", owner.name)
                  : fmt::format("write `export` before the declaration of `{}`", owner.name));
  } else if (!module.is_damaged) {
    Diagnostic& error =
        diagnostics.report(name.span, messages::no_such_member, module.module, noun, name.name);
    suggest(error, module.spaces, shown_space(module), name_space, name);
  }
}

void NameLookup::report_missing_import(SpaceId scope, ast::Path module) {
  const ast::Identifier first = tree[module[0]];
  if (tree.lost_names.contains(first.name)) return;
  if (std::islower(first.name.text()[0] & 0xFF) != 0 &&
      symbols.search(scope, Namespace::module, first.name).empty()) {
    report_unknown(scope, Namespace::value, first, "variable or module");
    return;
  }

  const Name path = tree.dotted(module);
  const Span span = tree.span_of(module);
  Diagnostic& error = diagnostics.report(span, messages::not_imported, path);
  if (!has_time_for_hints()) return;
  for (const ast::Import& import : tree.all<ast::Import>()) {
    if (import.alias && tree.dotted(import.name) == path) {
      error.hint(fmt::format("it goes by the name `{}` here", import.alias->name))
          .fix(span, std::string(import.alias->name.text()));
      return;
    }
  }
  const Name standard = Name("Std").dot(path);
  const bool is_standard = cache.is_in_library(standard);
  if (!is_standard && module.size() == 1 &&
      suggest(error, symbols, scope, Namespace::module, first)) {
    return;
  }
  const std::string line =
      is_standard ? fmt::format("import {} as {}", standard, path) : fmt::format("import {}", path);
  error.hint(fmt::format("add `{}`", line));
  if (names.module_span.is_somewhere()) error.fix(names.module_span.after(), "\n\n" + line);
}

}  // namespace plasma::precore

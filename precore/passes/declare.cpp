#include "precore/messages.h"
#include "precore/names/portable_types.h"
#include "precore/passes/passes.h"

namespace plasma::precore {
namespace {

constexpr std::size_t most_constructors = 65536;  // PZ allows no more.

class Declarer {
 public:
  Declarer(const ast::Tree& tree, Declarations& names, Diagnostics& diagnostics)
      : tree_(tree), names_(names), diagnostics_(diagnostics) {}

  void run() {
    for (const Id<ast::Item> item : tree_.root.items) {
      item_ = item;
      declare_item(tree_[item]);
    }
    for (const ast::Import& import : tree_.all<ast::Import>()) {
      names_.imports.push_back({tree_.dotted(import.name), tree_.span_of(import.name)});
    }
    for (Symbol& symbol : names_.symbols.all<Symbol>()) {
      symbol.is_global = symbol.kind != SymbolKind::field && globals_.contains(symbol.name);
      if (!clashes(symbol)) names_.enter(symbol);
    }
    TypeTable scratch;
    PortableTypes types(tree_, names_, scratch);
    expand_aliases(types, TypeCopier(scratch, names_.expansions));
    for (const Symbol& symbol : names_.symbols.all<Symbol>()) {
      if (symbol.kind == SymbolKind::type) find_readable_fields(symbol, types);
    }
  }

 private:
  void declare_item(const ast::Item& item) {
    match(
        item.form, [&](ast::Error) { names_.is_damaged = true; }, [](Id<ast::Import>) {},
        [&](const ast::DataType& type) { declare_type(type); },
        [&](const ast::Alias& alias) {
          add(SymbolKind::alias, alias.visibility, alias.name).arity = alias.params.size();
        },
        [&](const ast::Constant& constant) {
          add(SymbolKind::constant, constant.visibility, constant.name);
        },
        [&](const ast::Resource& resource) {
          add(SymbolKind::resource, resource.visibility, resource.name);
        },
        [&](Id<ast::Function> id) {
          add(SymbolKind::function, tree_[id].visibility, tree_[id].name);
        },
        [&](const ast::Pragma& pragma) { obey(pragma, item.span); });
  }

  Symbol& add(SymbolKind kind, Visibility visibility, ast::Identifier name) {
    const SymbolId id{names_.module, {names_.symbols.count<Symbol>()}};
    Symbol symbol{id, kind, visibility, name.name, names_.module.dot(name.name)};
    symbol.span = name.span;
    symbol.item = item_;
    return names_.symbols[names_.symbols.add(symbol)];
  }

  // A type's constructors follow it among the symbols, and then come its fields.
  void declare_type(const ast::DataType& written) {
    Symbol& added = add(SymbolKind::type, written.visibility, written.name);
    const Id<Symbol> type = added.id.index;
    added.arity = written.params.size();
    added.constructors = {type.index + 1, written.constructors.size()};
    if (written.constructors.size() > most_constructors) {
      diagnostics_.report(added.span, messages::too_many_constructors, added.name,
                          most_constructors);
    }

    const Visibility inner =
        written.visibility == Visibility::exported ? Visibility::exported : Visibility::hidden;
    for (const ast::Constructor& constructor : tree_[written.constructors]) {
      Symbol& symbol = add(SymbolKind::constructor, inner, constructor.name);
      symbol.arity = constructor.params.size();
      symbol.type = type;
    }
    HashSet<Name> seen;
    for (const ast::Constructor& constructor : tree_[written.constructors]) {
      for (const ast::Parameter& field : tree_[constructor.params]) {
        if (field.name.name.empty() || !seen.insert(field.name.name).second) continue;
        Symbol& symbol = add(SymbolKind::field, inner, field.name);
        symbol.full_name = names_.symbols[type].full_name.dot(symbol.name);
        symbol.type = type;
      }
    }
  }

  void obey(const ast::Pragma& pragma, Span span) {
    std::vector<Name> strings;
    for (const ast::Expr& argument : tree_[pragma.arguments]) {
      if (const auto* text = as<ast::StringLiteral>(argument.form)) strings.push_back(text->value);
    }
    const std::string_view name = pragma.name.name.text();
    if (name == "global" && names_.is_library) {
      globals_.insert(strings.begin(), strings.end());
    } else if (name != "foreign_include") {
      diagnostics_.report(pragma.name.span, messages::unknown_pragma, pragma.name.name);
    } else if (strings.size() != 1 || pragma.arguments.size() != 1) {
      diagnostics_.report(span, messages::wrong_pragma, pragma.name.name);
    }
  }

  bool clashes(const Symbol& symbol) {
    const Id<Entry> entry =
        names_.spaces.find_here(Declarations::members, namespace_of(symbol.kind), symbol.name);
    if (!entry) return false;
    // The latest of its name, so a constructor of the same type would be this one.
    const Symbol& earlier = *names_.spaces[entry].symbol();
    if (symbol.type && earlier.type && symbol.type != earlier.type) return false;
    diagnostics_.report(symbol.span, messages::duplicate_name, symbol.name)
        .label(earlier.span, fmt::format("first declared here, as a {}", kind_name(earlier.kind)));
    return true;
  }

  // Private ones are read too, and in order, so that a long chain of them costs no nesting.
  void expand_aliases(PortableTypes& types, TypeCopier publisher) {
    for (Symbol& symbol : names_.symbols.all<Symbol>()) {
      if (symbol.kind != SymbolKind::alias) continue;
      const TypeId expansion = types.alias(symbol);
      if (symbol.visibility != Visibility::hidden) symbol.expansion = publisher.copy(expansion);
    }
  }

  void find_readable_fields(const Symbol& owner, PortableTypes& types) {
    struct Agreement {
      TypeId type;
      std::uint32_t constructors = 0;  // How many in a row, from the first, have it at that type.
    };
    const auto& written = *as<ast::DataType>(tree_[owner.item].form);
    const std::uint32_t count = written.constructors.size();
    HashMap<Name, Agreement> agreements;
    for (std::uint32_t index = 0; count > 1 && index < count; ++index) {
      for (const ast::Parameter& field : tree_[tree_[written.constructors[index]].params]) {
        if (index > 0 && !agreements.contains(field.name.name)) continue;
        Agreement& agreement = agreements[field.name.name];
        if (agreement.constructors != index) continue;
        const TypeId type = types.type(field.type, written.params);
        if (index == 0 || type == agreement.type) agreement = {type, index + 1};
      }
    }
    const auto later =
        std::span(names_.symbols.all<Symbol>()).subspan(owner.constructors.first + count);
    for (Symbol& field : later) {
      if (field.kind != SymbolKind::field) break;
      field.is_readable = count == 1 || agreements[field.name].constructors == count;
    }
  }

  const ast::Tree& tree_;
  Declarations& names_;
  Diagnostics& diagnostics_;
  Id<ast::Item> item_;
  HashSet<Name> globals_;
};

}  // namespace

Outcome<std::shared_ptr<const Declarations>> declare(const ast::Tree& tree, Name fallback_name,
                                                     bool is_library) {
  const ast::Path written = tree.root.name;
  const auto names = std::make_shared<Declarations>(
      written.empty() ? fallback_name : tree.dotted(written), is_library);
  if (!written.empty()) names->module_span = tree.span_of(written);
  Diagnostics diagnostics;
  Declarer(tree, *names, diagnostics).run();
  return {names, std::move(diagnostics)};
}

}  // namespace plasma::precore

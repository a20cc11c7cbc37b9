#include <array>
#include <iterator>

#include <fmt/format.h>

#include "ast/source/locator.h"
#include "precore/tree/dump.h"

namespace plasma::precore {
namespace {

std::string_view visibility_word(Visibility visibility) {
  return std::array{"", "export opaque ", "export "}[static_cast<std::size_t>(visibility)];
}

std::string heading(const Symbol& symbol) {
  return fmt::format("{}{}{} {}", symbol.type ? "  " : "", visibility_word(symbol.visibility),
                     kind_name(symbol.kind), symbol.name);
}

std::string_view variance_word(Variance variance) {
  if (variance.gives) return variance.takes ? "invariant" : "covariant";
  return variance.takes ? "contravariant" : "unused";
}

class SpaceWriter {
 public:
  SpaceWriter(const Module& unit, const Source& source)
      : unit_(unit), symbols_(unit.symbols), locator_(source.text) {
    for (const Mention& mention : symbols_.all<Mention>()) {
      if (!mention.is_declaration) mentions_[key(mention.referent)].push_back(mention.span);
    }
  }

  void write(SpaceId id) {
    const Space& space = symbols_[id];
    std::string& text = listing.text;
    fmt::format_to(std::back_inserter(text), "space {} {}", id.index, space.role);
    if (space.extent.is_somewhere()) text += " at " + place(space.extent);
    listing.add("\n", space.extent);
    for (Id<Parent> link = space.parents; link; link = symbols_[link].next) {
      const auto [table, target] = symbols_[link].target;
      listing.add(
          fmt::format("  parent {}, priority {}\n",
                      table == nullptr ? fmt::to_string(target.index) : foreign(*table, target),
                      symbols_[link].priority),
          space.extent);
    }
    write_entries(symbols_, id);
  }

  void write_entries(const SymbolTable& table, SpaceId space) {
    std::vector<const Entry*> entries;
    for (Id<Entry> entry = table[space].latest; entry; entry = table[entry].earlier) {
      entries.push_back(&table[entry]);
    }
    for (; !entries.empty(); entries.pop_back()) write(*entries.back());
  }

  Listing listing;

 private:
  using Key = std::pair<std::size_t, std::uint64_t>;

  static Key key(const Referent& referent) {
    return {referent.index(),
            match(
                referent, [](Broken) { return std::uint64_t{0}; },
                [](const Symbol* symbol) -> std::uint64_t { return hash_value(symbol->id); },
                [](VarId var) -> std::uint64_t { return var.index; },
                [](TypeParameter param) {
                  return std::uint64_t{param.space.index} << 32 | param.index;
                },
                [](ModuleName name) -> std::uint64_t { return name.below.index; })};
  }

  static std::string foreign(const SymbolTable& table, SpaceId space) {
    const Id<Entry> any = table[space].latest;
    return fmt::format("{} of {}", table[space].role,
                       any ? table[any].symbol()->id.module.text() : "a module");
  }

  void write(const Entry& entry) {
    const std::string meaning = match(
        entry.referent, [](Broken) -> std::string { return "broken"; },
        [](const Symbol* symbol) {
          return fmt::format("{} {}", kind_name(symbol->kind), symbol->full_name);
        },
        [&](VarId var) -> std::string {
          return unit_[var].function ? "nested function" : "variable";
        },
        [&](TypeParameter) -> std::string {
          return entry.name_space == Namespace::type_variable ? "type variable"
                                                              : "resource variable";
        },
        [](ModuleName name) {
          return fmt::format(
              "{}{}, with space {} below", name.module != nullptr ? "module " : "prefix",
              name.module != nullptr ? name.module->module : Name(), name.below.index);
        });
    std::string& text = listing.text;
    fmt::format_to(std::back_inserter(text), "  {} = {}", entry.name, meaning);
    if (entry.span.is_somewhere()) text += " at " + place(entry.span);
    if (const auto* spans = find(mentions_, key(entry.referent))) {
      text += ", mentioned at";
      for (const Span span : *spans) text += " " + place(span);
    }
    listing.add("\n", entry.span);
  }

  std::string place(Span span) const {
    const Position position = locator_.position_at(span.begin);
    return fmt::format("{}:{}", position.line, position.column);
  }

  const Module& unit_;
  const SymbolTable& symbols_;
  const Locator locator_;
  HashMap<Key, std::vector<Span>> mentions_;
};

}  // namespace

Listing dump_declarations(const Declarations& names) {
  Listing listing;
  listing.add(fmt::format("module {}\n", names.module), names.module_span);
  for (const auto& [path, span] : names.imports)
    listing.add(fmt::format("import {}\n", path), span);
  for (const Symbol& symbol : names.symbols.all<Symbol>()) {
    listing.add(heading(symbol) + (symbol.arity > 0 ? fmt::format("/{}\n", symbol.arity) : "\n"),
                symbol.span);
  }
  return listing;
}

Listing dump_interface(const Interface& interface) {
  const Name module = interface.names->module;
  Listing listing;
  std::string& text = listing.text;
  listing.add(fmt::format("module {}\n", module), interface.names->module_span);
  for (const Symbol& symbol : interface.names->symbols.all<Symbol>()) {
    const Signature& signature = interface.signature(symbol.id.index);
    text += heading(symbol);
    if (symbol.kind == SymbolKind::resource) {
      if (!signature.parent.empty())
        text += fmt::format(" from {}", show_name(signature.parent, module));
    } else if (symbol.kind == SymbolKind::type) {
      for (std::uint32_t index = 0; index < signature.variances.size(); ++index) {
        text += fmt::format("{}'{} {}", index == 0 ? "(" : ", ",
                            interface[signature.type_params[index]],
                            variance_word(interface[signature.variances[index]]));
      }
      if (!signature.variances.empty()) text += ')';
    } else {
      text += " : " + show_type(interface.types, signature.type, module);
    }
    if (!signature.foreign.empty()) text += fmt::format(" foreign({})", signature.foreign);
    listing.add(signature.is_entrypoint ? " entrypoint\n" : "\n", symbol.span);
  }
  return listing;
}

Listing dump_symbols(const Module& unit, const Source& source, std::string_view function) {
  SpaceWriter writer(unit, source);
  const SymbolTable& symbols = unit.symbols;
  Span within;
  for (const Function& candidate : unit.all<Function>()) {
    if (candidate.symbol && candidate.name.text() == function) {
      within = symbols[symbols.space_at(candidate.span.begin)].extent;
    }
  }
  if (function.empty()) {
    // The module's own members are the first parent of its scope.
    const SpaceRef members = symbols[symbols[SpaceId{0}].parents].target;
    writer.listing.add(fmt::format("members of {}\n", unit.name));
    writer.write_entries(*members.table, members.space);
  }
  for (const SpaceId space : symbols.ids<Space>()) {
    if (function.empty() || within.contains(symbols[space].extent.begin)) writer.write(space);
  }
  return std::move(writer.listing);
}

}  // namespace plasma::precore

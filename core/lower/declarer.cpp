#include "core/lower/declarer.h"

#include <algorithm>

#include <boost/algorithm/string/split.hpp>

#include "core/lower/accessors.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {

using precore::Namespace;
using precore::Symbol;
using precore::SymbolKind;

Declarer::Declarer(const precore::Module& source, const precore::SymbolCache& cache, Module& unit)
    : source_(source), cache_(cache), unit_(unit), with_code_(source.count<precore::Function>()) {
  Owner& self = owner(source.name);
  const precore::Declarations& names = *self.interface->names;
  imported_ = {source.name, builtin::module_name};
  for (const precore::ImportedPath& import : names.imports) {
    if (const auto* module = cache.imported_by(import.path)) imported_.insert(module->module);
  }

  for (const Symbol& symbol : names.symbols.all<Symbol>()) {
    const precore::Signature& signature = self.interface->signature(symbol.id.index);
    if (symbol.kind == SymbolKind::type) {
      declare_type(self, symbol, true);
    } else if (symbol.kind == SymbolKind::resource) {
      if (symbol.full_name != builtin::io) unit_.add(Resource{symbol.full_name, signature.parent});
    } else if (symbol.kind == SymbolKind::function && !signature.foreign.empty()) {
      Function function = describe(self, symbol);
      function.definition = names.is_library ? Definition{Primitive{signature.foreign}}
                                             : Definition{Foreign{signature.foreign}};
      self.functions[symbol.id.index] = unit_.add(std::move(function));
    }
  }
  for (const precore::FuncId id : source.ids<precore::Function>()) {
    if (const Id<Symbol> symbol = source[id].symbol) {
      with_code_[id] = self.functions[symbol] = unit_.add(describe(self, names.symbols[symbol]));
    } else {
      declare_nested(id);
    }
    unit_[with_code_[id]].definition = Code{};
  }
}

Declarer::Owner& Declarer::owner(Name module) {
  std::unique_ptr<Owner>& known = owners_[module];
  if (!known) {
    known = std::make_unique<Owner>(Owner{cache_.interface(module)});
    if (const precore::Interface* interface = known->interface) {
      known->types.emplace(interface->types, unit_.types);
      known->functions.reset(interface->count<precore::Signature>());
    }
  }
  return *known;
}

Function Declarer::describe(Owner& owner, const Symbol& symbol) {
  const precore::Signature& signature = owner.interface->signature(symbol.id.index);
  const bool is_own = symbol.id.module == unit_.name;
  return {.name = symbol.full_name,
          .type_params = unit_.add_all((*owner.interface)[signature.type_params]),
          .signature = owner.types->copy(signature.type),
          .span = is_own ? symbol.span : Span{},
          .is_exported = is_own && symbol.visibility != precore::Visibility::hidden,
          .is_entrypoint = is_own && signature.is_entrypoint,
          .is_constant = symbol.kind == SymbolKind::constant};
}

void Declarer::declare_type(Owner& owner, const Symbol& type, bool with_constructors) {
  const precore::Signature& signature = owner.interface->signature(type.id.index);
  const DataId id =
      unit_.add(DataType{.name = type.full_name,
                         .params = unit_.add_all((*owner.interface)[signature.variances]),
                         .representation = signature.foreign});
  if (!with_constructors) return;
  const std::uint32_t first = unit_.count<Function>();
  for (const Id<Symbol> symbol : type.constructors) {
    Function constructor = describe(owner, owner.interface->names->symbols[symbol]);
    constructor.definition = Constructor{id, unit_.count<Function>() - first};
    owner.functions[symbol] = unit_.add(std::move(constructor));
  }
  unit_[id].constructors = unit_.since<Function>(first);
}

void Declarer::declare_nested(precore::FuncId id) {
  const precore::Function& nested = source_[id];
  const FuncId parent = with_code_[nested.parent];
  // The names of deeply nested functions would otherwise take quadratic room.
  FuncId root = parent;
  while (unit_[root].parent) root = unit_[root].parent;
  const Name outer = unit_[parent].name.text().size() < 200 ? unit_[parent].name : unit_[root].name;
  Name name = outer.dot(nested.is_lambda ? Name("lambda") : nested.name);
  if (const int count = ++nested_names_[name]; count > 1 || nested.is_lambda) {
    name = Name(fmt::format("{}#{}", name, count));
  }

  // What it captures, and all of a lambda's signature, are for `types` to find.
  TypeId signature = source_types_.copy(nested.signature);
  if (signature != TypeTable::unknown) {
    FunctionType form = unit_.types.function(signature);
    SmallVector<TypeId> params(nested.captures.size(), TypeTable::unknown);
    for (const TypeId param : unit_.types[form.params]) params.push_back(param);
    form.params = unit_.types.list(view(params));
    signature = unit_.types.add(form);
  }
  with_code_[id] = unit_.add(Function{.name = name,
                                      .type_params = unit_.add_all(source_[nested.type_params]),
                                      .signature = signature,
                                      .span = nested.span,
                                      .parent = parent,
                                      .captures = nested.captures.size(),
                                      .is_lambda = nested.is_lambda});
}

FuncId Declarer::function(precore::SymbolId id) {
  Owner& from = owner(id.module);
  if (from.interface == nullptr) return {};
  if (!from.functions[id.index]) {
    const Store<Symbol>& symbols = from.interface->names->symbols;
    if (const Symbol& symbol = symbols[id.index]; symbol.kind == SymbolKind::constructor) {
      declare_type(from, symbols[symbol.type], true);
    } else {
      from.functions[id.index] = unit_.add(describe(from, symbol));
    }
  }
  const FuncId found = from.functions[id.index];
  return unit_[found].signature != TypeTable::unknown ? found : FuncId{};
}

FuncId Declarer::accessor(precore::SymbolId field, bool changes) {
  Owner& from = owner(field.module);
  if (from.interface == nullptr) return {};
  const precore::Interface& interface = *from.interface;
  const Symbol& symbol = interface.names->symbols[field.index];
  const Symbol& type = interface.names->symbols[symbol.type];
  // Each module makes its own, so that no module pays for the fields that nobody names.
  const Name record = field.module == unit_.name ? type.full_name : unit_.name.dot(type.full_name);
  const Name name(fmt::format("{}#{}{}", record, symbol.name, changes ? "=" : ""));
  if (const FuncId* known = find(accessors_, name)) return *known;

  SmallVector<FieldPlace> places;
  for (const Id<Symbol> constructor : type.constructors) {
    const auto fields = interface[interface.signature(constructor).field_names];
    const auto index = std::ranges::find(fields, symbol.name) - fields.begin();
    places.push_back({function({field.module, constructor}), static_cast<std::uint32_t>(index),
                      static_cast<std::uint32_t>(fields.size())});
  }
  Function accessor = describe(from, symbol);
  accessor = {.name = name,
              .type_params = accessor.type_params,
              .signature = accessor.signature,
              .definition = Code{}};
  if (changes) {
    const FunctionType reader = unit_.types.function(accessor.signature);
    const std::array params{unit_.types[reader.params[0]], unit_.types[reader.results[0]]};
    accessor.signature = unit_.types.add(FunctionType{unit_.types.list(params), reader.params});
  }
  accessor.body = accessor_body(view(places), changes);
  return accessors_[name] = unit_.add(std::move(accessor));
}

std::span<const FuncId> Declarer::builtins(const char* names) {
  if (const auto* known = find(builtins_, names)) return view(*known);
  const precore::Declarations& library = *cache_.declarations(builtin::module_name);
  std::vector<std::string> words;
  boost::split(words, names, [](char c) { return c == ' '; });
  SmallVector<FuncId, 4> found;
  for (const std::string& word : words) {
    const Name path(word);
    for (const precore::Entry* entry : library.spaces.search(
             precore::Declarations::members, Namespace::value, Name(path.last_part()))) {
      const Symbol& symbol = *entry->symbol();
      if (path.qualifier().empty() || library.symbols[symbol.type].name == path.qualifier()) {
        found.push_back(function(symbol.id));
      }
    }
  }
  return view(builtins_[names] = found);
}

FuncId Declarer::tuple(std::size_t size) {
  const Symbol* type = visible(builtin::tuple_type(size), Namespace::type);
  return function({builtin::module_name, type->constructors[0]});
}

// Null if it belongs to a module that this one does not import.
const Symbol* Declarer::visible(Name full_name, Namespace name_space) {
  const Name module = full_name.qualifier();
  const precore::Interface* interface =
      imported_.contains(module) ? owner(module).interface : nullptr;
  if (interface == nullptr) return nullptr;
  const precore::Found found = interface->names->spaces.search(
      precore::Declarations::members, name_space, Name(full_name.last_part()));
  return found.empty() ? nullptr : found[0]->symbol();
}

void Declarer::finish() {
  HashSet<Name> types;
  HashSet<Name> resources;
  for (const DataType& type : unit_.all<DataType>()) types.insert(type.name);
  const auto add_ancestry = [&](Name name) {
    while (name != builtin::io && resources.insert(name).second) {
      const Symbol* resource = visible(name, Namespace::resource);
      if (resource == nullptr) return;
      const bool is_own = resource->id.module == unit_.name;
      const bool is_opaque = !is_own && resource->visibility != precore::Visibility::exported;
      const Name parent =
          is_opaque ? name
                    : owner(resource->id.module).interface->signature(resource->id.index).parent;
      if (!is_own) unit_.add(Resource{name, parent});
      name = parent;
    }
  };
  for (const TypeId id : unit_.types.ids()) {
    const TypeForm& form = unit_.types[id].form;
    if (const auto* function = as<FunctionType>(form)) {
      for (const plasma::Effect& effect : unit_.types[function->effects])
        add_ancestry(effect.resource);
    } else if (const auto* named = as<NamedType>(form);
               named != nullptr && !named->arguments.empty() && types.insert(named->name).second) {
      const Symbol* type = visible(named->name, Namespace::type);
      if (type != nullptr) declare_type(owner(type->id.module), *type, false);
    }
  }
}

}  // namespace plasma::core

#include "precore/messages.h"
#include "precore/names/type_resolver.h"
#include "precore/passes/passes.h"
#include "precore/symbols/variance.h"
#include "precore/types/builtin_names.h"

namespace plasma::precore {
namespace {

class SignatureResolver {
 public:
  SignatureResolver(NameLookup& lookup, Interface& interface)
      : lookup_(lookup),
        tree_(lookup.tree),
        names_(lookup.names),
        interface_(interface),
        types_(interface.types),
        resolver_(lookup, interface.types) {}

  void run() {
    interface_.all<Signature>().resize(names_.symbols.count<Symbol>());
    for (const Symbol& symbol : names_.symbols.all<Symbol>()) {
      if (symbol.kind != SymbolKind::field)
        lookup_.symbols.add(Mention{&symbol, symbol.span, true});
      if (symbol.type) continue;  // It is resolved with its type.
      match(
          tree_[symbol.item].form, [](ast::Error) {}, [](Id<ast::Import>) {},
          [](const ast::Pragma&) {}, [&](const ast::DataType& type) { resolve_type(symbol, type); },
          [&](const ast::Alias& alias) { resolve_alias(symbol, alias); },
          [&](const ast::Constant& constant) { resolve_constant(symbol, constant); },
          [&](const ast::Resource& resource) {
            signature(symbol).parent = resolver_.resource(resource.parent, top_level(symbol));
          },
          [&](Id<ast::Function> function) { resolve_function(symbol, tree_[function]); });
    }
    break_resource_cycles();
    infer_variances(interface_);
  }

 private:
  Signature& signature(const Symbol& symbol) {
    return interface_.all<Signature>()[symbol.id.index.index];
  }

  static TypeScope top_level(const Symbol& symbol) {
    return {.space = NameLookup::module_scope,
            .exporter = symbol.visibility == Visibility::exported ? symbol.name : Name()};
  }

  TypeId function_type(std::span<const TypeId> params, TypeId result) {
    return types_.add(FunctionType{types_.list(params), types_.list({&result, 1})});
  }

  void resolve_type(const Symbol& symbol, const ast::DataType& written) {
    TypeScope scope = resolver_.open_scope(symbol, written.params);
    const Range<Name> params = interface_.add_all(scope.params);
    signature(symbol).type_params = params;
    if (written.foreign) {
      signature(symbol).foreign = written.foreign->name;
      if (!names_.is_library) lookup_.diagnostics.report(symbol.span, messages::foreign_type);
    }
    SmallVector<TypeId> arguments;
    for (std::uint32_t index = 0; index < params.size(); ++index) {
      arguments.push_back(types_.add(TypeVariable{index, scope.params[index]}));
    }
    const TypeId whole = types_.add(NamedType{symbol.full_name, types_.list(view(arguments))});

    // Field symbols come in the order in which their names first appear.
    HashMap<Name, const Symbol*> fields;
    Id<Symbol> next_field{symbol.constructors.first + symbol.constructors.size()};
    for (std::uint32_t index = 0; index < symbol.constructors.size(); ++index) {
      SmallVector<TypeId> field_types;
      SmallVector<Name> field_names;
      for (const ast::Parameter& field : tree_[tree_[written.constructors[index]].params]) {
        field_types.push_back(resolver_.type(field.type, scope));
        field_names.push_back(field.name.name);
        if (field.name.name.empty()) continue;
        const Symbol*& shared = fields[field.name.name];
        if (shared == nullptr) {
          shared = &names_.symbols[Id<Symbol>{next_field.index++}];
          signature(*shared) = {function_type({&whole, 1}, field_types.back()), params};
        }
        lookup_.symbols.add(Mention{shared, field.name.span, true});
      }
      signature(names_.symbols[symbol.constructors[index]]) = {
          function_type(view(field_types), whole), params, interface_.add_all(field_names)};
    }
  }

  void resolve_alias(const Symbol& symbol, const ast::Alias& written) {
    const TypeId expansion = resolver_.alias(symbol);
    SmallVector<Name> params;
    for (const ast::Identifier& param : tree_[written.params]) params.push_back(param.name);
    signature(symbol) = {expansion, interface_.add_all(params)};
    if (symbol.visibility == Visibility::hidden || types_[expansion].has_unknown) return;
    if (TypeCopier(names_.expansions, types_).copy(symbol.expansion) != expansion) {
      lookup_.diagnostics.report(symbol.span, messages::unportable_alias, symbol.name)
          .hint("it can use no alias of another module, and no name that was imported alone");
    }
  }

  void resolve_constant(const Symbol& symbol, const ast::Constant& written) {
    TypeScope scope = top_level(symbol);
    const auto& value = tree_[written.value].form;
    TypeId type = TypeTable::unknown;
    if (written.type) {
      type = resolver_.type(tree_[written.type], scope);
    } else if (is<ast::IntLiteral>(value)) {
      type = types_.add(NamedType{builtin::int_type});
    } else if (is<ast::FloatLiteral>(value)) {
      type = types_.add(NamedType{builtin::float_type});
    } else if (is<ast::StringLiteral>(value)) {
      type = types_.add(NamedType{builtin::string_type});
    } else if (!is<ast::Error>(value)) {
      lookup_.diagnostics.report(symbol.span, messages::untyped_constant, symbol.name)
          .hint(fmt::format("write `const {} : TYPE = …`", symbol.name));
    }
    signature(symbol).type = function_type({}, type);
  }

  void resolve_function(const Symbol& symbol, const ast::Function& written) {
    TypeScope scope = top_level(symbol);
    scope.space = lookup_.open_scope("function", NameLookup::module_scope, tree_[symbol.item].span);
    scope.is_function = true;
    const TypeId type = resolver_.signature(written, scope);
    signature(symbol) = {.type = type,
                         .type_params = interface_.add_all(scope.params),
                         .foreign = written.foreign ? written.foreign->name : Name(),
                         .is_entrypoint = written.is_entrypoint};
    if (types_[type].has_unknown) return;
    if (written.is_entrypoint) check_entrypoint(symbol, types_.function(type));
    if (written.foreign && !names_.is_library) check_foreign(written, types_.function(type));
  }

  void check_entrypoint(const Symbol& symbol, FunctionType function) {
    const auto only = [&](Name name, TypeList arguments = {}) {
      return types_.list(std::array{types_.add(NamedType{name, arguments})});
    };
    const TypeList command_line = only(builtin::list_type, only(builtin::string_type));
    const bool takes_right = function.params.empty() || function.params == command_line;
    if (takes_right && function.results == only(builtin::int_type)) return;
    lookup_.diagnostics.report(symbol.span, messages::wrong_entrypoint, symbol.name)
        .hint(takes_right ? "an entrypoint returns an Int, the program's exit code"
                          : "an entrypoint takes nothing, or the command line as a `List(String)`");
  }

  void check_foreign(const ast::Function& written, FunctionType function) {
    const auto check = [&](TypeId type, Span span) {
      const auto* named = as<NamedType>(types_[type].form);
      const Name name = named != nullptr ? named->name : Name();
      if (name == builtin::int_type || name == builtin::float_type || name == builtin::bool_type ||
          name == builtin::string_type) {
        return;
      }
      lookup_.diagnostics
          .report(span, messages::wrong_foreign_type, show_type(types_, type, names_.module))
          .hint("C functions take and give Int, Float, Bool and String");
    };
    for (std::uint32_t index = 0; index < function.params.size(); ++index) {
      check(types_[function.params[index]], tree_[written.params[index]].type.span);
    }
    if (function.results.empty()) return;
    const Span span = tree_[written.results[0]].span.through(tree_[written.results.back()].span);
    const Name tuple = builtin::tuple_type(function.results.size());
    check(function.results.size() == 1 ? types_[function.results[0]]
                                       : types_.add(NamedType{tuple, function.results}),
          span);
  }

  // Walks up from each resource, marking the way with where it started.
  void break_resource_cycles() {
    HashMap<Name, const Symbol*> resources;
    for (const Symbol& symbol : names_.symbols.all<Symbol>()) {
      if (symbol.kind == SymbolKind::resource) resources.emplace(symbol.full_name, &symbol);
    }
    HashMap<const Symbol*, const Symbol*> reached_from;
    for (const Symbol& start : names_.symbols.all<Symbol>()) {
      if (start.kind != SymbolKind::resource) continue;
      const Symbol* resource = &start;
      while (resource != nullptr && reached_from.emplace(resource, &start).second) {
        const auto* parent = find(resources, signature(*resource).parent);
        resource = parent != nullptr ? *parent : nullptr;
      }
      if (resource == nullptr || reached_from[resource] != &start) continue;
      signature(*resource).parent = {};
      if (resource->full_name == builtin::io) continue;
      lookup_.diagnostics.report(resource->span, messages::circular, "resource", resource->name);
    }
  }

  NameLookup& lookup_;
  const ast::Tree& tree_;
  const Declarations& names_;
  Interface& interface_;
  TypeTable& types_;
  TypeResolver resolver_;
};

}  // namespace

Outcome<Signatures> resolve_signatures(const ast::Tree& tree,
                                       std::shared_ptr<const Declarations> names,
                                       const SymbolCache& cache) {
  Outcome<Signatures> out;
  Interface& interface = out.value.interface;
  interface.names = std::move(names);
  NameLookup lookup(tree, *interface.names, cache, out.value.symbols, out.diagnostics);
  lookup.open_module();
  SignatureResolver(lookup, interface).run();
  return out;
}

}  // namespace plasma::precore

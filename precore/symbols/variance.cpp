#include "precore/symbols/variance.h"

#include "precore/types/builtin_names.h"

namespace plasma::precore {
namespace {

// Widens variances until they account for every place where a parameter stands.
class VarianceFinder {
 public:
  explicit VarianceFinder(Interface& interface) : interface_(interface) {}

  void run() {
    const Store<Symbol>& symbols = interface_.names->symbols;
    std::vector<const Symbol*> generic;
    for (const Symbol& symbol : symbols.all<Symbol>()) {
      if (symbol.kind != SymbolKind::type || symbol.arity == 0) continue;
      const Variance least = symbol.constructors.empty() ? assumed(symbol.full_name) : Variance{};
      const auto variances = interface_.add_all(std::vector(symbol.arity, least));
      interface_.all<Signature>()[symbol.id.index.index].variances = variances;
      own_[symbol.full_name] = variances;
      generic.push_back(&symbol);
    }
    while (std::exchange(has_widened_, false)) {
      for (const Symbol* type : generic) {
        params_ = interface_.signature(type->id.index).variances;
        seen_.clear();
        for (const Id<Symbol> constructor : type->constructors) {
          visit(interface_.types.function(interface_.signature(constructor).type).params,
                covariant);
        }
      }
    }
  }

 private:
  static Variance assumed(Name type) { return builtin::is_container(type) ? covariant : invariant; }

  void visit(TypeList types, Variance place) {
    for (const TypeId type : interface_.types[types]) visit(type, place);
  }

  void visit(TypeId type, Variance place) {
    if (!interface_.types[type].has_variable) return;
    if (!seen_
             .insert(std::uint64_t{type.index} << 2 | (place.gives ? 2 : 0) | (place.takes ? 1 : 0))
             .second)
      return;
    match(
        interface_.types[type].form, [](UnknownType) {},
        [&](TypeVariable variable) {
          Variance& known = interface_[params_[variable.index]];
          const Variance wider{known.gives || place.gives, known.takes || place.takes};
          has_widened_ |= std::exchange(known, wider) != wider;
        },
        [&](NamedType named) {
          const Range<Variance>* own = find(own_, named.name);
          for (std::uint32_t index = 0; index < named.arguments.size(); ++index) {
            const bool is_known = own != nullptr && index < own->size();
            visit(interface_.types[named.arguments[index]],
                  place.then(is_known ? interface_[(*own)[index]] : assumed(named.name)));
          }
        },
        [&](FunctionType function) {
          visit(function.params, place.then(contravariant));
          visit(function.results, place);
        });
  }

  Interface& interface_;
  HashMap<Name, Range<Variance>> own_;
  Range<Variance> params_;
  HashSet<std::uint64_t> seen_;
  bool has_widened_ = true;
};

}  // namespace

void infer_variances(Interface& interface) { VarianceFinder(interface).run(); }

}  // namespace plasma::precore

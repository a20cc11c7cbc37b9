#include "precore/symbols/variance.h"

#include <queue>
#include <utility>
#include <vector>

#include "precore/types/builtin_names.h"

namespace plasma::precore {
namespace {

// Widens variances until they account for every place where a parameter stands.
class VarianceFinder {
 public:
  explicit VarianceFinder(Interface& interface) : interface_(interface) {}

  void run() {
    const Store<Symbol>& symbols = interface_.names->symbols;
    for (const Symbol& symbol : symbols.all<Symbol>()) {
      if (symbol.kind != SymbolKind::type || symbol.arity == 0) continue;
      const Variance least = symbol.constructors.empty() ? assumed(symbol.full_name) : Variance{};
      const auto variances = interface_.add_all(std::vector(symbol.arity, least));
      interface_.all<Signature>()[symbol.id.index.index].variances = variances;
      own_[symbol.full_name].variances = variances;
      enqueue(&symbol);
    }
    for (; !queue_.empty(); queue_.pop()) {
      type_ = queue_.front();
      queued_.erase(type_);
      if (!widen()) continue;
      for (const Symbol* reader : std::exchange(own_[type_->full_name].readers, {}))
        enqueue(reader);
    }
  }

 private:
  struct Generic {
    Range<Variance> variances;
    std::vector<const Symbol*> readers;  // The types to look at again if these widen.
  };

  void enqueue(const Symbol* type) {
    if (queued_.insert(type).second) queue_.push(type);
  }

  // Says whether any variance of `type_` has changed.
  bool widen() {
    has_widened_ = false;
    seen_ = HashSet<std::uint64_t>();  // Clearing would cost as much as the largest type so far.
    for (const Id<Symbol> constructor : type_->constructors) {
      visit(interface_.types.function(interface_.signature(constructor).type).params, covariant);
    }
    return has_widened_;
  }

  static Variance assumed(Name type) { return builtin::is_container(type) ? covariant : invariant; }

  void visit(TypeList types, Variance place) {
    for (const TypeId type : interface_.types[types]) visit(type, place);
  }

  void visit(TypeId type, Variance place) {
    if (!interface_.types[type].has_variable) return;
    const int direction = (place.gives ? 2 : 0) | (place.takes ? 1 : 0);
    if (!seen_.insert(std::uint64_t{type.index} << 2 | direction).second) return;
    match(
        interface_.types[type].form, [](UnknownType) {},
        [&](TypeVariable variable) {
          Variance& known =
              interface_[interface_.signature(type_->id.index).variances[variable.index]];
          const Variance wider{known.gives || place.gives, known.takes || place.takes};
          has_widened_ |= std::exchange(known, wider) != wider;
        },
        [&](NamedType named) {
          Generic* own = find(own_, named.name);
          if (own != nullptr) own->readers.push_back(type_);
          for (std::uint32_t index = 0; index < named.arguments.size(); ++index) {
            const bool is_known = own != nullptr && index < own->variances.size();
            visit(interface_.types[named.arguments[index]],
                  place.then(is_known ? interface_[own->variances[index]] : assumed(named.name)));
          }
        },
        [&](FunctionType function) {
          visit(function.params, place.then(contravariant));
          visit(function.results, place);
        });
  }

  Interface& interface_;
  HashMap<Name, Generic> own_;
  std::queue<const Symbol*> queue_;
  HashSet<const Symbol*> queued_;
  const Symbol* type_ = nullptr;  // The one whose constructors are being visited.
  HashSet<std::uint64_t> seen_;
  bool has_widened_ = false;
};

}  // namespace

void infer_variances(Interface& interface) { VarianceFinder(interface).run(); }

}  // namespace plasma::precore

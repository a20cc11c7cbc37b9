// Declares in a core module what its source defines, and whatever it mentions of other modules.
#pragma once

#include "core/ir/module.h"
#include "precore/symbols/interface.h"
#include "precore/tree/tree.h"

namespace plasma::core {

class Declarer {
 public:
  Declarer(const precore::Module& source, const precore::SymbolCache& cache, Module& unit);

  FuncId function(precore::FuncId own) const { return with_code_[own]; }
  // A function, constant or constructor. None if its declaration has been reported as wrong.
  FuncId function(precore::SymbolId id);
  // The function that reads a field, or the one that copies a record with that field changed.
  FuncId accessor(precore::SymbolId field, bool changes);
  // The functions of `Builtin` that a string literal names, with a space between each two.
  // `Type.Constructor` picks among constructors of one name.
  std::span<const FuncId> builtins(const char* names);
  FuncId tuple(std::size_t size);

  const precore::Symbol& symbol(precore::SymbolId id) const { return cache_.symbol(id); }

  // Adds what the checks need to know of the types and resources that have come up.
  void finish();

 private:
  struct Owner {
    const precore::Interface* interface = nullptr;
    std::optional<TypeCopier> types;
    IdMap<precore::Symbol, FuncId> functions;
  };

  Owner& owner(Name module);
  const precore::Symbol* visible(Name full_name, precore::Namespace name_space);
  Function describe(Owner& owner, const precore::Symbol& symbol);
  void declare_type(Owner& owner, const precore::Symbol& type, bool with_constructors);
  void declare_nested(precore::FuncId id);

  const precore::Module& source_;
  const precore::SymbolCache& cache_;
  Module& unit_;
  TypeCopier source_types_{source_.types, unit_.types};
  HashSet<Name> imported_;  // With this module and `Builtin`.
  HashMap<Name, std::unique_ptr<Owner>> owners_;
  IdMap<precore::Function, FuncId> with_code_;
  HashMap<Name, FuncId> accessors_;
  HashMap<const char*, SmallVector<FuncId, 4>> builtins_;
  HashMap<Name, int> nested_names_;
};

}  // namespace plasma::core

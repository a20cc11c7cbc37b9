#include "precore/symbols/interface.h"

#include <algorithm>
#include <array>

#include "ast/base/archive.h"

namespace plasma::precore {

Declarations::Declarations(Name module, bool is_library) : module(module), is_library(is_library) {
  for (const std::string_view role : {"members", "exports", "globals"}) {
    spaces.add_space(role, SearchRule::nearest);
  }
}

void Declarations::enter(const Symbol& symbol) {
  const auto enter_in = [&](SpaceId space) {
    spaces.enter(space, namespace_of(symbol.kind), symbol.name, &symbol, symbol.span);
  };
  enter_in(members);
  if (symbol.visibility != Visibility::hidden) enter_in(exports);
  if (symbol.is_global) enter_in(globals);
}

Namespace namespace_of(SymbolKind kind) {
  switch (kind) {
    case SymbolKind::function:
    case SymbolKind::constant:
    case SymbolKind::constructor:
      return Namespace::value;
    case SymbolKind::field:
      return Namespace::field;
    case SymbolKind::type:
    case SymbolKind::alias:
      return Namespace::type;
    case SymbolKind::resource:
      return Namespace::resource;
  }
  return Namespace::value;
}

std::string_view kind_name(SymbolKind kind) {
  constexpr std::array names{"function", "constant", "constructor", "field",
                             "type",     "alias",    "resource"};
  return names[static_cast<std::size_t>(kind)];
}

const Declarations* SymbolCache::imported_by(Name path) const {
  const Declarations* module = declarations(path);
  return module != nullptr || path.qualifier().empty() ? module : declarations(path.qualifier());
}

std::string encode_interface(const Interface& interface) {
  const Declarations& names = *interface.names;
  Encoder encoder;
  encoder.write(names.module);
  encoder.write(names.is_library);
  encoder.write(names.is_damaged);
  encoder.write(names.symbols);
  encoder.write(names.expansions);
  encoder.write(static_cast<const Store<Signature, Name, Variance>&>(interface));
  encoder.write(interface.types);
  return std::move(encoder).finish();
}

std::optional<Interface> decode_interface(std::string_view bytes) {
  const auto names = std::make_shared<Declarations>(Name(), false);
  Interface interface;
  Decoder decoder(bytes);
  decoder.read(names->module);
  decoder.read(names->is_library);
  decoder.read(names->is_damaged);
  decoder.read(names->symbols);
  decoder.read(names->expansions);
  decoder.read(static_cast<Store<Signature, Name, Variance>&>(interface));
  decoder.read(interface.types);
  if (!decoder.succeeded() || interface.count<Signature>() != names->symbols.count<Symbol>()) {
    return std::nullopt;
  }
  for (const Symbol& symbol : names->symbols.all<Symbol>()) names->enter(symbol);
  interface.names = names;
  return interface;
}

}  // namespace plasma::precore

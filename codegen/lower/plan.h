// What each part of a specialised program becomes in PZ, settled before any code is lowered.
#pragma once

#include <utility>
#include <vector>

#include "codegen/pz/program.h"
#include "core/ir/module.h"

namespace plasma::lower {

struct Counterpart {
  pz::ProcId procedure;
  pz::ForeignId foreign;
  pz::ConstructorId constructor;
  // Set if the function is only ever applied as one form of closure. Its procedure then takes that
  // closure in place of the captures.
  pz::ConstructorId closure;
  // For a constant that must be computed: whether it has been, and then its results.
  Range<pz::Global> globals;
};

struct Plan {
  IdMap<core::Function, Counterpart> counterparts;
  // By function and number of captures.
  HashMap<std::pair<core::FuncId, std::uint32_t>, pz::ConstructorId> closures;
};

// Whether a let makes a value that can be laid out before the program runs, if its operands can.
inline bool can_be_static(const core::Let& let) {
  using namespace core;
  const auto* construct = as<Construct>(let.operation);
  return construct != nullptr ? !construct->is_unfinished
                              : is<IntLiteral>(let.operation) || is<FloatLiteral>(let.operation) ||
                                    is<StringLiteral>(let.operation) || is<Hole>(let.operation) ||
                                    is<Closure>(let.operation);
}

}  // namespace plasma::lower

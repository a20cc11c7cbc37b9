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

}  // namespace plasma::lower

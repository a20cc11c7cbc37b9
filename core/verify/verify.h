// Checks the invariants of core: its structure, its scoping and, as far as they are known, its
// types.
#pragma once

#include <cstdint>

#include "ast/diagnostics/diagnostic.h"
#include "core/ir/module.h"

namespace plasma::core {

// How far a module has come. Each stage promises all that those before it do.
enum class Stage : std::uint8_t {
  anf,
  typed,       // Overloads are resolved, and generic calls have their type arguments.
  matched,     // Patterns are compiled to switches, and nothing is invalid.
  linked,      // Nothing is external, and there is one entrypoint.
  specialised  // Every type is a kind of register. There need be no entrypoint.
};

// Reports the first fault of each function, without a place. `module` must have reached `stage`.
Diagnostics verify(const Module& module, Stage stage = Stage::anf);

}  // namespace plasma::core

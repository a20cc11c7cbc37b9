#pragma once

#include "ast/source/source.h"
#include "core/ir/module.h"
#include "precore/symbols/interface.h"
#include "precore/tree/tree.h"

namespace plasma::core {

// Lowers statements to nested lets and join points, and lifts nested functions out.
// Needs the interfaces of the module itself, of `Builtin` and of its direct imports, and no others.
// The result refers to none of them, and the pre-core can be freed.
Module lower_to_anf(const precore::Module& unit, const precore::SymbolCache& cache,
                    const Source& source);

}  // namespace plasma::core

#pragma once

#include "ast/diagnostics/diagnostic.h"
#include "ast/source/source.h"
#include "core/ir/module.h"

namespace plasma::core {

// Reads what print.h writes, and stops at the first error. The result's spans lie in `source`. It
// is not verified.
Outcome<Module> parse(const Source& source);

}  // namespace plasma::core

#pragma once

#include <string>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::core {

// Core breaks one of its own rules. If it was written by hand, mend it as the message says. If it
// came from Plasma source, the compiler is at fault: please report that, with the source.
inline constexpr Message<Name, std::string> invalid_core{"E0702", "invalid core in `{}`: {}"};

}  // namespace plasma::core

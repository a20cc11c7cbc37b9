#pragma once

#include <string>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::core {

// A file of core text departs from the notation that `plasma dump core` writes. Compare the marked
// place with a dump of similar code.
inline constexpr Message<std::string> malformed_core{"E0701", "{}"};

}  // namespace plasma::core

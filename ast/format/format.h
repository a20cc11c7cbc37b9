#pragma once

#include <string>

#include "ast/diagnostics/diagnostic.h"
#include "ast/source/source.h"

namespace plasma::ast {

// The source in the standard style, with the same tree, comments and line endings. If it does not
// parse, it is given back as it is, with the errors.
Outcome<std::string> format(const Source& source);

}  // namespace plasma::ast

// PZ as text, which parses back to the same program.
#pragma once

#include <string>
#include <string_view>

#include "ast/diagnostics/diagnostic.h"
#include "codegen/pz/program.h"

namespace plasma::pz {

// With a `function`, prints only the procedures that `is_named` it.
std::string print(const Program& program, std::string_view function = {});

// The result still has to be verified. After an error it is empty.
Outcome<Program> parse(std::string_view text);

// Whether a procedure is `function`, with or without its module, or an instance or a part of it.
bool is_named(const Procedure& procedure, std::string_view function);

}  // namespace plasma::pz

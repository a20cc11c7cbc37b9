// PZ as text, which parses back to the same program, and the names that people know its parts by.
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

// The function whose source holds `place`, as traces and debuggers name it: without what tells one
// of its instances from another.
std::string_view function_at(const Procedure& procedure, const Place& place);

// Whether a procedure is `function`, with or without its module, or an instance or a part of it.
bool is_named(const Procedure& procedure, std::string_view function);

}  // namespace plasma::pz

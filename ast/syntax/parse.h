#pragma once

#include "ast/diagnostics/diagnostic.h"
#include "ast/source/source.h"
#include "ast/tree/tree.h"

namespace plasma::ast {

// Passes recurse on nesting and on nothing else, so this bounds their depth.
inline constexpr int deepest_nesting = 4000;
// The stack that a thread needs in order to run any pass on such input.
inline constexpr std::size_t pass_stack_size = std::size_t{64} << 20;

// Always gives a tree. After an error it goes on at the next statement, arm or declaration.
Outcome<Tree> parse(const Source& source);

}  // namespace plasma::ast

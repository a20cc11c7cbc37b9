// Core as text, at any stage. parse.h reads it back, and docs/optimiser.md gives the notation.
#pragma once

#include <string_view>

#include "ast/source/listing.h"
#include "core/ir/module.h"

namespace plasma::core {

using plasma::Listing;

Listing print(const Module& module);

// Only the functions that `name` picks out: by their full name or its last parts, and with their
// nested functions and instances. Empty if there is none.
Listing print_function(const Module& module, std::string_view name);

}  // namespace plasma::core

// Readable forms of what the pre-core passes give.
#pragma once

#include <string_view>

#include "ast/source/listing.h"
#include "ast/source/source.h"
#include "precore/symbols/interface.h"
#include "precore/tree/tree.h"

namespace plasma::precore {

Listing dump_declarations(const Declarations& names);
Listing dump_interface(const Interface& interface);

// Where `function` is not empty, these give only the top-level function of that name.

// The spaces, their entries, and where each is mentioned.
Listing dump_symbols(const Module& unit, const Source& source, std::string_view function = {});

// Which pass ran last. Each adds to what is shown.
enum class Stage : std::uint8_t { resolve, closures, branches };
Listing dump_module(const Module& unit, Stage stage, const SymbolCache& cache,
                    std::string_view function = {});

}  // namespace plasma::precore

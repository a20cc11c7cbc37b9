// Diagnostics as people and as programs read them.
#pragma once

#include <string>

#include "ast/diagnostics/diagnostic.h"
#include "ast/source/source.h"

namespace plasma {

// Each starts with `FILE:LINE:COLUMN: error[CODE]: …`, and goes on with the source lines, their
// labels, the hints and a blank line. A source with no path or no text gives as much as it can.
std::string render_text(const Diagnostics& diagnostics, const Source& source, bool use_colour);

// One JSON object a line.
std::string render_json(const Diagnostics& diagnostics, const Source& source);

// `text` as a JSON string, quotes included. Invalid UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

}  // namespace plasma

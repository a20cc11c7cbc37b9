#pragma once

#include <cstdint>
#include <string>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::pz {

// A file of PZ text departs from the notation that `plasma dump pz` writes. Compare the marked
// place with a dump of similar code.
inline constexpr Message<std::string> malformed_text{"E0801", "{}"};

// A program breaks one of the rules of PZ. If it was written by hand, mend it as the message says.
// If it came from Plasma source, the compiler is at fault: please report that, with the source.
inline constexpr Message<std::string, std::string> invalid_program{"E0802", "invalid PZ in {}: {}"};

// The file is not a program that `plasma build` or `plzlnk` made, whatever its name says.
inline constexpr Message<> not_a_program{"E0803", "this is not a Plasma program"};

// The Mercury implementation of Plasma has a bytecode of its own, which this compiler does not
// read. Build the program again from its sources.
inline constexpr Message<> upstream_bytecode{
    "E0804", "this is bytecode for the Mercury implementation of Plasma; build it again"};

// The program has been cut short or altered, as happens when it is copied as text. Copy it again,
// or build it again.
inline constexpr Message<> damaged_program{"E0805", "this program is damaged"};

// Every release runs the programs of earlier ones, but not those of later ones. Use a later release
// of Plasma, or build the program again with this one.
inline constexpr Message<std::string> later_program{
    "E0806", "this program needs a later release of Plasma: it uses {}"};

}  // namespace plasma::pz

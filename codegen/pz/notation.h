// What the printer and the parser of PZ text share.
#pragma once

#include <array>
#include <string_view>

namespace plasma::pz {

inline constexpr std::array<std::string_view, 7> c_type_names{"int",   "bool",   "double", "string",
                                                              "int32", "uint32", "flag"};

}  // namespace plasma::pz

#pragma once

#include <cstdint>
#include <string_view>

namespace plasma {

// XXH3. The same on every machine and in every run, so it may be stored.
std::uint64_t hash_bytes(std::string_view bytes);

}  // namespace plasma

// What the runtime takes from the system. engine.h has the part that engines use.
#pragma once

#include "codegen/runtime/arithmetic.h"

namespace plasma::runtime {

inline constexpr size_t huge_page_bytes = 2 * megabyte;

void choose_limits();

// Memory that costs nothing until it is touched, at `address` if that is not null. Null on failure.
char* reserve(size_t bytes, void* address = nullptr);

// These affect only the huge pages that lie wholly in the range.
void prefer_huge_pages(const void* begin, const void* end);
void give_back(const void* begin, const void* end);

}  // namespace plasma::runtime

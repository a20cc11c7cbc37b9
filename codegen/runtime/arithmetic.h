// Sums on sizes. The runtime has no C++ library to take them from.
#pragma once

#include <stddef.h>

namespace plasma::runtime {

constexpr size_t kilobyte = 1024;
constexpr size_t megabyte = 1024 * kilobyte;
constexpr size_t gigabyte = 1024 * megabyte;

constexpr size_t lesser(size_t a, size_t b) { return a < b ? a : b; }
constexpr size_t greater(size_t a, size_t b) { return a < b ? b : a; }
constexpr size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace plasma::runtime

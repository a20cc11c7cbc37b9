#pragma once

#include <algorithm>
#include <span>

#include "core/ir/body.h"

namespace plasma::core {

// Starts to load a body that will soon be read. A pass over a large program finds none of them in
// the cache, and most are too short for the processor to see the pattern.
inline void prefetch(const Body& body) {
  const auto load = [](const auto& arena) {
    constexpr std::size_t line = 64;
    const auto bytes = std::as_bytes(std::span(arena));
    for (std::size_t at = 0; at < std::min(bytes.size(), 32 * line); at += line) {
      __builtin_prefetch(&bytes[at]);
    }
  };
  load(body.all<Block>());
  load(body.all<Let>());
  load(body.all<Variable>());
  load(body.all<VarId>());
}

}  // namespace plasma::core

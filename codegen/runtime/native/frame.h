// How native code shows its references to the collector.
#pragma once

#include "codegen/runtime/object.h"

namespace plasma::runtime {

// A procedure that needs references after a call keeps one of these on the stack, and passes its
// address to the callee. Others pass on the address that they were given.
struct RootFrame {
  RootFrame* caller;
  // The procedure sets this before every call. The collector adds `frame_was_visited`, which is
  // therefore still there at the next collection only if that call has not yet returned.
  uint32_t count;
  Ref slots[1];  // There are `count` of them.
};

inline constexpr uint32_t frame_was_visited = 1U << 31;

}  // namespace plasma::runtime

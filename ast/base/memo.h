#pragma once

#include "ast/base/containers.h"

namespace plasma {

// Remembers what a walk over a type has done, but only once the walk has grown long. Most types are
// small, and a table pays only for those that repeat their parts.
template <class Key, class Value>
class LateMemo {
 public:
  template <class Compute>
  Value get(const Key& key, Compute compute) {
    if (--unremembered_ >= 0) return compute();
    if (const Value* known = find(done_, key)) return *known;
    const Value value = compute();
    done_.emplace(key, value);
    return value;
  }

 private:
  long unremembered_ = 64;
  HashMap<Key, Value> done_;
};

}  // namespace plasma

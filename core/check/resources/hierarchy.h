#pragma once

#include <algorithm>

#include "core/ir/module.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {

// Which resources are parts of which.
class Hierarchy {
 public:
  explicit Hierarchy(const Module& unit) {
    for (const Resource& resource : unit.all<Resource>()) parents_[resource.name] = resource.parent;
  }

  // A resource without a name has been reported as unknown, and agrees with anything. One that is
  // not listed, such as a resource variable, is known only to be a part of `IO`.
  bool allows(std::span<const plasma::Effect> declared, plasma::Effect effect) const {
    Name resource = effect.resource;
    const auto covers = [&](plasma::Effect one) {
      return one.resource.empty() || (one.resource == resource && one.access >= effect.access);
    };
    // The count ends the walk round a cycle, which has been reported too.
    for (std::size_t steps = 0; steps < parents_.size() + 2; ++steps) {
      if (resource.empty() || std::ranges::any_of(declared, covers)) return true;
      const Name* known = find(parents_, resource);
      const Name parent = known != nullptr ? *known : builtin::io;
      if (parent == resource || resource == builtin::io) return false;
      resource = parent;
    }
    return true;
  }

 private:
  HashMap<Name, Name> parents_;
};

}  // namespace plasma::core

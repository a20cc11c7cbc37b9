#include "codegen/interpreter/sites.h"

#include <algorithm>

namespace plasma::interpreter {

void Sites::add(Offset end, const pz::Procedure& procedure, const pz::Place& place) {
  ends_.push_back(end);
  sites_.push_back({&procedure, &place, {}});
}

void Sites::add_stay(Slot slot, std::uint32_t first) {
  if (first < count()) stays_.push_back({slot, first, count()});
}

Sites::Site& Sites::at(Offset end) {
  if (ends_[latest_] != end) latest_ = std::ranges::lower_bound(ends_, end) - ends_.begin();
  return sites_[latest_];
}

std::span<const Slot> Sites::references_at(Offset end) {
  Site& site = at(end);
  if (!site.references) {
    site.references.emplace();
    for (auto stay = std::ranges::upper_bound(stays_, latest_, {}, &Stay::end);
         stay != stays_.end() && sites_[stay->first].procedure == site.procedure; ++stay) {
      if (stay->first <= latest_) site.references->push_back(stay->slot);
    }
  }
  return *site.references;
}

}  // namespace plasma::interpreter

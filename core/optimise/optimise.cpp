#include "core/optimise/optimise.h"

namespace plasma::core {

std::span<const Optimisation> all_optimisations() { return {}; }
std::vector<Optimisation> optimisations_at(Level) { return {}; }

}  // namespace plasma::core

#pragma once

#include <span>

#include "ast/base/name.h"

namespace plasma::precore {

// The first of `names` that is nearest to `written`, if a slip could have turned it into that.
// Empty otherwise.
Name likely_meant(Name written, std::span<const Name> names);

}  // namespace plasma::precore

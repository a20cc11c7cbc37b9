#pragma once

#include <type_traits>
#include <utility>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::driver {

// A fault that is in no source and ends the command, such as a full disk. Whoever throws one has
// said all there is to say; `main` prints it and exits with 1.
struct Failure {
  template <class... Args>
  explicit Failure(const Message<Args...>& message, const std::type_identity_t<Args>&... args) {
    diagnostics.report({}, message, args...);
  }

  Diagnostics diagnostics;
};

}  // namespace plasma::driver

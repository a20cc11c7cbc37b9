#pragma once

#include "precore/symbols/interface.h"

namespace plasma::precore {

// Fills in the variances of the module's types, from the signatures of their constructors.
//
// Another module's constructors are not known yet, so its types count as invariant, but for the
// builtin containers.
void infer_variances(Interface& interface);

}  // namespace plasma::precore

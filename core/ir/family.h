#pragma once

#include "core/ir/module.h"

namespace plasma::core {

// Calls `visit` with each family: a top-level function that has code, and those nested in it.
template <class Visit>
void for_each_family(const Module& unit, Visit visit) {
  for (FuncId first{0}; first.index < unit.count<Function>();) {
    Range<Function> family = Range<Function>::of(first);
    while (family.end().index < unit.count<Function>() && unit[*family.end()].parent)
      ++family.count;
    if (is<Code>(unit[first].definition)) visit(family);
    first = *family.end();
  }
}

}  // namespace plasma::core

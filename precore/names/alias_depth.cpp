#include "precore/names/alias_depth.h"

#include <algorithm>

namespace plasma::precore {

int AliasDepth::depth_of(TypeId type) {
  while (depths_.size() <= type.index) {
    int deepest = 0;
    const auto look_at = [&](TypeList parts) {
      for (const TypeId part : types_[parts]) deepest = std::max(deepest, depths_[part.index]);
    };
    const TypeForm& form = types_[types_.ids()[depths_.size()]].form;
    if (const auto* data = as<NamedType>(form)) look_at(data->arguments);
    if (const auto* function = as<FunctionType>(form)) {
      look_at(function->params);
      look_at(function->results);
    }
    depths_.push_back(deepest + 1);
  }
  return depths_[type.index];
}

}  // namespace plasma::precore

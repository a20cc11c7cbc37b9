// The answers of `plasma query`. docs/tools.md gives their forms.
#pragma once

#include <string>

#include "driver/semantic/semantic.h"
#include "driver/tools/common/json.h"

namespace plasma::tools {

json::value tokens_of(const semantic::Module& module);
std::string tree_of(const semantic::Module& module);
json::value declarations_of(const semantic::Module& module);
json::value mentions_of(const semantic::Module& module);

json::value element_at(const semantic::Module& module, std::uint32_t offset);
json::value visible_at(const semantic::Module& module, std::uint32_t offset);
json::value references_at(const semantic::Project& project, const semantic::Module& module,
                          std::uint32_t offset);

json::value metrics_of(const semantic::Project& project);
json::value imports_of(const semantic::Project& project);
std::string imports_as_graphviz(const semantic::Project& project);

json::value textmate_grammar();

}  // namespace plasma::tools

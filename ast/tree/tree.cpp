#include "ast/tree/tree.h"

#include <string>

namespace plasma::ast {

Name Tree::dotted(Path path) const {
  if (path.size() == 1) return (*this)[path[0]].name;
  std::string text;
  for (const Identifier& part : (*this)[path]) {
    text.append(text.empty() ? "" : ".").append(part.name.text());
  }
  return Name(text);
}

}  // namespace plasma::ast

// The tree seen as uniform nodes, for code that treats all kinds alike.
#pragma once

#include <string_view>

#include "ast/source/listing.h"
#include "ast/source/source.h"
#include "ast/tree/tree.h"

namespace plasma::ast {

// A role is the name of the field that holds a child or an attribute.
class Visitor {
 public:
  virtual ~Visitor() = default;

  virtual void enter(std::string_view role, std::string_view kind, Span span) = 0;
  // These come before the node's children. Flags that are off are left out.
  virtual void attribute(std::string_view role, std::string_view value) = 0;
  virtual void leave() = 0;
};

void walk(const Tree& tree, Visitor& visitor);

// One line a node. If `function` is not empty, only the top-level function of that name.
Listing dump_tree(const Tree& tree, const Source& source, std::string_view function = {});

}  // namespace plasma::ast

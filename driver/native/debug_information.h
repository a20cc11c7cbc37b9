// Reads the types of functions from the debug information in clang's LLVM IR. Unlike the code, it
// tells `int` from `unsigned`, and unlike the source, it is the same for C and C++.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ast/base/containers.h"

namespace plasma::native {

// Types are spelled as in C, with typedefs resolved and each enum as the integer that holds it.
struct Prototype {
  std::string result;
  std::vector<std::string> params;  // The last is `...` if it may be given more.
};

// The code must outlive this.
class DebugInformation {
 public:
  explicit DebugInformation(std::string_view code);

  // Of the function that the code defines for other files to call by that symbol.
  std::optional<Prototype> defined_as(std::string_view symbol) const;
  // Of the function, if it is one, that the global variable points to.
  std::optional<Prototype> pointed_to_by(std::string_view variable) const;

 private:
  // A description, such as `!DIBasicType(name: "int", size: 32)`. That of `void` is empty.
  using Node = std::string_view;
  using Nodes = HashMap<std::string_view, Node>;

  static Node find(const Nodes& nodes, std::string_view key);
  Node follow(Node node, std::string_view label) const;
  Node underlying(Node type) const;
  std::string spell(Node type) const;
  std::optional<Prototype> prototype(Node type) const;

  Nodes numbered_;  // By `!12`.
  Nodes functions_;
  Nodes variables_;
};

}  // namespace plasma::native

// Sum types, and exhaustive matching on them.
#pragma once

#include <utility>

#include <boost/variant2/variant.hpp>

namespace plasma {

template <class... Cases>
using Variant = boost::variant2::variant<Cases...>;

template <class... Arms>
struct Overload : Arms... {
  using Arms::operator()...;
};

// Calls the arm for the case that `node` holds. Write no `auto` arm: then a new case fails to
// compile wherever it is not handled.
template <class Node, class... Arms>
decltype(auto) match(Node&& node, Arms... arms) {
  return boost::variant2::visit(Overload<Arms...>{std::move(arms)...}, std::forward<Node>(node));
}

template <class Case, class... Cases>
bool is(const Variant<Cases...>& node) {
  return boost::variant2::holds_alternative<Case>(node);
}

// The `Case` that `node` holds, or null.
template <class Case, class Node>
auto* as(Node& node) {
  return boost::variant2::get_if<Case>(&node);
}

}  // namespace plasma

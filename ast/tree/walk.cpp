#include "ast/tree/walk.h"

#include <iterator>

#include "ast/source/locator.h"
#include "ast/source/unicode.h"

namespace plasma::ast {
namespace {

template <class T>
concept Attribute = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Name>;

// Calls `visit` with the name and the value of each field that PLASMA_NODE lists.
template <class Node, class Visit>
void for_each_role(const Node& node, Visit visit) {
  std::string_view names = Node::field_names;
  [[maybe_unused]] const auto next_name = [&] {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(names.size(), name.size() + 2));
    return name;
  };
  std::apply([&](const auto&... field) { (visit(next_name(), field), ...); }, node.fields());
}

class Walker {
 public:
  Walker(const Tree& tree, Visitor& visitor) : tree_(tree), visitor_(visitor) {}

  // A node without a span of its own takes that of the form that holds it.
  template <class Node>
  void child(std::string_view role, const Node& node, Span span) {
    if constexpr (requires { node.span; }) span = node.span;
    if constexpr (requires { node.form; }) {
      boost::variant2::visit([&](const auto& form) { this->child(role, form, span); }, node.form);
    } else if constexpr (!Attribute<Node>) {
      visitor_.enter(role, Node::kind, span);
      for_each_role(node, [&]<class Field>(std::string_view name, const Field& field) {
        if constexpr (Attribute<Field>) this->attribute(name, field);
      });
      for_each_role(
          node, [&](std::string_view name, const auto& field) { this->child(name, field, span); });
      visitor_.leave();
    }
  }
  template <class Node>
  void child(std::string_view role, const Id<Node>& id, Span span) {
    if (id) child(role, tree_[id], span);
  }
  template <class Node>
  void child(std::string_view role, const Range<Node>& range, Span span) {
    for (const Node& node : tree_[range]) child(role, node, span);
  }
  template <class Node>
  void child(std::string_view role, const std::optional<Node>& node, Span span) {
    if (node) child(role, *node, span);
  }

 private:
  void attribute(std::string_view role, bool flag) {
    if (flag) visitor_.attribute(role, "true");
  }
  void attribute(std::string_view role, std::int64_t number) {
    visitor_.attribute(role, std::to_string(number));
  }
  void attribute(std::string_view role, double number) {
    visitor_.attribute(role, fmt::format("{}", number));
  }
  void attribute(std::string_view role, Name name) { visitor_.attribute(role, name.text()); }
  void attribute(std::string_view role, TokenKind token) {
    visitor_.attribute(role, info(token).text);
  }
  void attribute(std::string_view role, Visibility visibility) {
    if (visibility == Visibility::hidden) return;
    visitor_.attribute(role, visibility == Visibility::opaque ? "opaque" : "exported");
  }

  const Tree& tree_;
  Visitor& visitor_;
};

class Dumper : public Visitor {
 public:
  explicit Dumper(const Source& source) : locator_(source.text) {}

  void enter(std::string_view role, std::string_view kind, Span span) override {
    const Position from = locator_.position_at(span.begin);
    const Position to = locator_.position_at(span.end);
    if (!text_.empty()) text_ += '\n';
    text_.append(2 * depth_++, ' ');
    fmt::format_to(std::back_inserter(text_), "{}{}{} {}:{}-{}:{}", role, role.empty() ? "" : ": ",
                   kind, from.line, from.column, to.line, to.column);
    spans_.push_back(span);
    is_string_ = kind == StringLiteral::kind;
  }
  void attribute(std::string_view role, std::string_view value) override {
    text_.append(" ").append(role).append("=").append(is_string_ ? quote(value) : value);
  }
  void leave() override { --depth_; }

  Listing finish() && { return {text_.empty() ? "" : std::move(text_) + '\n', std::move(spans_)}; }

 private:
  const Locator locator_;
  std::string text_;
  std::vector<Span> spans_;
  std::size_t depth_ = 0;
  bool is_string_ = false;
};

}  // namespace

void walk(const Tree& tree, Visitor& visitor) { Walker(tree, visitor).child("", tree.root, {}); }

Listing dump_tree(const Tree& tree, const Source& source, std::string_view function) {
  Dumper dumper(source);
  if (function.empty()) walk(tree, dumper);
  for (const Item& item : tree[tree.root.items]) {
    const auto* id = as<Id<Function>>(item.form);
    if (id && tree[*id].name.name.text() == function) Walker(tree, dumper).child("", item, {});
  }
  return std::move(dumper).finish();
}

}  // namespace plasma::ast

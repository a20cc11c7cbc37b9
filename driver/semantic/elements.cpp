// A module's text, and the tree of its elements.
#include <algorithm>

#include "ast/tree/walk.h"
#include "driver/semantic/index.h"

namespace plasma::semantic {
namespace {

class Builder : public ast::Visitor {
 public:
  void enter(std::string_view role, std::string_view kind, Span span) override {
    const Element* parent = open_.empty() ? nullptr : &made_.all[open_.back().element];
    pending_.push_back(&made_.all.emplace_back(Element{kind, role, span, parent}));
    open_.push_back({slices_.size(), pending_.size()});
    slices_.push_back({.attributes = {static_cast<std::uint32_t>(made_.attributes.size())}});
  }
  void attribute(std::string_view role, std::string_view value) override {
    made_.attributes.push_back({role, std::string(value)});
    ++slices_.back().attributes.count;
  }
  void leave() override {
    const auto [element, first_child] = open_.back();
    open_.pop_back();
    const auto children = std::span(pending_).subspan(first_child);
    const auto start = [](const Element* child) { return child->span.begin; };
    if (!std::ranges::is_sorted(children, {}, start)) std::ranges::stable_sort(children, {}, start);
    slices_[element].children = {static_cast<std::uint32_t>(made_.children.size()),
                                 static_cast<std::uint32_t>(children.size())};
    made_.children.insert(made_.children.end(), children.begin(), children.end());
    pending_.resize(first_child);
  }

  // Only now do the vectors stay where they are.
  Elements finish() && {
    for (std::size_t index = 0; Element & element : made_.all) {
      const auto [children, attributes] = slices_[index++];
      element.children = std::span(made_.children).subspan(children.first, children.count);
      element.attributes = std::span(made_.attributes).subspan(attributes.first, attributes.count);
    }
    return std::move(made_);
  }

 private:
  struct Open {
    std::size_t element;
    std::size_t first_child;  // In `pending_`.
  };
  struct Slices {
    Range<Element> children;
    Range<Attribute> attributes;
  };

  Elements made_;
  std::vector<Slices> slices_;
  std::vector<Open> open_;
  std::vector<const Element*> pending_;
};

}  // namespace

Elements make_elements(const ast::Tree* tree) {
  Builder builder;
  if (tree != nullptr) {
    ast::walk(*tree, builder);
  } else {
    builder.enter("", ast::Module::kind, {0, 0});
    builder.leave();
  }
  return std::move(builder).finish();
}

const Element* Element::child(std::string_view wanted_role) const {
  const auto found = std::ranges::find(children, wanted_role, &Element::role);
  return found == children.end() ? nullptr : *found;
}

std::string_view Element::attribute(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? std::string_view() : found->value;
}

Module::Module(const Project& project, const driver::Unit& unit)
    : project_(&project), unit_(&unit), index_(std::make_unique<Index>(*this)) {}

Module::~Module() = default;

Name Module::name() const { return unit_->name; }
const std::string& Module::real_path() const { return unit_->file.identity; }
bool Module::is_library() const { return unit_->is_library; }
bool Module::is_input() const { return unit_->is_input; }
bool Module::has_source() const { return unit_->work.tree.has_value(); }
const Source& Module::source() const { return unit_->work.source; }

const Locator& Module::locator() const {
  return index_->locator.get([&] { return Locator(source().text); });
}

Diagnostics Module::diagnostics() const {
  Diagnostics all = unit_->faults;
  all.append(unit_->work.diagnostics);
  all.sort_by_position();
  return all;
}

std::vector<const Module*> Module::imports() const {
  std::vector<const Module*> found;
  HashSet<const driver::Unit*> seen{nullptr, unit_};
  for (const driver::Import& import : unit_->imports) {
    if (seen.insert(import.unit).second) found.push_back(&project_->module_of(*import.unit));
  }
  return found;
}

const ast::Tokens& Module::tokens() const {
  return index_->tokens.get([&] { return ast::lex(has_source() ? source() : Source()).value; });
}

const Element& Module::root() const {
  const auto make = [&] { return make_elements(has_source() ? &*unit_->work.tree : nullptr); };
  return index_->elements.get(make).all.front();
}

const Element& Module::element_at(std::uint32_t offset) const {
  for (const Element* element = &root();;) {
    const auto after = std::ranges::upper_bound(
        element->children, offset, {}, [](const Element* child) { return child->span.begin; });
    if (after == element->children.begin() || !after[-1]->span.contains(offset)) return *element;
    element = after[-1];
  }
}

}  // namespace plasma::semantic

// What lies behind a `Module`: the compiler's tables, rearranged by place in the text.
#pragma once

#include <deque>

#include "driver/coordinator/unit.h"
#include "driver/semantic/semantic.h"

namespace plasma::semantic {

// Holds a value that is made when it is first wanted.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) {
    if (!value_) value_.emplace(make());
    return *value_;
  }

 private:
  std::optional<T> value_;
};

struct Elements {
  std::deque<Element> all;  // The first is the root.
  std::vector<const Element*> children;
  std::vector<Attribute> attributes;
};
Elements make_elements(const ast::Tree* tree);

// What typed core says about the text.
class Typing {
 public:
  explicit Typing(const core::Module* typed);

  const TypeTable& table() const { return typed_->types; }
  // Of the expression, or the declared variable, that is exactly `span`.
  std::span<const TypeId> types_at(Span span) const;
  // The data type of the overloaded constructor or field that is mentioned at `span`.
  Name chosen_owner(Name name, Span span) const;
  // Those of the calls in `span`, less any in the functions that it defines.
  std::vector<Effect> effects_within(Span span) const;

 private:
  struct Choice {
    Span span;
    Name owner;
  };
  struct Call {
    Span span;
    Span nested_function;  // The name of the one that makes the call, if any.
    EffectSet effects;
  };

  void add_body(const core::Function& function);
  void add_choice(core::FuncId chosen, Span span);
  void add_call(const core::Function& function, const core::Let& let, TypeId callee);

  const core::Module* typed_;
  HashMap<std::uint64_t, SmallVector<TypeId, 1>> types_;
  HashMap<Name, std::vector<Choice>> choices_;  // Outermost first.
  std::vector<Call> calls_;
};

class Module::Index {
 public:
  explicit Index(const Module& module) : module_(module), work_(module.unit_->work) {}

  // Null if the module has no source.
  const precore::SymbolTable* symbols() const {
    if (work_.precore) return &work_.precore->symbols;
    return work_.scope ? &*work_.scope : nullptr;
  }
  const Typing& typing();
  const std::vector<Mention>& mentions();

  // Nothing for what is broken, or is only the first part of a module's name.
  std::optional<Entity> entity_of(const precore::Referent& referent);
  Entity entity_of(const precore::Symbol& symbol) const;
  // This module or one of its imports, or null.
  const Module* module_named(Name name) const;
  struct Typed {
    const TypeTable* table;
    TypeId type;
  };
  // Of one of this module's entities, if it is known.
  std::optional<Typed> type_of(const Entity& entity);
  std::vector<Visible> fields_of(const Entity& value);
  void add_visible(precore::SpaceId space, precore::Namespace name_space, std::uint32_t offset,
                   std::vector<Visible>& found);

  Lazy<Locator> locator;
  Lazy<ast::Tokens> tokens;
  Lazy<Elements> elements;

 private:
  std::vector<Mention> gather_mentions();
  const precore::Mention& choose(std::span<const precore::Mention> candidates);
  void add_import_mentions(const ast::Import& import, std::vector<Mention>& found);

  const Module& module_;
  const driver::Work& work_;
  Lazy<Typing> typing_;
  Lazy<std::vector<Mention>> mentions_;
  Lazy<HashMap<std::uint64_t, Entity>> type_variables_;
  mutable Lazy<HashMap<Name, const Module*>> imports_;
};

}  // namespace plasma::semantic

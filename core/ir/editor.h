#pragma once

#include <initializer_list>
#include <span>

#include "ast/base/containers.h"
#include "core/ir/body.h"

namespace plasma::core {

// A view of some variables, however they are held.
struct Variables : std::span<const VarId> {
  using span::span;
  Variables(std::span<const VarId> ids) : span(ids) {}
  Variables(std::initializer_list<VarId> ids) : span(ids.begin(), ids.size()) {}
  template <std::size_t Inline>
  Variables(const SmallVector<VarId, Inline>& ids) : span(view(ids)) {}
};

inline SmallVector<VarId> list_of(Range<Variable> ids) {
  SmallVector<VarId> list;
  for (const VarId id : ids) list.push_back(id);
  return list;
}

inline SmallVector<VarId> list_of(const Body& body, Operands operands) {
  return {body[operands].begin(), body[operands].end()};
}

// Adds code to a body, one block at a time. Blocks stay in the order in which they were made.
class Editor {
 public:
  explicit Editor(Body& body) : body_(&body) {}

  Body& body() { return *body_; }

  VarId variable(TypeId type, Name name = {}) { return body_->add(Variable{name, type, {}}); }
  Range<Variable> variables(std::span<const TypeId> types) {
    const std::uint32_t first = body_->count<Variable>();
    for (const TypeId type : types) variable(type);
    return body_->since<Variable>(first);
  }
  // New variables with the names and types of `originals`.
  Range<Variable> variables_like(Variables originals) {
    const std::uint32_t first = body_->count<Variable>();
    for (const VarId original : originals) body_->add((*body_)[original]);
    return body_->since<Variable>(first);
  }
  // `ids` must not lie in the body.
  Operands operands(Variables ids) {
    const std::uint32_t first = body_->count<VarId>();
    for (const VarId id : ids) body_->add(id);
    return body_->since<VarId>(first);
  }
  BlockId block(Range<Variable> params = {}) { return body_->add(Block{.params = params}); }

  // Replaces the block's code. The block before must have ended.
  void start(BlockId block) {
    open_ = block;
    (*body_)[block].lets.first = body_->count<Let>();
  }
  // None between the end of one block and the start of the next.
  BlockId open_block() const { return open_; }

  void let(Range<Variable> results, const Operation& operation, Variables inputs = {}) {
    body_->add(Let{results, operands(inputs), operation, span});
  }
  VarId value(TypeId type, const Operation& operation, Variables inputs = {}, Name name = {}) {
    const VarId result = variable(type, name);
    let(Range<Variable>::of(result), operation, inputs);
    return result;
  }
  void end(const Transfer& transfer, Variables inputs = {}) {
    Block& block = (*body_)[open_];
    block.lets = body_->since<Let>(block.lets.first);
    block.tail = {operands(inputs), transfer, span};
    open_ = {};
  }

  Span span;  // Given to all that is added.

 private:
  Body* body_;
  BlockId open_;
};

// The function that an operation names, or null: by pointer to const, if the operation is const.
template <class MaybeConstOperation>
auto function_in(MaybeConstOperation& operation) -> decltype(&as<Call>(operation)->callee) {
  if (auto* call = as<Call>(operation)) return &call->callee;
  if (auto* field = as<Field>(operation)) return &field->constructor;
  if (auto* construct = as<Construct>(operation)) return &construct->constructor;
  if (auto* closure = as<Closure>(operation)) return &closure->callee;
  if (auto* fill = as<Fill>(operation)) return &fill->constructor;
  return nullptr;
}

// The type arguments of a `Call` or a `Closure`, or null.
template <class MaybeConstOperation>
auto type_arguments_in(MaybeConstOperation& operation)
    -> decltype(&as<Call>(operation)->type_arguments) {
  if (auto* call = as<Call>(operation)) return &call->type_arguments;
  if (auto* closure = as<Closure>(operation)) return &closure->type_arguments;
  return nullptr;
}

// Calls `visit` with each mention of a function in a body whose matches are compiled.
template <class MaybeConstBody, class Visit>
void for_each_mention(MaybeConstBody& body, Visit visit) {
  for (const Block& block : body.template all<Block>()) {
    for (auto& let : body[block.lets]) {
      if (auto* id = function_in(let.operation)) visit(*id);
    }
    if (const auto* test = as<Switch>(block.tail.transfer)) {
      for (auto& item : body[test->cases]) {
        if (auto* id = as<FuncId>(item.label)) visit(*id);
      }
    }
  }
}

}  // namespace plasma::core

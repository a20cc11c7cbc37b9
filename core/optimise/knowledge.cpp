#include "core/optimise/knowledge.h"

#include <algorithm>
#include <bit>

#include "core/optimise/fold.h"
#include "core/optimise/identity.h"
#include "core/optimise/rewrite.h"

namespace plasma::core {

const Knowledge::Facts Knowledge::no_facts;

void Knowledge::reset() {
  facts_.reset(0);
  dominators_.reset();
  // Clearing takes as long as the table is large.
  if (twins_.bucket_count() > 512) twins_ = decltype(twins_)();
  twins_.clear();
  code_.start(entry_block);
}

void Knowledge::start(BlockId block, BlockId dominator) {
  dominators_.add(block, dominator);
  code_.start(block);
}

Knowledge::Facts& Knowledge::facts_to_set(VarId id) {
  if (id.index >= facts_.size()) facts_.grow(id.index + 32);
  return facts_[id];
}

bool Knowledge::is_in_scope(BlockId block) const {
  return block && dominators_.dominates(block, code_.open_block());
}

const Let* Knowledge::binding_of(VarId id) const {
  return facts(id).binding ? &draft_[facts(id).binding] : nullptr;
}

void Knowledge::assume(VarId id, const CaseLabel& label, bool holds) {
  Facts& known = facts_to_set(id);
  known = {known.binding, known.block, code_.open_block(), holds, label};
}

std::optional<CaseLabel> Knowledge::label(VarId id) const {
  const Facts& known = facts(id);
  if (known.holds && is_in_scope(known.assumed_in)) return known.assumed;
  return known.binding ? label_of(draft_[known.binding].operation) : std::nullopt;
}

bool Knowledge::lacks(VarId id, const CaseLabel& label) const {
  const Facts& known = facts(id);
  return !known.holds && is_in_scope(known.assumed_in) && known.assumed == label;
}

VarId Knowledge::literal_for(VarId id) {
  if (!is<IntLiteral>(facts(id).assumed)) return id;
  const auto known = label(id);
  return known ? value({{}, draft_[id].type, {}}, *as<IntLiteral>(*known), {}) : id;
}

VarId Knowledge::value(const Variable& result, const Operation& operation, Variables operands) {
  const auto add = [&] {
    const VarId id = code_.value(result.type, operation, operands, result.name);
    facts_to_set(id) = {{draft_.count<Let>() - 1}, code_.open_block()};
    return id;
  };
  const auto* construct = as<Construct>(operation);
  if (is<StringLiteral>(operation) || (construct != nullptr && construct->is_unfinished))
    return add();
  if (const VarId known = shortcut(result, operation, operands)) return known;
  VarId& twin = twin_slot(operation, result.type, operands);
  return is_twin(twin, operation, result.type, operands) ? twin : twin = add();
}

// A variable that has the result without the operation being done, or none.
VarId Knowledge::shortcut(const Variable& result, const Operation& operation, Variables operands) {
  if (operands.empty()) return {};
  if (const auto* primitive = as<Compute>(operation))
    return compute(result, primitive->primitive, operands);
  if (const auto* construct = as<Construct>(operation))
    return original_of(construct->constructor, operands);
  const auto* field = as<Field>(operation);
  const Let* object = field != nullptr ? binding_of(operands[0]) : nullptr;
  const auto* made = object != nullptr ? as<Construct>(object->operation) : nullptr;
  if (made == nullptr || made->constructor != field->constructor || made->is_unfinished) return {};
  return draft_[object->operands[field->index]];
}

VarId Knowledge::compute(const Variable& result, PrimitiveId primitive, Variables operands) {
  const Let* last = binding_of(operands.back());
  if (last == nullptr) return {};
  const auto* number = as<IntLiteral>(last->operation);
  if (number != nullptr && is_identity(primitive, number->value)) return operands[0];
  const Let* first = binding_of(operands.front());
  if (first == nullptr || operands.size() > 2) return {};
  const auto literal = fold(primitive, first->operation, last->operation);
  return literal ? value(result, *literal, {}) : VarId{};
}

// The object that already has just these fields, if some of them were read from it.
VarId Knowledge::original_of(FuncId constructor, Variables fields) {
  const auto is_field = [&](VarId id) {
    const Let* let = binding_of(id);
    const auto* field = let != nullptr ? as<Field>(let->operation) : nullptr;
    return field != nullptr && field->constructor == constructor;
  };
  const auto read = std::ranges::find_if(fields, is_field);
  if (read == fields.end()) return {};
  const VarId object = draft_[binding_of(*read)->operands[0]];
  for (std::uint32_t index = 0; index < fields.size(); ++index) {
    const Field field{constructor, index};
    const TypeId type = draft_[fields[index]].type;
    const VarId old = twin_slot(field, type, {object});
    if (!is_twin(old, field, type, {object})) return {};
    if (old == fields[index]) continue;
    const auto known = label(old);
    const Let* literal = binding_of(fields[index]);
    if (!known || literal == nullptr || !literal->operands.empty() || known != label(fields[index]))
      return {};
  }
  return object;
}

// A twin is an earlier let that does the same. Hashes may collide, so `is_twin` has the last word.
VarId& Knowledge::twin_slot(const Operation& operation, TypeId type, Variables operands) {
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
  std::uint64_t hash = (detail_of(operation) * odd) + (operation.index() * 8) + type.index;
  for (const VarId id : operands) hash = (std::rotl(hash, 23) * odd) + id.index;
  return twins_[hash];
}

bool Knowledge::is_twin(VarId twin, const Operation& operation, TypeId type,
                        Variables operands) const {
  if (!twin || !is_in_scope(facts(twin).block)) return false;
  const Let& let = *binding_of(twin);
  return is_same_operation(let.operation, operation) && draft_[twin].type == type &&
         std::ranges::equal(draft_[let.operands], operands);
}

}  // namespace plasma::core

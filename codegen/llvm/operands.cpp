// Registers, as values of the IR.
#include <algorithm>
#include <bit>

#include "codegen/llvm/procedure.h"

namespace plasma::llvm {

Value ProcedureWriter::value_of(pz::RegId id) {
  if (const pz::Literal* constant = liveness_.constant(id)) return literal(*constant, kind_of(id));
  if (!is_root(id)) return values_[id];
  if (liveness_.is_pinned(id)) return Roots::load_pinned(code_, pinned_slot(id));
  return state_.roots.fetch(code_, id).value;
}

std::size_t ProcedureWriter::pinned_slot(pz::RegId id) const {
  return std::ranges::lower_bound(pinned_roots_, id) - pinned_roots_.begin();
}

Value ProcedureWriter::literal(const pz::Literal& literal, pz::Kind kind) {
  const auto* object = as<pz::StaticId>(literal);
  if (object != nullptr && !plan_.static_symbols[*object].empty()) {
    const std::string& symbol = plan_.static_symbols[*object];
    module_.declarations.insert(symbol + " = external hidden global i8");
    return fmt::format("ptrtoint (ptr {} to i32)", symbol);
  }
  const std::uint64_t bits = plan_.layout.bits_of(literal);
  if (kind == pz::Kind::real) return fmt::format("0x{:016X}", bits);
  return fmt::format("{}", std::bit_cast<std::int64_t>(bits));
}

std::vector<Value> ProcedureWriter::values_of(pz::Operands operands) {
  std::vector<Value> values;
  for (const pz::RegId id : body_[operands]) values.push_back(value_of(id));
  return values;
}

std::string ProcedureWriter::typed_list(pz::Operands operands) {
  std::string list;
  for (const pz::RegId id : body_[operands]) {
    append_item(list, fmt::format("{} {}", type_of(kind_of(id)), value_of(id)));
  }
  return list;
}

Value ProcedureWriter::cell_of(pz::RegId object) {
  const Value reference = value_of(object);
  if (latest_cell_.first != reference) {
    latest_cell_ = {reference, code_.let("zext i32 {} to i64", reference)};
  }
  return latest_cell_.second;
}

// Cell N is at byte 4N, which an instruction can address by itself.
Value ProcedureWriter::address(const Value& cell, std::uint32_t offset) {
  return code_.let("getelementptr [1 x i32], ptr null, i64 {}, i64 {}", cell, offset);
}

Value ProcedureWriter::load_field(std::string_view type, pz::RegId object, std::uint32_t offset) {
  return code_.let("load {}, ptr {}{}", type, address(cell_of(object), offset), in_field);
}

void ProcedureWriter::define(pz::RegId id, Value value) {
  if (!is_root(id)) {
    values_[id] = std::move(value);
  } else if (liveness_.is_pinned(id)) {
    Roots::store_pinned(code_, pinned_slot(id), value);
  } else if (liveness_.use_count(id) > 0) {
    state_.roots.hold(id, std::move(value));
  }
}

void ProcedureWriter::release(pz::Operands operands) {
  for (const Id<pz::RegId> operand : operands) {
    if (is_root(body_[operand]) && liveness_.is_last_use(operand))
      state_.roots.forget(body_[operand]);
  }
}

}  // namespace plasma::llvm

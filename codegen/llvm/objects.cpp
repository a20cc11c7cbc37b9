// Instructions, and among them those that make and change objects.
#include "codegen/llvm/procedure.h"

namespace plasma::llvm {
namespace {

// Saves every register, so that a check costs the usual path no spill.
constexpr std::string_view collect_function = R"(
define internal preserve_allcc i64 @collect(i64 %next, ptr %roots) cold noinline #0 {
  %cursor = trunc i64 %next to i32
  store i32 %cursor, ptr @plasma_next
  store ptr %roots, ptr @plasma_roots
  call void @plasma_collect()
  %reset = load i32, ptr @plasma_next
  %wide = zext i32 %reset to i64
  ret i64 %wide
}
declare hidden void @plasma_collect() #0)";

}  // namespace

void ProcedureWriter::write(const pz::Instruction& instruction) {
  if (is<pz::Constant>(instruction.operation)) return;
  locate(instruction.place);
  const auto operand = [&](std::size_t index) { return body_[instruction.operands[index]]; };
  const auto result_type = [&] { return type_of(kind_of(instruction.results[0])); };
  const auto give = [&](Value value) {
    release(instruction.operands);
    if (!instruction.results.empty()) define(instruction.results[0], std::move(value));
  };
  match(
      instruction.operation, [](const pz::Constant&) {},
      [&](const pz::Compute& compute) {
        if (core::info(compute.primitive).form != core::Form::open) {
          return write_runtime_call(compute.primitive, instruction);
        }
        give(open_primitive(compute.primitive, instruction));
      },
      [&](const pz::Construct& made) {
        give(construct(made.constructor, instruction.operands));
        if (state_.unchecked > runtime::allocation_slack / 4) check_nursery();
      },
      [&](const pz::Load& load) {
        const layout::Record& record = plan_.layout.records[load.constructor];
        give(load_field(result_type(), operand(0), record.fields[load.field]));
        if (is_subtree_[instruction.results[0]]) {
          code_.line("call void @llvm.prefetch.p0(ptr {}, i32 0, i32 3, i32 1)",
                     address(cell_of(instruction.results[0]), 0));
        }
      },
      [&](const pz::Fill& fill) {
        const std::uint32_t offset = plan_.layout.records[fill.constructor].fields[fill.field];
        store(code_.let("add i64 {}, {}", cell_of(operand(0)), offset), operand(1), in_field);
        give({});
      },
      [&](const pz::LoadGlobal& load) {
        give(code_.let("load {}, ptr {}", result_type(), global(load.global)));
      },
      [&](const pz::StoreGlobal& store) {
        code_.line("store {}, ptr {}", typed_list(instruction.operands), global(store.global));
        give({});
      },
      [&](const pz::Call& call) { write_call(call.callee, instruction); },
      [&](const pz::Apply&) { write_call({}, instruction); },
      [&](const pz::CallForeign& call) {
        write_c_call(plan_.foreign_symbols[call.callee], instruction,
                     typed_list(instruction.operands), {});
      });
}

Value ProcedureWriter::take_cells(std::uint32_t count) {
  if (!convention_.has_cursor) {
    return call_c("@plasma_take_cells", "i64", fmt::format("i64 {}, ptr {}", count, save_roots()));
  }
  state_.unchecked += count;
  return std::exchange(state_.next, code_.let("add i64 {}, {}", state_.next, count));
}

Value ProcedureWriter::construct(pz::ConstructorId id, pz::Operands operands) {
  const layout::Record& record = plan_.layout.records[id];
  if (record.atom != runtime::null) return fmt::format("{}", record.atom);

  const Value object = take_cells(record.cells);
  const auto set = [&](std::uint32_t offset, std::string_view type, const auto& value) {
    code_.line("store {} {}, ptr {}{}", type, value, address(object, offset), in_field);
  };
  const pz::ProcId code = plan_.program[id].code;
  for (std::uint32_t offset = 0; offset < record.prefix.size(); ++offset) {
    if (!code || offset != runtime::code_cell) set(offset, "i32", record.prefix[offset]);
  }
  // An executable's code lies in its first 2 GB.
  if (code) {
    set(runtime::code_cell, "i32",
        fmt::format("ptrtoint (ptr {} to i32)", plan_.procedures[code].symbol));
  }
  for (std::uint32_t index = 0; index < operands.size(); ++index) {
    const pz::RegId field = body_[operands[index]];
    set(record.fields[index], type_of(kind_of(field)), value_of(field));
  }
  latest_cell_ = {code_.let("trunc nuw i64 {} to i32", object), object};
  return latest_cell_.first;
}

// A reference that goes into an old object has to pass the write barrier.
void ProcedureWriter::store(const Value& cell, pz::RegId source, std::string_view place) {
  const Value value = value_of(source);
  if (kind_of(source) == pz::Kind::ref) {
    const Value narrow = code_.let("trunc i64 {} to i32", cell);
    const Value first_old =
        code_.let("load i32, ptr {}{}", runtime_variable("first_old", "i32"), in_runtime);
    const std::string barrier = code_.new_label("barrier");
    const std::string after = code_.new_label("store");
    code_.line("br i1 {}, label %{}, label %{}{}",
               code_.let("icmp uge i32 {}, {}", narrow, first_old), barrier, after, rarely);
    code_.begin_block(barrier);
    call_c("@plasma_store_old", "void", fmt::format("i32 {}, i32 {}", narrow, value));
    code_.line("br label %{}", after);
    code_.begin_block(after);
  }
  code_.line("store {} {}, ptr {}{}", type_of(kind_of(source)), value, address(cell, 0), place);
}

// Collects if the nursery is full. Only that rare path stores the references that are held.
void ProcedureWriter::check_nursery() {
  if (std::exchange(state_.unchecked, 0) == 0) return;
  Roots& roots = state_.roots;
  roots.release_saved();
  roots.save_excess(code_, most_held);

  const Value limit = code_.let("load i32, ptr {}{}", runtime_variable("limit", "i32"), in_runtime);
  const Value is_full =
      code_.let("icmp uge i32 {}, {}", code_.let("trunc i64 {} to i32", state_.next), limit);
  const std::string before = code_.cursor.label;
  const std::string collect = code_.new_label("collect");
  const std::string after = code_.new_label("checked");
  code_.line("br i1 {}, label %{}, label %{}{}", is_full, collect, after, rarely);

  code_.begin_block(collect);
  Roots saved = roots;
  saved.save(code_, lifetimes_);
  runtime_variable("next", "i32");
  runtime_variable("roots", "ptr");
  module_.declarations.emplace(collect_function);
  const Value next =
      code_.let("call preserve_allcc i64 @collect(i64 {}, ptr {})", state_.next, saved.seal(code_));
  const std::vector<Value> moved = saved.conform(code_, roots);
  code_.line("br label %{}", after);

  code_.begin_block(after);
  const auto either = [&](std::string_view type, const Value& kept, const Value& changed) {
    return code_.let("phi {} [{}, %{}], [{}, %{}]", type, kept, before, changed, collect);
  };
  state_.next = either("i64", state_.next, next);
  for (std::size_t index = 0; index < moved.size(); ++index) {
    Value& value = roots.held()[index].value;
    value = either("i32", value, moved[index]);
  }
  roots.spoil_gaps();
}

Value ProcedureWriter::runtime_variable(std::string_view name, std::string_view type) {
  Value symbol = fmt::format("@plasma_{}", name);
  module_.declarations.insert(fmt::format("{} = external hidden global {}", symbol, type));
  return symbol;
}

Value ProcedureWriter::global(pz::GlobalId id) {
  module_.declarations.insert(fmt::format(
      "{} = external hidden global {}", plan_.global_symbols[id], type_of(plan_.program[id].kind)));
  return plan_.global_symbols[id];
}

}  // namespace plasma::llvm

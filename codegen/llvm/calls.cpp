// Calls and returns.
#include <algorithm>

#include "codegen/llvm/procedure.h"

namespace plasma::llvm {
namespace {

bool is_structure(std::string_view type) { return type.starts_with('{'); }

}  // namespace

Value extra_address(Module& module, std::size_t index) {
  module.declarations.insert("@plasma_extras = external hidden global i64");
  return fmt::format("getelementptr (i64, ptr @plasma_extras, i64 {})", index);
}

std::string declaration_of(const Plan& plan, pz::ProcId id) {
  const Convention& convention = plan.procedures[id].convention;
  const std::vector<bool> is_extra = convention.extra_params();
  std::string types;
  for (std::size_t index = 0; index < is_extra.size(); ++index) {
    if (!is_extra[index]) append_item(types, type_of(convention.params[index]));
  }
  return fmt::format("declare hidden {} {} {}({}) #0", convention.name(), convention.return_type(),
                     plan.procedures[id].symbol, convention.arguments("%next", "%caller", types));
}

void write_entry(const Plan& plan, Module& module) {
  const ProcedurePlan& entry = plan.procedures[plan.program.entry];
  const Convention& convention = entry.convention;
  Code code;
  code.cursor.text = &module.definitions;
  module.definitions += "define hidden i64 @plasma_main(i64 %next) #0 {\n";
  Value result =
      code.let("notail call {} {} {}({}) noinline", convention.name(), convention.return_type(),
               entry.symbol, convention.arguments("%next", "null", {}));
  if (convention.has_cursor) result = code.let("extractvalue {{i64, i64}} {}, 1", result);
  code.line("ret i64 {}", result);
  module.definitions += "}\n\n";
}

// With no `callee`, the first operand is a closure. After this only the call itself is left to do.
ProcedureWriter::Callee ProcedureWriter::prepare_call(pz::ProcId callee, pz::Operands operands,
                                                      std::span<const pz::Kind> results,
                                                      bool is_tail) {
  Callee result{callee ? plan_.procedures[callee].convention : plan_.closure_convention(results)};
  if (!callee) {
    for (const pz::RegId id : body_[operands]) result.convention.params.push_back(kind_of(id));
  }
  if (result.convention.collects) check_nursery();
  const std::vector<bool> is_extra = result.convention.extra_params();
  std::string own;
  for (std::uint32_t index = 0; index < operands.size(); ++index) {
    const pz::RegId id = body_[operands[index]];
    const std::string typed = fmt::format("{} {}", type_of(kind_of(id)), value_of(id));
    is_extra[index] ? code_.line("store {}, ptr {}", typed, extra_address(module_, index))
                    : append_item(own, typed);
  }
  result.code = callee ? plan_.procedures[callee].symbol
                       : code_.let("inttoptr i32 {} to ptr",
                                   load_field("i32", body_[operands[0]], runtime::code_cell));
  release(operands);
  Value frame;
  if (result.convention.collects) frame = is_tail ? state_.roots.caller(code_) : save_roots();
  result.arguments = result.convention.arguments(state_.next, frame, own);
  return result;
}

// Gives the latest frame.
Value ProcedureWriter::save_roots() {
  state_.roots.save(code_, lifetimes_);
  return state_.roots.seal(code_);
}

Value ProcedureWriter::call(std::string_view marker, const Callee& callee) {
  return code_.call(marker, callee.convention.name(), callee.convention.return_type(),
                    fmt::format("{}({})", callee.code, callee.arguments));
}

std::vector<Value> ProcedureWriter::unpack(const Convention& convention, const Value& packed) {
  const std::string type = convention.return_type();
  std::size_t position = 0;
  const auto next_part = [&] {
    return is_structure(type) ? code_.let("extractvalue {} {}, {}", type, packed, position++)
                              : packed;
  };
  if (convention.has_cursor) state_.next = next_part();
  std::vector<Value> values(convention.results.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = convention.is_in_register(index)
                        ? next_part()
                        : code_.let("load {}, ptr {}", type_of(convention.results[index]),
                                    extra_address(module_, index));
  }
  return values;
}

void ProcedureWriter::write_call(pz::ProcId callee, const pz::Instruction& instruction) {
  std::vector<pz::Kind> results;
  for (const pz::RegId id : instruction.results) results.push_back(kind_of(id));
  const Callee prepared = prepare_call(callee, instruction.operands, results, false);
  // LLVM can turn `1 + f(x)` into a loop. Runaway recursion must overflow the stack rather than
  // hang, so it may do that only to a second recursive call.
  const bool may_loop = callee == id_ && std::exchange(state_.has_recursed, true);
  std::vector<Value> values =
      unpack(prepared.convention, call(may_loop ? "" : "notail ", prepared));
  for (std::size_t index = 0; index < values.size(); ++index) {
    define(instruction.results[index], std::move(values[index]));
  }
}

void ProcedureWriter::write_tail_call(pz::ProcId callee, pz::Operands operands) {
  // A callee that does not collect gives no cursor back, so this procedure has to. It cannot lead
  // here again, so the stack still does not grow without bound.
  const bool must_return =
      convention_.has_cursor && callee && !plan_.procedures[callee].convention.has_cursor;
  if (must_return) check_nursery();
  const Callee prepared = prepare_call(callee, operands, procedure_.results, true);
  const Value packed = call(must_return ? "" : "musttail ", prepared);
  if (must_return) return leave(unpack(prepared.convention, packed));
  code_.line("ret {} {}", convention_.return_type(), packed);
}

// A return stays open until `write_exit`, so that those of one sort can share their code.
void ProcedureWriter::leave(std::vector<Value> results) {
  const Exit check = state_.roots.is_linked() ? Exit::check_with_frame : Exit::check;
  state_.roots.forget_all_but({});
  exits_[state_.unchecked == 0 ? Exit::plain : check].push_back(
      {std::move(state_), code_.cursor, std::move(results)});
}

void ProcedureWriter::write_exit(Exit exit, std::span<const Edge> edges) {
  const std::string label = code_.new_label("exit");
  // LLVM's quick instruction selector gives up on a block that ends in most kinds of return.
  const bool has_own_block = edges.size() > 1 || !plan_.allocates_in_line;
  for (const Edge& edge : edges) {
    code_.cursor = edge.cursor;
    if (has_own_block) code_.line("br label %{}", label);
  }
  if (has_own_block) {
    code_.cursor.text = &texts_.emplace_back();
    code_.begin_block(label);
    locate(procedure_.place);
  }
  const auto merged = [&](std::string_view type, const auto& value_on) {
    if (edges.size() == 1) return value_on(edges[0]);
    std::string choices;
    for (const Edge& edge : edges) append_choice(choices, value_on(edge), edge.cursor.label);
    return code_.let("phi {} {}", type, choices);
  };
  state_ = edges[0].state;
  state_.roots.spoil_gaps();
  if (convention_.has_cursor)
    state_.next = merged("i64", [](const Edge& edge) { return edge.state.next; });
  std::vector<Value> results;
  results.reserve(procedure_.results.size());
  for (const pz::Kind kind : procedure_.results) {
    results.push_back(
        merged(type_of(kind), [&](const Edge& edge) { return edge.arguments[results.size()]; }));
  }

  if (exit != Exit::plain) {
    // The results stand in for registers after the procedure's own.
    const auto for_each_reference = [&](const auto& visit) {
      for (std::uint32_t index = 0; index < results.size(); ++index) {
        const pz::RegId id{body_.count<pz::Register>() + index};
        if (procedure_.results[index] == pz::Kind::ref) visit(id, results[index]);
      }
    };
    for_each_reference([&](pz::RegId id, const Value& value) { state_.roots.hold(id, value); });
    check_nursery();
    for_each_reference(
        [&](pz::RegId id, Value& value) { value = state_.roots.fetch(code_, id).value; });
  }
  write_return(results);
}

void ProcedureWriter::write_return(std::span<const Value> results) {
  const std::string type = convention_.return_type();
  Value packed = is_structure(type) ? "poison" : "";
  std::size_t position = 0;
  const auto add_part = [&](std::string_view part_type, const Value& value) {
    packed = is_structure(type) ? code_.let("insertvalue {} {}, {} {}, {}", type, packed, part_type,
                                            value, position++)
                                : value;
  };
  if (convention_.has_cursor) add_part("i64", state_.next);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const std::string_view part_type = type_of(procedure_.results[index]);
    if (convention_.is_in_register(index)) {
      add_part(part_type, results[index]);
    } else {
      code_.line("store {} {}, ptr {}", part_type, results[index], extra_address(module_, index));
    }
  }
  code_.line("ret {} {}", type, packed);
}

// One declaration suits any parameters, since each call gives its own. No two calls are merged, so
// that a failure's trace has the right line.
Value ProcedureWriter::call_c(std::string_view symbol, std::string_view result_type,
                              const std::string& arguments, std::string_view attributes) {
  module_.declarations.insert(fmt::format("declare hidden void {}() #0", symbol));
  return code_.call("notail ", "ccc", result_type,
                    fmt::format("{}({}) nomerge {}", symbol, arguments, attributes));
}

// The runtime finds the cursor and the roots in its variables.
void ProcedureWriter::write_c_call(std::string_view symbol, const pz::Instruction& instruction,
                                   const std::string& arguments, std::string_view attributes) {
  const bool collects = plan_.collects(instruction.operation);
  release(instruction.operands);
  if (collects) code_.line("store ptr {}, ptr {}", save_roots(), runtime_variable("roots", "ptr"));
  const bool lends_cursor = collects && convention_.has_cursor;
  if (lends_cursor) {
    code_.line("store i32 {}, ptr {}", code_.let("trunc i64 {} to i32", state_.next),
               runtime_variable("next", "i32"));
  }
  const Range<pz::Register> results = instruction.results;
  Value result = call_c(symbol, results.empty() ? "void" : type_of(kind_of(results[0])), arguments,
                        attributes);
  if (lends_cursor) {
    state_.next = code_.let("zext i32 {} to i64", code_.let("load i32, ptr @plasma_next"));
  }
  if (!results.empty()) define(results[0], std::move(result));
}

}  // namespace plasma::llvm

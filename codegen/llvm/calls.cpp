// Calls and returns.
#include <algorithm>

#include "codegen/llvm/convention.h"
#include "codegen/llvm/procedure.h"

namespace plasma::llvm {
namespace {

Value extra_result(Module& module, std::size_t index) {
  module.declarations.insert("@plasma_results = external hidden global i64");
  return fmt::format("getelementptr (i64, ptr @plasma_results, i64 {})",
                     index - most_register_results);
}

bool is_structure(std::string_view type) { return type.starts_with('{'); }

}  // namespace

std::string declaration_of(const Plan& plan, pz::ProcId id) {
  const pz::Procedure& procedure = plan.program[id];
  const bool collects = plan.procedures[id].collects;
  std::string parameters = collects ? fmt::format("{}, {}", next_parameter, roots_parameter) : "";
  for (const pz::Register& param : procedure.body[procedure.params()]) {
    append_item(parameters, type_of(param.kind));
  }
  return fmt::format("declare hidden {} {} {}({}) #0", convention,
                     return_type(procedure.results, collects), plan.procedures[id].symbol,
                     parameters);
}

void write_entry(const Plan& plan, Module& module) {
  const ProcedurePlan& entry = plan.procedures[plan.program.entry];
  Code code;
  code.cursor.text = &module.definitions;
  module.definitions += "define hidden i64 @plasma_main(i64 %next) #0 {\n";
  if (entry.collects) {
    const Value both = code.let("call {} {{i64, i64}} {}({} %next, {} null) noinline", convention,
                                entry.symbol, next_parameter, roots_parameter);
    code.line("ret i64 {}", code.let("extractvalue {{i64, i64}} {}, 1", both));
  } else {
    code.line("ret i64 {}", code.let("notail call {} i64 {}() noinline", convention, entry.symbol));
  }
  module.definitions += "}\n\n";
}

// With no `callee`, the first operand is a closure. After this only the call itself is left to do.
ProcedureWriter::Callee ProcedureWriter::prepare_call(pz::ProcId callee, pz::Operands operands,
                                                      std::span<const pz::Kind> results,
                                                      bool is_tail) {
  const bool collects = !callee || plan_.procedures[callee].collects;
  if (collects) check_nursery();
  Callee result{.collects = collects, .result_type = return_type(results, collects)};
  result.arguments = typed_list(operands);
  result.code = callee ? plan_.procedures[callee].symbol
                       : code_.let("inttoptr i32 {} to ptr",
                                   load_field("i32", body_[operands[0]], runtime::code_cell));
  release(operands);
  if (collects) {
    state_.roots.save(code_, lifetimes_);
    std::string all = fmt::format("{} {}, {} {}", next_parameter, state_.next, roots_parameter,
                                  is_tail ? state_.roots.caller(code_) : state_.roots.seal(code_));
    if (!operands.empty()) append_item(all, result.arguments);
    result.arguments = std::move(all);
  }
  return result;
}

Value ProcedureWriter::call(std::string_view marker, const Callee& callee) {
  const std::string text = fmt::format("{}call {} {} {}({})", marker, convention,
                                       callee.result_type, callee.code, callee.arguments);
  if (callee.result_type != "void") return code_.let("{}", text);
  code_.line("{}", text);
  return {};
}

std::vector<Value> ProcedureWriter::unpack(const Callee& callee, const Value& packed,
                                           std::span<const pz::Kind> results) {
  std::size_t position = 0;
  const auto next_part = [&] {
    if (!is_structure(callee.result_type)) return packed;
    return code_.let("extractvalue {} {}, {}", callee.result_type, packed, position++);
  };
  if (callee.collects) state_.next = next_part();
  std::vector<Value> values;
  values.reserve(results.size());
  for (std::size_t index = 0; index < results.size(); ++index) {
    values.push_back(
        index < most_register_results
            ? next_part()
            : code_.let("load {}, ptr {}", type_of(results[index]), extra_result(module_, index)));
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
  std::vector<Value> values = unpack(prepared, call(may_loop ? "" : "notail ", prepared), results);
  for (std::size_t index = 0; index < values.size(); ++index) {
    define(instruction.results[index], std::move(values[index]));
  }
}

void ProcedureWriter::write_tail_call(pz::ProcId callee, pz::Operands operands) {
  // A callee that does not collect gives no cursor back, so this procedure has to. It cannot lead
  // here again, so the stack still does not grow without bound.
  const bool must_return = collects_ && callee && !plan_.procedures[callee].collects;
  if (must_return) check_nursery();
  const Callee prepared = prepare_call(callee, operands, procedure_.results, true);
  const Value packed = call(must_return ? "" : "musttail ", prepared);
  if (must_return) return leave(unpack(prepared, packed, procedure_.results));
  code_.line("ret {} {}", prepared.result_type, packed);
}

void ProcedureWriter::leave(std::vector<Value> results) {
  const Exit check = state_.roots.is_linked() ? Exit::check_with_frame : Exit::check;
  state_.roots.forget_all_but({});
  exits_[state_.unchecked == 0 ? Exit::plain : check].push_back(
      {std::move(state_), code_.cursor, std::move(results)});
}

void ProcedureWriter::write_exit(Exit exit, std::span<const Edge> edges) {
  const std::string label = code_.new_label("exit");
  for (const Edge& edge : edges) {
    code_.cursor = edge.cursor;
    if (edges.size() > 1) code_.line("br label %{}", label);
  }
  if (edges.size() > 1) {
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
  if (collects_) state_.next = merged("i64", [](const Edge& edge) { return edge.state.next; });
  std::vector<Value> results;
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
  const std::string type = return_type(procedure_.results, collects_);
  Value packed = is_structure(type) ? "poison" : "";
  std::size_t position = 0;
  const auto add_part = [&](std::string_view part_type, const Value& value) {
    packed = is_structure(type) ? code_.let("insertvalue {} {}, {} {}, {}", type, packed, part_type,
                                            value, position++)
                                : value;
  };
  if (collects_) add_part("i64", state_.next);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const std::string_view part_type = type_of(procedure_.results[index]);
    if (index < most_register_results) {
      add_part(part_type, results[index]);
    } else {
      code_.line("store {} {}, ptr {}", part_type, results[index], extra_result(module_, index));
    }
  }
  code_.line("ret {} {}", type, packed);
}

// One declaration suits any parameters, since each call gives its own. No two calls are merged, so
// that a failure's trace has the right line.
Value ProcedureWriter::call_c(std::string_view symbol, std::string_view result_type,
                              const std::string& arguments, std::string_view attributes) {
  module_.declarations.insert(fmt::format("declare hidden void {}() #0", symbol));
  const std::string text =
      fmt::format("notail call {} {}({}) nomerge {}", result_type, symbol, arguments, attributes);
  if (result_type != "void") return code_.let("{}", text);
  code_.line("{}", text);
  return {};
}

// The runtime finds the cursor and the roots in its variables.
void ProcedureWriter::write_c_call(std::string_view symbol, const pz::Instruction& instruction,
                                   const std::string& arguments, std::string_view attributes) {
  const bool collects = plan_.collects(instruction.operation);
  release(instruction.operands);
  if (collects) {
    state_.roots.save(code_, lifetimes_);
    code_.line("store ptr {}, ptr {}", state_.roots.seal(code_), runtime_variable("roots", "ptr"));
    code_.line("store i32 {}, ptr {}", code_.let("trunc i64 {} to i32", state_.next),
               runtime_variable("next", "i32"));
  }
  const Range<pz::Register> results = instruction.results;
  Value result = call_c(symbol, results.empty() ? "void" : type_of(kind_of(results[0])), arguments,
                        attributes);
  if (collects) {
    state_.next = code_.let("zext i32 {} to i64", code_.let("load i32, ptr @plasma_next"));
  }
  if (!results.empty()) define(results[0], std::move(result));
}

}  // namespace plasma::llvm

#include "codegen/llvm/data.h"

#include <algorithm>

#include "codegen/llvm/procedure.h"

namespace plasma::llvm {
namespace {

// The runtime copies the image to the start of the heap.
void write_statics(const Plan& plan, Module& module) {
  const std::vector<runtime::Cell>& image = plan.layout.image;
  std::string cells;
  auto closure = plan.layout.code_cells.begin();
  for (std::size_t position = 0; position < image.size(); ++position) {
    if (closure != plan.layout.code_cells.end() && closure->position == position) {
      append_item(cells, fmt::format("i32 ptrtoint (ptr {} to i32)",
                                     plan.procedures[closure->code].symbol));
      module.declarations.insert(declaration_of(plan, closure->code));
      ++closure;
    } else {
      append_item(cells, fmt::format("i32 {}", image[position]));
    }
  }
  module.definitions += fmt::format(
      "@plasma_statics = hidden constant [{0} x i32] [{1}]\n@plasma_static_cells = hidden constant "
      "i64 {0}\n",
      image.size(), cells);

  // Objects that only others refer to need no symbol.
  HashSet<std::string_view> named;
  for (const pz::Procedure& procedure : plan.program.all<pz::Procedure>()) {
    for (const pz::Instruction& instruction : procedure.body.all<pz::Instruction>()) {
      const auto* constant = as<pz::Constant>(instruction.operation);
      const auto* id = constant != nullptr ? as<pz::StaticId>(constant->value) : nullptr;
      if (id == nullptr) continue;
      const std::string& symbol = plan.static_symbols[*id];
      if (symbol.empty() || !named.insert(symbol).second) continue;
      module.definitions += fmt::format("{} = hidden alias i8, ptr inttoptr (i64 {} to ptr)\n",
                                        symbol, plan.layout.statics[*id]);
    }
  }
}

void write_globals(const Plan& plan, Module& module) {
  std::size_t most_extras = 0;
  for (const pz::Procedure& procedure : plan.program.all<pz::Procedure>()) {
    most_extras =
        std::max({most_extras, procedure.results.size(), std::size_t{procedure.params().size()}});
  }
  module.definitions += fmt::format(
      "@plasma_extras = hidden global [{0} x i64] zeroinitializer\n"
      "@plasma_global_refs = hidden global [{1} x i32] zeroinitializer\n"
      "@plasma_global_ref_count = hidden constant i64 {1}\n",
      most_extras, plan.layout.reference_globals);
  for (const pz::GlobalId id : plan.program.ids<pz::Global>()) {
    const pz::Kind kind = plan.program[id].kind;
    module.definitions +=
        kind == pz::Kind::ref
            ? fmt::format(
                  "{} = hidden alias i32, getelementptr (i32, ptr @plasma_global_refs, i64 {})\n",
                  plan.global_symbols[id], plan.layout.globals[id])
            : fmt::format("{} = hidden global {} zeroinitializer\n", plan.global_symbols[id],
                          type_of(kind));
  }
}

// Of a value of each C type: as a procedure holds it, and as C returns it.
struct Types {
  std::string_view own;
  std::string_view c;
};

Types types_of(pz::CType type) {
  constexpr std::array<std::string_view, 7> in_c{"i64", "i1", "double", "ptr", "i32", "i32", "i32"};
  return {type_of(kind_of(type)), in_c[static_cast<int>(type)]};
}

// For any type but a string.
Value widen(Code& code, pz::CType type, Value value) {
  if (type == pz::CType::int32) return code.let("sext i32 {} to i64", value);
  if (type == pz::CType::uint32) return code.let("zext i32 {} to i64", value);
  if (type == pz::CType::flag) value = code.let("icmp ne i32 {}, 0", value);
  return kind_of(type) == pz::Kind::small ? code.let("zext i1 {} to i32", value) : value;
}

// Takes and gives what a procedure would, and calls the foreign function on an aligned stack.
void write_adapter(const pz::Foreign& foreign, const std::string& symbol, Module& module) {
  const auto declared = [&](std::string_view name) {
    Value function = '@' + quoted(name);
    module.declarations.insert(fmt::format("declare void {}()", function));
    return function;
  };
  std::string body;
  Code code;
  code.cursor.text = &body;
  std::string parameters;
  std::string arguments;
  std::vector<Value> copies;
  for (const pz::CType type : foreign.params) {
    const Value value = code.new_value();
    const std::string typed = fmt::format("{} {}", types_of(type).own, value);
    append_item(parameters, typed);
    if (type == pz::CType::string) {
      copies.push_back(code.let("call ptr {}({})", declared("plasma_to_c_string"), typed));
    }
    append_item(arguments, type == pz::CType::string ? "ptr " + copies.back() : typed);
  }

  // On both targets, a call that suits a variadic function suits any other too.
  const Types result = foreign.result ? types_of(*foreign.result) : Types{"void", "void"};
  Value value =
      code.call("", "ccc", result.c,
                fmt::format("(...) {}({}) nobuiltin", declared(foreign.symbol.text()), arguments));
  // The result may lie within an argument, so it is copied before they are freed.
  if (foreign.result == pz::CType::string) {
    value = code.let("call i32 {}(ptr {})", declared("plasma_from_c_string"), value);
  } else if (foreign.result) {
    value = widen(code, *foreign.result, value);
  }
  for (const Value& copy : copies) code.line("call void {}(ptr {})", declared("free"), copy);
  code.line("ret {} {}", result.own, value);
  module.definitions += fmt::format("\ndefine hidden {} {}({}) \"stackrealign\" #0 {{\n{}}}\n",
                                    result.own, symbol, parameters, body);
}

}  // namespace

void write_data(const Plan& plan, Module& module) {
  write_statics(plan, module);
  write_globals(plan, module);
  for (const pz::ForeignId id : plan.program.ids<pz::Foreign>()) {
    write_adapter(plan.program[id], plan.foreign_symbols[id], module);
  }
}

}  // namespace plasma::llvm

#include "codegen/llvm/plan.h"

#include <algorithm>

#include "ast/base/containers.h"
#include "ast/base/hash.h"

namespace plasma::llvm {
namespace {

// The name that gdb and perf show. It has a dot, as no name of C or of the runtime has.
std::string linker_name(std::string_view name) {
  constexpr std::size_t longest = 200;
  std::string result(name.substr(0, longest));
  // An `@` would start the symbol's version.
  std::ranges::replace_if(
      result, [](unsigned char byte) { return byte < ' ' || byte == '@'; }, '_');
  const std::string_view qualifier = name.substr(0, result.find('.'));
  const bool is_free =
      qualifier.size() < result.size() && !qualifier.empty() && qualifier != "llvm";
  return is_free ? result : "pz." + result;
}

class Namer {
 public:
  std::string symbol(std::string_view name) {
    std::string candidate = linker_name(name);
    while (const std::uint32_t earlier = uses_[candidate]++)
      candidate += fmt::format(".{}", earlier);
    return '@' + quoted(candidate);
  }

 private:
  HashMap<std::string, std::uint32_t> uses_;
};

// By a hash of each one's content, in which an object that it refers to stands as its symbol.
void name_statics(Plan& plan) {
  for (const pz::StaticId id : plan.program.ids<pz::Static>()) {
    std::string content;
    const auto describe = [&](const std::vector<pz::Literal>& literals) {
      for (const pz::Literal& literal : literals) {
        const auto* inner = as<pz::StaticId>(literal);
        content += inner != nullptr && !plan.static_symbols[*inner].empty()
                       ? plan.static_symbols[*inner]
                       : fmt::format(" {}", plan.layout.bits_of(literal));
      }
    };
    match(
        plan.program[id].form,
        [&](const pz::StaticString& string) { content = fmt::format("string {}", string.text); },
        [&](const pz::StaticArray& array) {
          content = fmt::format("array {}", core::name_of(array.kind));
          describe(array.elements);
        },
        [&](const pz::StaticObject& object) {
          if (plan.layout.records[object.constructor].atom != runtime::null) return;
          const pz::Constructor& constructor = plan.program[object.constructor];
          content = fmt::format("object {} ", plan.program.tag_of(object.constructor));
          if (constructor.code) content += plan.procedures[constructor.code].symbol;
          for (const pz::Kind kind : constructor.fields) content += core::name_of(kind);
          describe(object.fields);
        });
    if (!content.empty())
      plan.static_symbols[id] = fmt::format("@static_{:x}", hash_bytes(content));
  }
}

// Starts from the procedures that collect by themselves, and spreads to their callers.
void find_collectors(Plan& plan) {
  IdMap<pz::Procedure, std::vector<pz::ProcId>> callers(plan.procedures.size());
  std::vector<pz::ProcId> pending;
  // All closures are called alike.
  IdMap<pz::Procedure, bool> is_closure_code(plan.procedures.size());
  for (const pz::Constructor& constructor : plan.program.all<pz::Constructor>()) {
    if (constructor.code) is_closure_code[constructor.code] = true;
  }
  for (const pz::ProcId id : plan.program.ids<pz::Procedure>()) {
    ProcedurePlan& procedure = plan.procedures[id];
    bool collects = is_closure_code[id];
    const auto note = [&](const auto& step) {
      collects |= plan.collects(step);
      if (const auto* call = as<pz::Call>(step)) {
        callers[call->callee].push_back(id);
        procedure.mentions.push_back(call->callee);
      }
    };
    const pz::Body& body = plan.program[id].body;
    for (const pz::Block& block : body.all<pz::Block>()) {
      for (const pz::Instruction& instruction : body[block.instructions]) {
        note(instruction.operation);
        collects |= plan.allocates(instruction.operation);
        const auto* construct = as<pz::Construct>(instruction.operation);
        if (construct != nullptr && plan.program[construct->constructor].code) {
          procedure.mentions.push_back(plan.program[construct->constructor].code);
        }
      }
      note(block.tail.transfer);
    }
    if (collects) pending.push_back(id);
  }
  while (!pending.empty()) {
    const pz::ProcId id = pending.back();
    pending.pop_back();
    if (std::exchange(plan.procedures[id].convention.collects, true)) continue;
    pending.insert(pending.end(), callers[id].begin(), callers[id].end());
  }
}

void finish_conventions(Plan& plan) {
  for (const pz::ProcId id : plan.program.ids<pz::Procedure>()) {
    Convention& convention = plan.procedures[id].convention;
    const pz::Procedure& procedure = plan.program[id];
    for (const pz::Register& param : procedure.body[procedure.params()])
      convention.params.push_back(param.kind);
    convention.results = procedure.results;
    convention.has_cursor = convention.collects && plan.allocates_in_line;
    for (const pz::Block& block : procedure.body.all<pz::Block>()) {
      const auto* call = as<pz::Call>(block.tail.transfer);
      convention.jumps |= is<pz::Apply>(block.tail.transfer);
      if (call == nullptr || call->callee == id) continue;
      convention.jumps = plan.procedures[call->callee].convention.jumps = true;
    }
  }
}

}  // namespace

Plan::Plan(const pz::Program& source, int level)
    : program(source),
      allocates_in_line(level > 0),
      layout(layout::lay_out(source)),
      procedures(source.count<pz::Procedure>()),
      static_symbols(source.count<pz::Static>()),
      global_symbols(source.count<pz::Global>()),
      foreign_symbols(source.count<pz::Foreign>()),
      boxed(source.count<pz::DataType>()) {
  Namer namer;
  for (const pz::ProcId id : program.ids<pz::Procedure>()) {
    procedures[id].symbol = namer.symbol(program[id].name.text());
  }
  for (const pz::GlobalId id : program.ids<pz::Global>()) {
    global_symbols[id] = namer.symbol(fmt::format("global.{}", program[id].name));
  }
  for (const pz::ForeignId id : program.ids<pz::Foreign>()) {
    foreign_symbols[id] = namer.symbol(fmt::format("foreign.{}", program[id].symbol));
  }
  for (const pz::ConstructorId id : program.ids<pz::Constructor>()) {
    if (program[id].code) procedures[program[id].code].convention.jumps = true;
    if (layout.records[id].atom == runtime::null) boxed[program[id].type].push_back(id);
  }
  name_statics(*this);
  find_collectors(*this);
  finish_conventions(*this);
}

Convention Plan::closure_convention(std::span<const pz::Kind> results) const {
  return {.collects = true, .has_cursor = allocates_in_line, .jumps = true, .results = results};
}

bool Plan::collects(const pz::Operation& operation) const {
  if (const auto* call = as<pz::Call>(operation))
    return procedures[call->callee].convention.collects;
  if (const auto* compute = as<pz::Compute>(operation)) {
    return core::info(compute->primitive).form == core::Form::allocating;
  }
  if (const auto* call = as<pz::CallForeign>(operation)) {
    return program[call->callee].result == pz::CType::string;
  }
  return is<pz::Apply>(operation) || (!allocates_in_line && allocates(operation));
}

bool Plan::collects(const pz::Transfer& transfer) const {
  const auto* call = as<pz::Call>(transfer);
  return call != nullptr ? procedures[call->callee].convention.collects : is<pz::Apply>(transfer);
}

bool Plan::allocates(const pz::Operation& operation) const {
  const auto* construct = as<pz::Construct>(operation);
  return construct != nullptr && layout.records[construct->constructor].atom == runtime::null;
}

}  // namespace plasma::llvm

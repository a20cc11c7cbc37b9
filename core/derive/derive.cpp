#include "core/derive/derive.h"

#include <algorithm>

#include "core/derive/messages.h"
#include "core/derive/operations.h"
#include "core/ir/editor.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

// That a function must be passed an operation for one of its type parameters.
struct Need {
  std::uint32_t param;
  Generic generic;

  auto operator<=>(const Need&) const = default;
};

// A mention of a generic function.
struct Use {
  FuncId user;
  TypeList arguments;
};

struct Facts {
  std::vector<Need> needs;
  std::vector<Use> uses;  // If it is generic.
  bool must_change = false;
};

// That a function's code must be able to make an operation at some type.
struct Demand {
  FuncId function;
  Generic generic;
  TypeId type;
};

// Spreads demands from callees to their users until none is new. Then it rewrites each function
// that has one, to take and pass on the operations: its dictionaries.
class Deriver {
 public:
  explicit Deriver(Module& program)
      : program_(program), types_(program.types), implementations_(program) {}

  Diagnostics run() && {
    for (std::size_t index = 0; index < generic_names.size(); ++index) {
      const auto generic = static_cast<Generic>(index);
      if (const FuncId id = implementations_.declaration(generic)) generics_[id] = generic;
    }
    if (generics_.empty()) return {};
    scan_new_functions();
    while (!pending_.empty()) {
      const Demand demand = pending_.back();
      pending_.pop_back();
      meet(demand);
    }
    if (diagnostics_.has_errors()) return std::move(diagnostics_);
    for (const FuncId id : program_.ids<Function>()) std::ranges::sort(facts_[id].needs);
    for (const FuncId id : program_.ids<Function>()) {
      if (facts_[id].must_change) pass_dictionaries(id);
    }
    return {};
  }

 private:
  void scan_new_functions() {
    const Range<Function> added = program_.since<Function>(facts_.size());
    facts_.grow(program_.count<Function>());
    for (const FuncId id : added) {
      for (const Let& let : program_[id].body.all<Let>()) {
        const TypeList* arguments = type_arguments_in(let.operation);
        if (arguments == nullptr || arguments->empty()) continue;
        const FuncId callee = *function_in(let.operation);
        if (const Generic* generic = find(generics_, callee)) {
          demand(id, *generic, types_[(*arguments)[0]]);
        } else if (is<Code>(program_[callee].definition)) {
          add_use(callee, {id, *arguments});
        }
      }
    }
  }

  void add_use(FuncId callee, Use use) {
    facts_[callee].uses.push_back(use);
    for (const Need need : facts_[callee].needs)
      demand(use.user, need.generic, types_[use.arguments[need.param]]);
  }

  void demand(FuncId function, Generic generic, TypeId type) {
    facts_[function].must_change = true;
    if (demanded_.emplace(function.index, generic, type.index).second)
      pending_.push_back({function, generic, type});
  }

  void meet(Demand wanted) {
    if (const auto* variable = as<TypeVariable>(types_[wanted.type].form)) {
      const Need need{variable->index, wanted.generic};
      Facts& facts = facts_[wanted.function];
      if (std::ranges::count(facts.needs, need) > 0) return;
      facts.needs.push_back(need);
      for (const Use use : facts.uses)
        demand(use.user, need.generic, types_[use.arguments[need.param]]);
    } else if (const Call call = implementation(wanted.generic, wanted.type); call.callee) {
      scan_new_functions();
      add_use(call.callee, {wanted.function, call.type_arguments});
    } else {
      diagnostics_.report({}, cannot_derive, program_[wanted.function].name,
                          name_of(wanted.generic), show_type(types_, wanted.type, {}));
    }
  }

  // `type` must not be a variable. Any implementation will do for one that nothing determines.
  Call implementation(Generic generic, TypeId type) {
    if (is<FunctionType>(types_[type].form)) return {};
    const NamedType named = type == TypeTable::unknown ? NamedType{builtin::int_type, {}}
                                                       : *as<NamedType>(types_[type].form);
    return {implementations_.implementation(generic, named.name), named.arguments};
  }

  void pass_dictionaries(FuncId id) {
    function_ = id;
    Body& body = program_[id].body;
    if (!facts_[id].needs.empty()) add_params(program_[id], facts_[id].needs);
    const std::vector<Let> lets = std::exchange(body.all<Let>(), {});
    Editor code(body);
    for (Block& block : body.all<Block>()) {
      const std::uint32_t first = body.count<Let>();
      made_ = {};
      for (const Id<Let> let : block.lets) rewrite(lets[let.index], code);
      block.lets = body.since<Let>(first);
    }
  }

  void add_params(Function& function, const std::vector<Need>& needs) {
    Body& body = function.body;
    Editor code(body);
    FunctionType signature = types_.function(function.signature);
    SmallVector<TypeId> params;
    const std::uint32_t first = body.count<Variable>();
    for (const Need need : needs) {
      const Name name = program_[function.type_params[need.param]];
      params.push_back(
          implementations_.signature(need.generic, types_.add(TypeVariable{need.param, name})));
      code.variable(params.back(), Name(fmt::format("{}_{}", name_of(need.generic), name)));
    }
    const Range<Variable> old = body[entry_block].params;
    const Range<Variable> moved = code.variables_like(list_of(old));
    for (VarId& id : body.all<VarId>()) {
      if (old.contains(id)) id = moved[id.index - old.first];
    }
    body[entry_block].params = body.since<Variable>(first);
    for (const TypeId param : types_[signature.params]) params.push_back(param);
    signature.params = types_.list(view(params));
    function.signature = types_.add(signature);
    function.is_constant = false;
  }

  void rewrite(Let let, Editor& code) {
    TypeList* arguments = type_arguments_in(let.operation);
    if (arguments == nullptr || arguments->empty()) {
      code.body().add(let);
      return;
    }
    code.span = let.span;
    FuncId& callee = *function_in(let.operation);
    SmallVector<VarId> operands;
    if (const Generic* generic = find(generics_, callee)) {
      const TypeId type = types_[(*arguments)[0]];
      if (is<TypeVariable>(types_[type].form)) {
        operands.push_back(dictionary(*generic, type, code));
        let.operation = is<Call>(let.operation) ? Operation(Apply{}) : Copy{};
      } else {
        const Call call = implementation(*generic, type);
        callee = call.callee;
        *arguments = call.type_arguments;
      }
    }
    if (operands.empty()) operands = dictionaries_for(callee, *arguments, code);
    for (const VarId operand : code.body()[let.operands]) operands.push_back(operand);
    code.let(let.results, let.operation, operands);
  }

  SmallVector<VarId> dictionaries_for(FuncId callee, TypeList arguments, Editor& code) {
    SmallVector<VarId> all;
    for (const Need need : facts_[callee].needs)
      all.push_back(dictionary(need.generic, types_[arguments[need.param]], code));
    return all;
  }

  VarId dictionary(Generic generic, TypeId type, Editor& code) {
    if (const auto* variable = as<TypeVariable>(types_[type].form)) {
      const std::vector<Need>& needs = facts_[function_].needs;
      return code.body()[entry_block]
          .params[std::ranges::find(needs, Need{variable->index, generic}) - needs.begin()];
    }
    if (const VarId* known = find(made_, std::pair(generic, type))) return *known;
    const Call call = implementation(generic, type);
    const SmallVector<VarId> captures = dictionaries_for(call.callee, call.type_arguments, code);
    return made_[{generic, type}] = code.value(implementations_.signature(generic, type),
                                               Closure{call.callee, call.type_arguments}, captures);
  }

  Module& program_;
  TypeTable& types_;
  Implementations implementations_;
  HashMap<FuncId, Generic> generics_;
  IdMap<Function, Facts> facts_;
  HashSet<std::tuple<std::uint32_t, Generic, std::uint32_t>> demanded_;
  std::vector<Demand> pending_;
  Diagnostics diagnostics_;

  FuncId function_;                                  // The one that is being rewritten,
  HashMap<std::pair<Generic, TypeId>, VarId> made_;  // and the dictionaries of its current block.
};

}  // namespace

bool is_in_library(Name name) {
  const std::string_view first = name.text().substr(0, name.text().find('.'));
  return first == "Builtin" || first == "Std";
}

std::optional<Name> operation_implemented_by(Name function) {
  if (!is_in_library(function)) return std::nullopt;
  const std::string_view last = function.last_part();
  const std::string_view operation = last.substr(0, last.find('_'));
  const std::string_view type = last.substr(std::min(last.size(), operation.size() + 1));
  if (type.empty() || type[0] < 'A' || type[0] > 'Z' ||
      std::ranges::count(generic_names, operation) == 0) {
    return std::nullopt;
  }
  return builtin::module_name.dot(Name(operation));
}

Outcome<Module> derive(Module program) {
  Diagnostics diagnostics = Deriver(program).run();
  return {std::move(program), std::move(diagnostics)};
}

}  // namespace plasma::core

#include "core/verify/verify.h"

#include <algorithm>
#include <utility>

#include "core/ir/dominators.h"
#include "core/ir/labels.h"
#include "core/specialise/kinds.h"
#include "core/verify/messages.h"
#include "core/verify/type_comparison.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

class FunctionVerifier {
 public:
  FunctionVerifier(const Module& module, const Function& function, Stage stage)
      : module_(module),
        types_(module.types),
        function_(function),
        body_(function.body),
        stage_(stage) {}

  // The first fault, or nothing.
  std::string run() && {
    if (!is<FunctionType>(types_[function_.signature].form)) return "it has no signature";
    signature_ = types_.function(function_.signature);
    require(stage_ < Stage::linked || !is<External>(function_.definition), "it is not defined");
    require(!function_.is_constant || signature_.params.empty(), "a constant has parameters");
    require(!function_.is_entrypoint || is<Code>(function_.definition),
            "an entrypoint has no code");
    if (stage_ == Stage::specialised) {
      require(function_.type_params.empty(), "it is generic");
      require(!is<Primitive>(function_.definition), "it is a primitive");
      require(std::ranges::all_of(types_[signature_.params], is_kind) &&
                  std::ranges::all_of(types_[signature_.results], is_kind),
              "its signature is not made of kinds");
    }
    if (!is<Code>(function_.definition)) return fault_;
    require(body_.count<Block>() > 0, "it has no blocks");
    if (fault_.empty()) check_edges();
    if (fault_.empty()) check_scopes();
    if (fault_.empty() && stage_ >= Stage::matched) check_types();
    return fault_;
  }

 private:
  bool require(bool holds, std::string_view fault) {
    if (!holds && fault_.empty()) {
      fault_ = block_ ? fmt::format("in b{}, {}", block_.index, fault) : std::string(fault);
    }
    return holds;
  }

  void check_edges() {
    require(body_[entry_block].params.size() == signature_.params.size(),
            "its parameters do not match its signature");
    IdMap<Block, std::uint32_t> edges(body_.count<Block>());
    for_each_edge([&](const Tail& tail, BlockId target) {
      if (!require(target.index < body_.count<Block>(), "an edge leads to no block")) return;
      require(target != entry_block, "an edge leads to the entry");
      ++edges[target];
      if (is<Jump>(tail.transfer)) return;
      require(target > block_, "a branch leads backward");
      require(body_[target].params.empty(), "an arm has parameters");
    });
    if (!fault_.empty()) return;
    dominators_.compute(body_);
    for_each_edge([&](const Tail& tail, BlockId target) {
      if (stage_ >= Stage::matched) {
        require(is<Jump>(tail.transfer) || edges[target] == 1, "an arm has another edge in");
      }
      if (target > block_ || !dominators_.has(block_)) return;
      require(dominators_.has(target) && dominators_.dominates(target, block_),
              "a jump leads back to a block that does not dominate it");
    });
  }

  template <class Visit>
  void for_each_edge(Visit visit) {
    for (const BlockId block : body_.ids<Block>()) {
      block_ = block;
      const Tail& tail = body_[block].tail;
      for_each_successor(body_, tail, [&](BlockId target) { visit(tail, target); });
    }
  }

  void check_scopes() {
    IdMap<Variable, BlockId> homes(body_.count<Variable>());
    const auto bind = [&](Range<Variable> variables, BlockId home) {
      for (const VarId id : variables) {
        if (!require(id.index < homes.size(), "a binding names no variable")) return;
        require(!std::exchange(homes[id], home), "a variable is bound twice");
        require(stage_ < Stage::specialised || is_kind(body_[id].type), "a variable has no kind");
      }
    };
    const auto use = [&](Operands operands) {
      for (const VarId id : body_[operands]) {
        require(id.index < homes.size() && homes[id] && dominators_.dominates(homes[id], block_),
                "a variable is used outside its scope");
      }
    };
    for (const BlockId id : body_.ids<Block>()) {
      block_ = id;
      if (!dominators_.has(id)) {
        require(stage_ < Stage::matched, "no edge leads here");
        continue;
      }
      const Block& block = body_[id];
      bind(block.params, id);
      for (const Let& let : body_[block.lets]) {
        use(let.operands);
        bind(let.results, id);
        check_form(let);
      }
      use(block.tail.operands);
      check_form(block.tail);
      if (const auto* choice = as<Match>(block.tail.transfer)) {
        for (const Arm& arm : body_[choice->arms]) bind(arm.bindings, arm.target);
      }
    }
  }

  void check_form(const Let& let) {
    const auto shaped = [&](std::uint32_t operands, std::uint32_t results) {
      require(let.operands.size() == operands && let.results.size() == results,
              "an operation has the wrong number of operands or results");
    };
    const auto before = [&](Stage stage) {
      require(stage_ < stage, "an operation belongs to an earlier stage");
    };
    const auto specialised = [&] {
      require(module_.is_specialised, "an operation belongs to specialised code");
    };
    const auto names = [&](FuncId callee) {
      return require(callee.index < module_.count<Function>(), "an operation names no function");
    };
    const auto field = [&](FuncId constructor, std::uint32_t index) {
      require(names(constructor) && is<Constructor>(module_[constructor].definition) &&
                  index < signature_of(constructor).params.size(),
              "there is no such field");
    };
    match(
        let.operation, [&](Invalid) { before(Stage::matched); }, [&](IntLiteral) { shaped(0, 1); },
        [&](FloatLiteral) { shaped(0, 1); }, [&](StringLiteral) { shaped(0, 1); },
        [&](Copy) {
          before(Stage::specialised);
          // `anf` leaves a wrong count of values for `types` to report.
          require(stage_ < Stage::typed || let.operands.size() == 1, "a copy has no operand");
        },
        [&](const Call& call) { names(call.callee); },
        [&](Apply) { require(!let.operands.empty(), "nothing is applied"); },
        [&](const Closure& closure) { names(closure.callee); },
        [&](Field read) {
          shaped(1, 1);
          field(read.constructor, read.index);
        },
        [&](const Overloaded&) { before(Stage::typed); }, [&](Define) { before(Stage::matched); },
        [&](Compute) { specialised(); },
        [&](Construct construct) {
          specialised();
          names(construct.constructor);
        },
        [&](Hole) {
          specialised();
          shaped(0, 1);
        },
        [&](Fill fill) {
          specialised();
          shaped(2, 0);
          field(fill.constructor, fill.index);
        });
  }

  void check_form(const Tail& tail) {
    const auto tests_one = [&] {
      require(tail.operands.size() == 1, "a branch tests no one value");
    };
    const auto unmatched = [&] { require(stage_ < Stage::matched, "a match is not compiled"); };
    match(
        tail.transfer, [](Unreachable) {}, [](Return) {}, [](Jump) {}, [&](If) { tests_one(); },
        [&](const Match&) { unmatched(); }, [&](Retry) { unmatched(); },
        [&](const Switch& test) {
          tests_one();
          require(!test.cases.empty() || test.otherwise, "a switch has no arms");
          HashSet<LabelKey> labels;
          for (const Case& item : body_[test.cases]) {
            require(labels.insert(key_of(item.label)).second, "a switch has the same label twice");
          }
        });
  }

  FunctionType signature_of(FuncId id) const { return types_.function(module_[id].signature); }
  TypeId type(VarId id) const { return body_[id].type; }
  TypeId type(Id<VarId> operand) const { return type(body_[operand]); }
  TypeId type(Id<TypeId> item) const { return types_[item]; }

  // Each list holds variables, operands or types.
  template <class Actual, class Expected>
  void expect(Range<Actual> actual, Range<Expected> expected, std::string_view what,
              TypeList arguments = {}) {
    if (actual.size() != expected.size()) {
      require(false, fmt::format("{} should be {} in number", what, expected.size()));
      return;
    }
    for (std::uint32_t index = 0; index < actual.size(); ++index) {
      if (fits(type(actual[index]), type(expected[index]), arguments)) continue;
      require(false, fmt::format("among {}, `{}` stands for `{}`", what,
                                 show_type(types_, type(actual[index]), {}),
                                 show_type(types_, type(expected[index]), {})));
    }
  }

  // A variable's type may be unknown only where nothing determines it.
  bool fits(TypeId actual, TypeId expected, TypeList arguments) const {
    if (actual != TypeTable::unknown)
      return TypeComparison(types_, arguments).agree(actual, expected);
    const auto* variable = as<TypeVariable>(types_[expected].form);
    const bool is_argument = variable != nullptr && variable->index < arguments.size();
    return (is_argument ? types_[arguments[variable->index]] : expected) == TypeTable::unknown;
  }

  bool is_named(TypeId id, Name name) const {
    const auto* named = as<NamedType>(types_[id].form);
    return named != nullptr && named->name == name;
  }
  bool is_either(TypeId id, Name name, Kind kind) const {
    return module_.is_specialised ? id == type_of(kind) : is_named(id, name);
  }
  bool holds_integer(TypeId id) const {
    return is_either(id, builtin::int_type, Kind::word) ||
           is_either(id, builtin::code_point_type, Kind::small);
  }
  bool holds_string(TypeId id) const { return is_either(id, builtin::string_type, Kind::ref); }
  bool holds(TypeId id, FuncId constructor) const {
    const auto* definition = as<Constructor>(module_[constructor].definition);
    return definition != nullptr && is_either(id, module_[definition->type].name, Kind::ref);
  }

  void check_types() {
    block_ = entry_block;
    expect(body_[entry_block].params, signature_.params, "the parameters");
    for (const BlockId id : body_.ids<Block>()) {
      block_ = id;
      for (const Let& let : body_[body_[id].lets]) check_types(let);
      check_types(body_[id].tail);
    }
  }

  void check_types(const Let& let) {
    const auto literal = [&](bool is_right) { require(is_right, "a literal has the wrong type"); };
    const auto result = [&] { return type(let.results[0]); };
    const auto instantiate = [&](FuncId callee, TypeList arguments) {
      require(arguments.size() == module_[callee].type_params.size(), "type arguments are amiss");
      return signature_of(callee);
    };
    const auto field = [&](auto value, FuncId constructor, std::uint32_t index) {
      const TypeId whole = type(let.operands[0]);
      require(holds(whole, constructor), "a field is of another type's constructor");
      if (const auto* named = as<NamedType>(types_[whole].form)) {
        expect(value, signature_of(constructor).params.drop(index).take(1), "the fields",
               named->arguments);
      }
    };
    match(
        let.operation, [](Invalid) {}, [](const Overloaded&) {}, [](Define) {}, [](Hole) {},
        [&](IntLiteral) { literal(holds_integer(result())); },
        [&](FloatLiteral) { literal(is_either(result(), builtin::float_type, Kind::real)); },
        [&](StringLiteral) { literal(holds_string(result())); },
        [&](Copy) { expect(let.results, let.operands, "the results of a copy"); },
        [&](const Call& call) {
          const FunctionType callee = instantiate(call.callee, call.type_arguments);
          require(!module_.is_specialised || !is<Constructor>(module_[call.callee].definition),
                  "a constructor is called");
          expect(let.operands, callee.params, "the arguments of a call", call.type_arguments);
          expect(let.results, callee.results, "the results of a call", call.type_arguments);
        },
        [&](Construct construct) {
          const FunctionType constructor = signature_of(construct.constructor);
          require(holds(type_of(Kind::ref), construct.constructor),
                  "what is made is no constructor");
          expect(let.operands, constructor.params, "the fields");
          expect(let.results, constructor.results, "the results of a constructor");
        },
        [&](Apply) {
          const TypeId applied = type(let.operands[0]);
          if (const auto* callee = as<FunctionType>(types_[applied].form)) {
            expect(let.operands.drop(1), callee->params, "the arguments of an apply");
            expect(let.results, callee->results, "the results of an apply");
          } else {
            require(is_either(applied, {}, Kind::ref), "what is applied is not a function");
          }
        },
        [&](const Closure& closure) {
          const FunctionType callee = instantiate(closure.callee, closure.type_arguments);
          require(!module_.is_specialised || is<Code>(module_[closure.callee].definition),
                  "a closure has no code");
          const std::uint32_t captured = let.operands.size();
          if (!require(captured <= callee.params.size() && let.results.size() == 1,
                       "a closure has the wrong number of operands or results")) {
            return;
          }
          expect(let.operands, callee.params.take(captured), "the captures",
                 closure.type_arguments);
          if (const auto* made = as<FunctionType>(types_[result()].form)) {
            expect(made->params, callee.params.drop(captured), "a closure's parameters",
                   closure.type_arguments);
            expect(made->results, callee.results, "a closure's results", closure.type_arguments);
          } else {
            require(is_either(result(), {}, Kind::ref), "a closure is not a function");
          }
        },
        [&](Field read) { field(let.results, read.constructor, read.index); },
        [&](Fill fill) { field(let.operands.drop(1), fill.constructor, fill.index); },
        [&](Compute compute) {
          const PrimitiveInfo& primitive = info(compute.primitive);
          require(fit(let.operands, primitive.params()) && fit(let.results, primitive.results()),
                  "a primitive has the wrong operands or results");
        });
  }

  template <class Item>
  bool fit(Range<Item> items, std::string_view letters) const {
    if (items.size() != letters.size()) return false;
    for (std::uint32_t index = 0; index < items.size(); ++index) {
      const auto kind = kind_of_letter(letters[index]);
      if (kind && type(items[index]) != type_of(*kind)) return false;
    }
    return true;
  }

  void check_types(const Tail& tail) {
    match(
        tail.transfer, [](Unreachable) {}, [](const Match&) {}, [](Retry) {},
        [&](Return) { expect(tail.operands, signature_.results, "the returned values"); },
        [&](Jump jump) {
          expect(tail.operands, body_[jump.target].params, "the arguments of a jump");
        },
        [&](If) {
          require(is_either(type(tail.operands[0]), builtin::bool_type, Kind::small),
                  "a condition is not a Bool");
        },
        [&](const Switch& test) {
          const TypeId tested = type(tail.operands[0]);
          for (const Case& item : body_[test.cases]) {
            const bool is_right = match(
                item.label, [&](IntLiteral) { return holds_integer(tested); },
                [&](StringLiteral) { return !module_.is_specialised && holds_string(tested); },
                [&](FuncId id) {
                  return id.index < module_.count<Function>() && holds(tested, id);
                });
            require(is_right, "a label has the wrong type");
          }
        });
  }

  const Module& module_;
  const TypeTable& types_;
  const Function& function_;
  const Body& body_;
  Stage stage_;
  FunctionType signature_;
  Dominators dominators_;
  BlockId block_;  // The one being checked.
  std::string fault_;
};

}  // namespace

Diagnostics verify(const Module& module, Stage stage) {
  Diagnostics diagnostics;
  const auto entrypoints = std::ranges::count_if(module.all<Function>(), &Function::is_entrypoint);
  if (stage == Stage::linked && entrypoints != 1) {
    diagnostics.report({}, invalid_core, module.name, "it must have one entrypoint");
  }
  if (module.is_specialised) {
    stage = Stage::specialised;
  } else if (stage == Stage::specialised) {
    diagnostics.report({}, invalid_core, module.name, "it is not specialised");
    return diagnostics;
  }
  for (const Function& function : module.all<Function>()) {
    const std::string fault = FunctionVerifier(module, function, stage).run();
    if (!fault.empty()) diagnostics.report({}, invalid_core, function.name, fault);
  }
  return diagnostics;
}

}  // namespace plasma::core

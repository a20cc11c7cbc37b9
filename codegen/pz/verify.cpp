#include "codegen/pz/verify.h"

#include <algorithm>

#include "ast/base/containers.h"
#include "ast/source/unicode.h"
#include "codegen/pz/messages.h"
#include "core/ir/dominators.h"
#include "core/optimise/batches.h"

namespace plasma::pz {
namespace {

using Kinds = SmallVector<Kind, 16>;

struct Fault {
  std::string what;
};

void require(bool holds, const char* otherwise) {
  if (!holds) throw Fault{otherwise};
}

template <class Nodes, class T>
const T& checked(const Nodes& store, Id<T> id, const char* what) {
  if (id.index >= store.template count<T>()) throw Fault{fmt::format("no such {}", what)};
  return store[id];
}

std::string spell(std::span<const Kind> kinds) {
  std::string text;
  for (const Kind kind : kinds) text.append(text.empty() ? "" : ", ").append(name_of(kind));
  return "(" + text + ")";
}

void require_kinds(const char* what, const Kinds& found, std::span<const Kind> wanted) {
  if (std::ranges::equal(view(found), wanted)) return;
  throw Fault{
      fmt::format("the {} are {}, but must be {}", what, spell(view(found)), spell(wanted))};
}

Kinds kinds_of(const Body& body, Range<Register> registers) {
  Kinds kinds;
  for (const Register& item : body[registers]) kinds.push_back(item.kind);
  return kinds;
}

void check_integer(std::int64_t value, Kind kind) {
  require(kind == Kind::word || (kind == Kind::small && value >= 0 && value <= UINT32_MAX),
          "an integer does not fit its kind");
}

// It may refer to the first `statics` static objects.
void check_literal(const Literal& literal, Kind kind, std::uint32_t statics) {
  const auto require_kind = [&](Kind own) { require(kind == own, "a literal has the wrong kind"); };
  match(
      literal, [&](std::int64_t value) { check_integer(value, kind); },
      [&](double) { require_kind(Kind::real); }, [&](Null) { require_kind(Kind::ref); },
      [&](StaticId id) {
        require_kind(Kind::ref);
        require(id.index < statics, "a static object is used before it is defined");
      });
}

class ProcedureVerifier {
 public:
  explicit ProcedureVerifier(const Program& program) : program_(program) {}

  // `block` is kept up to date, for the message.
  void verify(const Procedure& procedure, BlockId& block) {
    procedure_ = &procedure;
    body_ = &procedure.body;
    for (const BlockId id : body_->ids<Block>()) {
      block = id;
      for_each_successor(*body_, (*body_)[id].tail,
                         [&](BlockId target) { checked(*body_, target, "block"); });
    }
    dominators_.compute(*body_);
    homes_.reset(body_->count<Register>());
    for (const BlockId id : body_->ids<Block>()) {
      block = block_ = id;
      require(dominators_.has(id), "no earlier block leads here");
      define((*body_)[id].params);
      for (const Instruction& instruction : (*body_)[(*body_)[id].instructions]) {
        operands_ = use(instruction.operands);
        results_ = kinds_of(*body_, instruction.results);
        match(instruction.operation, [&](const auto& operation) { check(operation); });
        define(instruction.results);
      }
      operands_ = use((*body_)[id].tail.operands);
      results_.assign(procedure.results.begin(), procedure.results.end());
      match((*body_)[id].tail.transfer, [&](const auto& transfer) { check(transfer); });
    }
  }

 private:
  void define(Range<Register> registers) {
    for (const RegId id : registers) {
      require(!std::exchange(homes_[id], block_), "a register is set twice");
    }
  }

  Kinds use(Operands operands) const {
    Kinds kinds;
    for (const RegId id : (*body_)[operands]) {
      kinds.push_back(checked(*body_, id, "register").kind);
      require(homes_[id] && (homes_[id] == block_ || dominators_.dominates(homes_[id], block_)),
              "a register is used where it may not have been set");
    }
    return kinds;
  }

  void require_signature(std::span<const Kind> operands, std::span<const Kind> results) const {
    require_kinds("operands", operands_, operands);
    require_kinds("results", results_, results);
  }

  Kind kind_of_field(ConstructorId id, std::uint32_t field) const {
    const std::vector<Kind>& fields = checked(program_, id, "constructor").fields;
    require(field < fields.size(), "no such field");
    return fields[field];
  }

  void check(const Constant& constant) const {
    require(operands_.empty() && results_.size() == 1, "a constant has one result and no operand");
    check_literal(constant.value, results_[0], program_.count<Static>());
  }

  void check(const Compute& compute) const {
    const auto expand = [](std::string_view letters, const Kinds& found) {
      Kinds kinds;
      for (const char letter : letters) {
        const Kind element = kinds.size() < found.size() ? found[kinds.size()] : Kind::word;
        kinds.push_back(core::kind_of_letter(letter).value_or(element));
      }
      return kinds;
    };
    const core::PrimitiveInfo& primitive = info(compute.primitive);
    require_signature(view(expand(primitive.params(), operands_)),
                      view(expand(primitive.results(), results_)));
  }

  void check(const Construct& construct) const {
    require_signature(checked(program_, construct.constructor, "constructor").fields,
                      std::array{Kind::ref});
  }
  void check(const Load& load) const {
    require_signature(std::array{Kind::ref},
                      std::array{kind_of_field(load.constructor, load.field)});
  }
  void check(const Fill& fill) const {
    require_signature(std::array{Kind::ref, kind_of_field(fill.constructor, fill.field)}, {});
  }
  void check(const LoadGlobal& load) const {
    require_signature({}, std::array{checked(program_, load.global, "global").kind});
  }
  void check(const StoreGlobal& store) const {
    require_signature(std::array{checked(program_, store.global, "global").kind}, {});
  }
  void check(const Call& call) const {
    const Procedure& callee = checked(program_, call.callee, "procedure");
    require_signature(view(kinds_of(callee.body, callee.params())), callee.results);
  }
  void check(const Apply& /*apply*/) const {
    require(!operands_.empty() && operands_[0] == Kind::ref, "`apply` needs a closure");
  }

  void check(const CallForeign& call) const {
    const Foreign& callee = checked(program_, call.callee, "foreign function");
    Kinds params;
    Kinds results;
    for (const CType type : callee.params) params.push_back(kind_of(type));
    if (callee.result) results.push_back(kind_of(*callee.result));
    require_signature(view(params), view(results));
  }

  void check(const Unreachable& /*unreachable*/) const { require_kinds("operands", operands_, {}); }
  void check(const Return& /*return*/) const {
    require_kinds("operands", operands_, procedure_->results);
  }
  void check(const Jump& jump) const {
    require(jump.target > block_ || dominators_.dominates(jump.target, block_),
            "a jump goes back to a block that does not dominate it");
    require_kinds("operands", operands_, view(kinds_of(*body_, (*body_)[jump.target].params)));
  }

  void check(const Switch& test) const {
    require(operands_.size() == 1 && operands_[0] != Kind::real,
            "`switch` needs one word, small or ref");
    require(static_cast<bool>(test.type) == (operands_[0] == Kind::ref),
            "`switch` names a type just if it tests a ref");
    require(test.otherwise || !test.cases.empty(), "`switch` leads nowhere");
    const std::int64_t tags =
        test.type ? checked(program_, test.type, "type").constructors.size() : 0;
    SmallVector<std::int64_t> values;
    for (const Case& item : (*body_)[test.cases]) {
      values.push_back(item.value);
      if (test.type) {
        require(item.value >= 0 && item.value < tags, "a case is not a tag of the type");
      } else {
        check_integer(item.value, operands_[0]);
      }
    }
    std::sort(values.begin(), values.end());
    require(std::adjacent_find(values.begin(), values.end()) == values.end(), "a case is repeated");
    for_each_successor(*body_, (*body_)[block_].tail, [&](BlockId target) {
      require(target > block_ && (*body_)[target].params.empty(),
              "`switch` must lead to later blocks without parameters");
    });
  }

  const Program& program_;
  const Procedure* procedure_ = nullptr;
  const Body* body_ = nullptr;
  core::DominatorTree<Block> dominators_;
  IdMap<Register, BlockId> homes_;
  BlockId block_;
  // Of the instruction at hand. The results of a tail call are those of the procedure.
  Kinds operands_;
  Kinds results_;
};

void check_constructor(const Program& program, ConstructorId id) {
  const Constructor& constructor = program[id];
  const Range<Constructor> siblings = checked(program, constructor.type, "type").constructors;
  require(siblings.contains(id), "its type does not list it");
  require(siblings.size() <= most_constructors, "its type has too many constructors");
  if (!constructor.code) return;
  const Procedure& code = checked(program, constructor.code, "procedure");
  require(!code.params().empty() && code.body[code.params()[0]].kind == Kind::ref,
          "its code must take the closure first");
}

void check_static(const Program& program, StaticId id) {
  match(
      program[id].form,
      [](const StaticString& string) {
        require(!find_invalid_utf8(string.text.text()), "it is not UTF-8");
      },
      [&](const StaticObject& object) {
        const std::vector<Kind>& kinds = checked(program, object.constructor, "constructor").fields;
        require(object.fields.size() == kinds.size(), "it has the wrong number of fields");
        for (std::size_t index = 0; index < kinds.size(); ++index) {
          check_literal(object.fields[index], kinds[index], id.index);
        }
      },
      [&](const StaticArray& array) {
        for (const Literal& element : array.elements) check_literal(element, array.kind, id.index);
      });
}

// Reports the fault that `check` throws, if it throws one.
template <class Where, class Check>
void report_fault(Diagnostics& faults, Where where, Check check) {
  try {
    check();
  } catch (const Fault& fault) {
    faults.report({}, invalid_program, where(), fault.what);
  }
}

Diagnostics verify_procedures(const Program& program, std::span<const Procedure> procedures) {
  Diagnostics faults;
  ProcedureVerifier verifier(program);
  for (const Procedure& procedure : procedures) {
    BlockId block;
    report_fault(
        faults, [&] { return fmt::format("b{} of `{}`", block.index, procedure.name); },
        [&] { verifier.verify(procedure, block); });
  }
  return faults;
}

}  // namespace

Diagnostics verify(const Program& program, const ParallelFor& parallel) {
  Diagnostics faults;
  const auto check = [&](auto where, auto body) { report_fault(faults, where, body); };
  const auto named = [](Name name) { return [name] { return fmt::format("`{}`", name); }; };

  for (const Procedure& procedure : program.all<Procedure>()) {
    check(named(procedure.name),
          [&] { require(procedure.body.count<Block>() > 0, "it is empty"); });
  }
  if (!faults.empty()) return faults;

  check([] { return std::string("the entry"); },
        [&] {
          const Procedure& entry = checked(program, program.entry, "procedure");
          require(entry.params().empty() && entry.results == std::vector{Kind::word},
                  "it must take nothing and give a word");
        });
  for (const ConstructorId id : program.ids<Constructor>()) {
    check(named(program[id].name), [&] { check_constructor(program, id); });
  }
  for (const StaticId id : program.ids<Static>()) {
    check([&] { return fmt::format("s{}", id.index); }, [&] { check_static(program, id); });
  }
  // Each batch keeps its faults at the position of its first procedure.
  const std::vector<Procedure>& procedures = program.all<Procedure>();
  std::vector<Diagnostics> found(procedures.size());
  core::in_batches(parallel, procedures, [&](std::span<const Procedure> batch) {
    found[batch.data() - procedures.data()] = verify_procedures(program, batch);
  });
  for (Diagnostics& more : found) faults.append(std::move(more));
  return faults;
}

}  // namespace plasma::pz

#include "core/optimise/rewrite.h"

#include "ast/base/hash.h"
#include "core/specialise/kinds.h"

namespace plasma::core {

Bindings::Bindings(const Body& body) : body_(&body), lets_(body.count<Variable>()) {
  for (const Id<Let> let : body.ids<Let>()) {
    for (const VarId result : body[let].results) lets_[result] = let;
  }
}

bool returns_only(const Module& program, FuncId id, Kind kind) {
  const TypeList results = program.types.function(program[id].signature).results;
  return results.size() == 1 && program.types[results[0]] == type_of(kind);
}

Id<Let> final_recursion(const Body& body, const Bindings& bindings, const Block& block,
                        FuncId self) {
  if (!is<Return>(block.tail.transfer) || block.tail.operands.size() != 1) return {};
  for (std::uint32_t index = block.lets.size(); index-- > 0;) {
    const Let& let = body[block.lets[index]];
    if (is_call_of(let, self)) return block.lets[index];
    if (bindings.may_have_effect(let)) break;
  }
  return {};
}

SmallVector<VarId> replace_call(Body& body, Id<Let> call, const Operation& literal) {
  body[call].operation = literal;
  return list_of(body, std::exchange(body[call].operands, {}));
}

VarId reopen(Editor& code, BlockId block) {
  const BlockId rest = code.block();
  Tail& tail = code.body()[block].tail;
  const VarId returned = code.body()[tail.operands[0]];
  tail = {{}, Jump{rest}, tail.span};
  code.span = tail.span;
  code.start(rest);
  return returned;
}

Offsets append_copy(Body& to, const Body& from) {
  const Offsets moved{to.count<Block>(), to.count<Let>(), to.count<Variable>()};
  const std::uint32_t operands = to.count<VarId>();
  const std::uint32_t cases = to.count<Case>();
  to.add_all(from.all<Variable>());
  to.add_all(from.all<Case>());
  for (const VarId id : from.all<VarId>()) to.add(moved(id));
  for (Let let : from.all<Let>()) {
    let.results.first += moved.variables;
    let.operands.first += operands;
    to.add(let);
  }
  for (Block block : from.all<Block>()) {
    block.params.first += moved.variables;
    block.lets.first += moved.lets;
    block.tail.operands.first += operands;
    if (auto* test = as<Switch>(block.tail.transfer)) test->cases.first += cases;
    for_each_successor(to, block.tail, [&](BlockId& target) { target = moved(target); });
    to.add(block);
  }
  return moved;
}

BlockId move_entry(Body& body) { return body.add(std::exchange(body[entry_block], {})); }

Name name_of_variant(Name original, std::string_view detail) {
  constexpr std::size_t longest_details = 120;
  const std::string full = fmt::format("{}<{}>", original, detail);
  const std::size_t stem = full.find('<');
  if (full.size() - stem <= longest_details) return Name(full);
  return Name(fmt::format("{}<{:016x}>", full.substr(0, stem), hash_bytes(full)));
}

TypeId signature_of(const Body& body, TypeList results, TypeTable& types) {
  SmallVector<TypeId> kinds;
  for (const Variable& param : body[body[entry_block].params]) kinds.push_back(param.type);
  return types.add(FunctionType{types.list(view(kinds)), results, {}});
}

bool can_call(const Module& program, FuncId callee, const Body& body, Variables arguments,
              std::span<const Variable> results) {
  const FunctionType signature = program.types.function(program[callee].signature);
  const auto type_of = [&](VarId id) { return body[id].type; };
  return std::ranges::equal(program.types[signature.params], arguments, {}, {}, type_of) &&
         std::ranges::equal(program.types[signature.results], results, {}, {}, &Variable::type);
}

BlockId arm_for(const Body& body, const Transfer& branch, const CaseLabel& value) {
  if (const auto* test = as<If>(branch)) {
    return value == CaseLabel(IntLiteral{0}) ? test->if_false : test->if_true;
  }
  const Switch& test = *as<Switch>(branch);
  for (const Case& item : body[test.cases]) {
    if (item.label == value) return item.target;
  }
  return test.otherwise;
}

std::optional<CaseLabel> label_of(const Operation& operation) {
  if (const auto* number = as<IntLiteral>(operation)) return *number;
  if (const auto* construct = as<Construct>(operation)) return construct->constructor;
  return std::nullopt;
}

}  // namespace plasma::core

// Tail recursion modulo addition or multiplication, which are associative since Ints wrap.
//
// In `size(left) + 1 + size(right)`, the last call gives way to a zero. What the block would then
// return is added to an accumulator, and the function loops with that call's arguments.

#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"
#include "core/specialise/kinds.h"

namespace plasma::core {
namespace {

class Accumulator {
 public:
  Accumulator(Body& body, FuncId self) : body_(body), self_(self), bindings_(body) {}

  bool run() {
    for (const BlockId block : body_.ids<Block>()) {
      // Another function's result would have to come back here, and a tail call must stay one.
      if (tail_call_of(body_, body_[block]) != nullptr) return false;
      const Id<Let> call = final_recursion(body_, bindings_, body_[block], self_);
      if (call && is_bounded(body_[block], call) && only_combines(body_[block], call)) {
        calls_[block] = call;
      }
    }
    if (!calls_.empty()) build_loop();
    return !calls_.empty();
  }

 private:
  // A runaway recursion should end in a stack overflow, not loop for ever. So the call must walk
  // down a structure, or follow another that stays.
  bool is_bounded(const Block& block, Id<Let> call) const {
    const auto is_part = [&](VarId id) { return bindings_.find<Field>(id) != nullptr; };
    const auto recurses = [&](const Let& let) { return is_call_of(let, self_); };
    return std::ranges::any_of(body_[body_[call].operands], is_part) ||
           std::ranges::any_of(body_[block.lets.take(call.index - block.lets.first)], recurses);
  }

  // Whether the call's result reaches the return through a chain of the one operator.
  bool only_combines(const Block& block, Id<Let> call) {
    std::optional<PrimitiveId> primitive = operator_;
    SmallVector<VarId> chain{body_[call].results[0]};
    for (const Let& let : body_[block.lets.drop(call.index + 1 - block.lets.first)]) {
      for (const VarId operand : body_[let.operands]) {
        if (std::ranges::count(chain, operand) == 0) continue;
        const auto* compute = as<Compute>(let.operation);
        if (operand != chain.back() || compute == nullptr) return false;
        if (compute->primitive != primitive.value_or(compute->primitive)) return false;
        primitive = compute->primitive;
        chain.push_back(let.results[0]);
      }
    }
    if (primitive != PrimitiveId::int_add && primitive != PrimitiveId::int_mul) return false;
    if (chain.back() != body_[block.tail.operands[0]]) return false;
    operator_ = primitive;
    return true;
  }

  // The loop's state is the parameters, and then the accumulator.
  void build_loop() {
    const TypeId word = type_of(Kind::word);
    const IntLiteral identity{operator_ == PrimitiveId::int_mul ? 1 : 0};
    Editor code(body_);
    const BlockId start = move_entry(body_);
    const Range<Block> originals = body_.ids<Block>().drop(1);
    SmallVector<VarId> params = list_of(body_[start].params);
    body_[entry_block].params = code.variables_like(params);
    params.push_back(code.variable(word));
    const Range<Variable> state = code.variables_like(params);
    const BlockId loop = code.block(state);

    code.start(entry_block);
    SmallVector<VarId> arguments = list_of(body_[entry_block].params);
    arguments.push_back(code.value(word, identity));
    code.end(Jump{loop}, arguments);
    code.start(loop);
    code.end(Jump{start}, list_of(state.take(state.size() - 1)));

    for (const BlockId block : originals) {
      if (!is<Return>(body_[block].tail.transfer)) continue;
      const VarId part = reopen(code, block);
      const VarId total = code.value(word, Compute{*operator_}, {state.back(), part});
      if (const Id<Let>* call = find(calls_, block)) {
        arguments = replace_call(body_, *call, identity);
        arguments.push_back(total);
        code.end(Jump{loop}, arguments);
      } else {
        code.end(Return{}, {total});
      }
    }
  }

  Body& body_;
  FuncId self_;
  Bindings bindings_;
  std::optional<PrimitiveId> operator_;
  HashMap<BlockId, Id<Let>> calls_;  // Those that will go, by their blocks.
};

}  // namespace

Module accumulate(Module program, const ParallelFor& parallel) {
  rewrite(program, &Summary::has_final_recursion, parallel, [&](FuncId self, Body& body) {
    return returns_only(program, self, Kind::word) && Accumulator(body, self).run();
  });
  return program;
}

}  // namespace plasma::core

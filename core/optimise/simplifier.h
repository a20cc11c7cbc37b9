// Rewrites one function in one walk, inlining calls as it meets them. It works out what it can as
// it goes, so the arm of a branch that is not taken is never copied.
#pragma once

#include <vector>

#include "ast/base/parallel.h"
#include "core/ir/module.h"
#include "core/optimise/knowledge.h"
#include "core/optimise/tidy.h"

namespace plasma::core {

// What is settled about a function before any is rewritten.
struct Inlining {
  enum class When : std::uint8_t { never, if_room, always, into_itself, as_head };

  When when = When::never;
  FuncId head;               // For `as_head`: what is inlined in its place.
  std::uint32_t weight = 0;  // Its size, with all that will be inlined into it.
  std::uint32_t depth = 0;   // Of those inlined calls.
  bool makes_closure = false;

  bool is_inlined() const { return when == When::always || when == When::if_room; }
};

inline constexpr std::uint32_t deepest_inlining = 32;

// Keeps its working memory from one function to the next.
class Simplifier {
 public:
  Simplifier(const Module& program, const IdMap<Function, Inlining>& plan)
      : program_(program), plan_(plan), code_(draft_), known_(code_) {}

  Body simplify(FuncId id);

 private:
  // A block of the draft that code may lead to.
  struct Target {
    BlockId block;       // None until some does.
    BlockId dominator;   // Of all that lead to it so far.
    Operands arguments;  // For each parameter, the argument of every jump so far, or else none.
    bool is_loop = false;
    // For an arm: what is known in it.
    bool holds = false;
    VarId tested;
    CaseLabel label;
  };
  using TargetId = Id<Target>;

  // A function that is being copied: the one being rewritten, or one inlined into it.
  struct Frame {
    const Body& body;
    std::uint32_t first_value;
    std::uint32_t first_target;
    TargetId exit;  // Where its returns go. None if they are real.
    Span call;      // Stands in for the spans that the function lacks, or hides.
    bool hides_spans;
    std::uint32_t depth;

    TargetId target(BlockId block) const { return {first_target + block.index}; }
    Span span_for(Span own) const {
      return own.is_somewhere() && !(hides_spans && call.is_somewhere()) ? own : call;
    }
  };

  void copy(FuncId id, Variables arguments, TargetId exit, std::uint32_t depth);
  void copy(const Frame& frame, const Block& block);
  bool enter(TargetId id, const Frame& frame, Range<Variable> params);
  void copy(const Frame& frame, const Let& let, bool is_tail_call);
  void call(const Frame& frame, const Let& let, FuncId callee, Variables arguments,
            bool is_tail_call);
  bool should_inline(FuncId callee, std::uint32_t depth) const;
  void keep(const Frame& frame, const Let& let, const Operation& operation, Variables operands);
  void jump(TargetId id, Variables arguments);
  void branch(const Frame& frame, const Tail& tail);
  void branch_on_truth(VarId condition, TargetId if_true, TargetId if_false);
  void branch_on_number(VarId tested, IntLiteral number, TargetId if_equal, TargetId otherwise);
  BlockId arm(TargetId id, VarId tested, const CaseLabel& label, bool holds = true);

  VarId& value(const Frame& frame, VarId id) { return values_[frame.first_value + id.index]; }
  SmallVector<VarId> values(const Frame& frame, Operands operands);

  const Module& program_;
  const IdMap<Function, Inlining>& plan_;
  Body draft_;
  Editor code_;
  Knowledge known_;
  Tidier tidier_;
  FuncId self_;
  std::vector<VarId> values_;  // For each variable of each frame, the draft's that stands for it.
  Store<VarId> common_arguments_;
  Store<Target> targets_;  // For each block of each frame, and for what follows its call.
};

// Simplifies `functions`, each of which sees the others as they were before.
void simplify_together(Module& program, const IdMap<Function, Inlining>& plan,
                       const std::vector<FuncId>& functions, const ParallelFor& parallel);

}  // namespace plasma::core

// The state of the `types` pass. It infers a top-level function together with those nested in it,
// since they share the types of captures and lambdas.
//
// One walk over the lets unifies as it goes. An overload that more than one candidate still fits is
// put off until the walk ends, by when its uses have had their say.
#pragma once

#include <vector>

#include "core/check/types/mismatches.h"
#include "core/check/types/unifier.h"

namespace plasma::core {

class Inferrer {
 public:
  Inferrer(Module& unit, Diagnostics& diagnostics);

  void infer(Range<Function> family);

 private:
  // One function of the family.
  struct Frame {
    FuncId id;
    Body* body = nullptr;
    std::uint32_t first_slot = 0;  // Its variables have one each, and then its patterns.
    Terms params;
    Terms results;
    bool is_visited = false;
    bool relays = false;  // It is a lambda that gives just what function values give, however many.
  };

  // A callee at one mention.
  struct Instance {
    FunctionType signature;
    Terms arguments;
    const Frame* frame = nullptr;  // If it is nested.
    std::uint32_t fixed = 0;       // How many leading parameters are the same at every mention.
    bool is_lambda = false;
  };

  // A let or a pattern whose candidates wait for a choice.
  struct Open {
    Frame* frame;
    Let* let = nullptr;
    PatternId pattern;
  };

  // The terms around one, which its candidates are tried against.
  struct Surroundings {
    std::span<const FuncId> candidates;
    SmallVector<TermId, 4> inputs;
    TermId output;  // None if it is not one value, or nothing is known of it.
    bool is_called = true;
    bool is_ordered = false;  // The first candidate that takes the inputs is the one.
  };

  // The argument of a jump.
  struct Origin {
    const Block* block = nullptr;
    Id<VarId> operand;
  };

  // infer.cpp
  void enter(FuncId id);
  void visit(Frame& frame);
  TermId term_of(StringLiteral string);
  void visit(Let& let);
  void visit(BlockId id);
  void visit(const Tail& tail, BlockId id);
  void jump(const Block& from, BlockId target, bool is_loop);
  Span locate(Origin origin);
  void give_back(const Block& block);
  void finish(Frame& frame);
  void finish_relays(TypeList results);
  TypeId solve(TermId term, Span span);

  // calls.cpp
  Instance instantiate(FuncId callee);
  TermId param(const Instance& instance, std::uint32_t index);
  TermId result(const Instance& instance, std::uint32_t index);
  void call(Let& let, Call& call);
  void close(Let& let, Closure& closure);
  void apply(Let& let);
  void relay(const Let& let, Terms given);
  bool pass(Let& let, std::uint32_t operand, TermId expected, FuncId callee, CallSyntax syntax);
  void give(VarId result, TermId given, Span span);
  void give_up(Let& let);

  // patterns.cpp
  void check_arms(const Match& choice, Operands subject);
  void check(PatternId id);
  void construct(PatternId id, FuncId constructor);
  void give_up(PatternId id);

  // overloads.cpp
  void overload(Let& let, const Overloaded& overloaded);
  Surroundings surroundings(const Open& open);
  Fit fit(const Surroundings& site, FuncId candidate);
  bool settle(const Open& open, bool must);
  void choose(const Open& open, FuncId candidate);
  void refuse(const Open& open, const Surroundings& site);
  void settle_all();

  Body& body() { return *frame_->body; }
  Frame* frame_of(FuncId id) {
    return family_.contains(id) ? &frames_[id.index - family_.first] : nullptr;
  }
  TermId& slot(VarId var) { return slots_[frame_->first_slot + var.index]; }
  TermId& slot(PatternId id) {
    return slots_[frame_->first_slot + body().count<Variable>() + id.index];
  }
  template <class Node>
  TermId term(Id<Node> id) {
    TermId& known = slot(id);
    return known ? known : known = terms_.fresh();
  }
  TermId term(Id<VarId> operand) { return term(body()[operand]); }
  Span span(Id<VarId> operand) { return span_of(body(), operand); }

  // Calls `report` with the `Mismatch` if they differ.
  template <class Report>
  bool expect(TermId actual, TermId expected, Span span, Report report) {
    const Verdict verdict = terms_.unify(actual, expected);
    if (verdict == Verdict::different) {
      report(Mismatch{span, terms_.so_far(actual), {terms_.so_far(expected)}});
    } else if (verdict != Verdict::agreed) {
      report_unbounded(verdict, span);
    }
    return verdict == Verdict::agreed;
  }
  void report_unbounded(Verdict verdict, Span span);

  Module& unit_;
  TypeTable& types_;
  Diagnostics& diagnostics_;
  Mismatches mismatches_;
  Unifier terms_;
  TypeId int_;
  TypeId float_;
  TypeId bool_;
  TypeId string_;
  TypeId code_point_;

  Range<Function> family_;
  std::vector<Frame> frames_;
  Frame* frame_ = nullptr;
  const Let* relayed_ = nullptr;  // The last of the block, if its results are relayed.
  std::vector<TermId> slots_;
  std::vector<Origin> origins_;  // Beside the slots: where a join point's parameter got its type.
  std::vector<Open> open_;
  std::vector<std::pair<TypeList*, Terms>> type_arguments_;
  std::vector<PatternId> unchecked_;
  Span subject_;                    // Of the match being checked.
  bool is_solution_wrong_ = false;  // One report a family is enough.
};

}  // namespace plasma::core

// The state of the `anf` pass while it lowers a function's body. Its parts are in the files beside
// this one.
//
// It knows no types. So it gives a call as many results as the call's context needs, writes sugar
// as calls of `Builtin`'s overloaded helpers, and leaves every disagreement for `types` to report.
#pragma once

#include <functional>

#include "core/ir/builder.h"
#include "core/lower/declarer.h"

namespace plasma::core {

class Lowerer {
 public:
  Lowerer(const precore::Module& source, Declarer& declarer, Module& unit);

  // A nested function's parent must have been lowered.
  void lower(precore::FuncId function);

 private:
  struct Operand {
    VarId var;
    Span span;
  };
  using Values = SmallVector<Operand>;

  // Where control goes, and with how many values. Handing this down into the arms of a choice is
  // what keeps a call at the end of one a tail call.
  struct Destination {
    BlockId join;  // None to return.
    std::uint32_t count = 0;
  };

  // Where a block goes when it ends, and the variables that it takes there.
  struct Exit {
    BlockId join;
    SmallVector<precore::VarId> carried;
  };

  // anf.cpp
  void define(precore::FuncId function, Span span);
  std::uint32_t count_results(const precore::Function& lambda) const;
  std::optional<std::uint32_t> count_values(Range<precore::Expr> values) const;
  Values captures(precore::VarSet set, Span span);
  Operand read(precore::VarId var, Span span);
  Values stop(std::uint32_t count, Span span);
  void bind(precore::VarId var, Operand value);
  VarId add_variable(precore::VarId var);
  Range<Variable> temporaries(std::uint32_t count, Span span);
  Operands operands(const Values& values);
  Values let(std::uint32_t count, const Operation& operation, const Values& inputs, Span span);
  Operand let(const Operation& operation, const Values& inputs, Span span) {
    return let(1, operation, inputs, span)[0];
  }
  Operation call_one_of(std::span<const FuncId> candidates, CallSyntax syntax);
  Operand builtin(const char* names, const Values& inputs, Span span,
                  CallSyntax syntax = CallSyntax::operation);
  void end(const Transfer& transfer, const Values& inputs, Span span);
  void go(BlockId join, const Values& inputs, Span span);
  Values start_join(BlockId join, Span span);
  BlockId branch(Operand condition);

  // statements.cpp
  void block(const precore::Block& block, const Exit& exit);
  void statement(const precore::Stmt& statement);
  void assign(const precore::Assign& assign, Span span);
  void choose(const precore::Choice<precore::Arm>& choice, const Exit& exit, Span span);
  Exit exit_with(SmallVector<precore::VarId> carried);
  void start_after(const Exit& exit);

  // loops.cpp
  void loop(const precore::Loop& loop, Span span);
  void yield(const precore::Output& output);

  // expressions.cpp
  Operand value(precore::ExprId id);
  Values values(precore::ExprId id, std::uint32_t count);
  Values values(Range<precore::Expr> ids, std::uint32_t count);
  Values each_value(Range<precore::Expr> ids);
  void deliver(Range<precore::Expr> ids, Destination destination, Span span);
  bool branches(const precore::Expr& expr) const;
  Values call(const precore::Call& call, std::uint32_t count, Span span);
  Operand mention(FuncId function, const Values& captured, Span span);
  Operand chain(const precore::Chain& chain, Span span);
  void short_circuit(const precore::Chain& chain, Destination destination);
  Operand list(Range<precore::Expr> items, precore::ExprId rest, Span span);
  Operand subscript(const precore::Subscript& item, Span span);
  Operand field(const precore::Field& field, Span span);
  Operand pass_on(precore::ExprId operand, Span span);
  Operand interpolation(Range<precore::Expr> parts, Span span);
  SmallVector<FuncId> constructors(precore::Constructors constructors);

  // patterns.cpp
  // Ends the open block with the tests, and calls `lower_arm` with each arm's block open.
  void arms(precore::ExprId subject, std::span<const precore::Test> tests, Span span,
            const std::function<void(std::size_t)>& lower_arm);
  void destructure(precore::PatternId target, Operand value);
  Arm arm(precore::PatternId pattern);
  void start_arm(const Arm& arm);
  Pattern pattern(precore::PatternId id);
  Range<Pattern> patterns(Range<precore::Pattern> ids);
  Pattern constructor_pattern(std::span<const FuncId> candidates, Range<Pattern> fields, Span span);
  VarId binding(precore::VarId var);

  Body& body() { return builder_.body(); }

  // What a variable of the source stands for in the function being lowered.
  struct Meaning {
    precore::FuncId in;
    VarId var;
  };

  const precore::Module& source_;
  Declarer& declarer_;
  Module& unit_;
  BodyBuilder builder_;
  precore::FuncId function_;
  std::uint32_t results_ = 0;            // How many `function_` gives.
  const precore::Loop* loop_ = nullptr;  // The innermost.
  IdMap<precore::Variable, Meaning> meanings_;
  IdMap<precore::Function, bool> is_defined_;
  HashMap<VarId, precore::VarId> bound_by_;  // For the variables of this function's patterns.
  std::uint32_t first_binding_ = 0;          // Of the pattern being lowered.
};

}  // namespace plasma::core

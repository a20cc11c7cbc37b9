// Pre-core: the statements of the source, with every name resolved, and with what the passes over
// it learn about variables and control flow. It has no types but those that signatures declare.
#pragma once

#include <array>

#include "ast/tree/tree.h"
#include "precore/symbols/symbol_table.h"
#include "precore/types/type_table.h"

namespace plasma::precore {

struct Function;
struct Pattern;
struct Expr;
struct Stmt;
using FuncId = Id<Function>;
using PatternId = Id<Pattern>;
using ExprId = Id<Expr>;

using ast::FloatLiteral;
using ast::IntLiteral;
using ast::Operator;
using ast::StringLiteral;

// Numbered in order of declaration, across the module.
struct Variable {
  enum class Kind : std::uint8_t {
    parameter,
    bound,        // By a statement's pattern.
    declared,     // By `var x` alone, for a later pattern to initialise.
    transient,    // By a pattern inside an expression. It is in no def set.
    accumulator,  // The `current` of one.
    function,
  };

  Name name;  // Empty for the parameter `_`, and for a lambda.
  Span span;
  Kind kind;
  FuncId owner;
  FuncId function;  // The nested function that it names.
};

// A member of a def or use set, with the first place that put it there.
struct Occurrence {
  VarId var;
  Span span;
};
using VarSet = Range<Occurrence>;

// What some expressions depend on. The bodies of lambdas in them count for themselves.
struct Uses {
  VarSet vars;
  Range<Span> bangs;  // The `!` calls.
};

// Stands for code that has been reported as wrong.
struct Invalid {};

// The constructors that a name may mean; `types` chooses.
struct Constructors {
  Range<SymbolId> candidates;
};

// Patterns.

struct Bind {
  VarId var;  // None for `_`.
};

struct ConstructorPattern {
  Constructors constructor;  // No candidates if the name is unknown.
  Range<Pattern> arguments;
};

struct ListPattern {
  Range<Pattern> items;
  PatternId rest;
};

struct TuplePattern {
  Range<Pattern> items;
};

// Each alternative binds the same variables.
struct OrPattern {
  Range<Pattern> alternatives;
};

struct AsPattern {
  PatternId inner;
  VarId whole;
};

struct Pattern {
  Variant<Invalid, Bind, IntLiteral, StringLiteral, ConstructorPattern, ListPattern, TuplePattern,
          OrPattern, AsPattern>
      form;
  Span span;
};

// Expressions.

struct Local {
  VarId var;
};

// A top-level function or constant.
struct Global {
  SymbolId symbol;
};

struct Lambda {
  FuncId function;
};

struct Call {
  ExprId callee;
  bool has_bang;
  Range<Expr> arguments;
};

struct Unary {
  Operator op;
  ExprId operand;
};

struct Chain {
  Range<Expr> operands;
  Range<Operator> operators;
};

struct ListLiteral {
  Range<Expr> items;
  ExprId rest;
};

struct Tuple {
  Range<Expr> items;
};

struct ArrayLiteral {
  Range<Expr> items;
};

struct Subscript {
  ExprId array;
  ExprId first;
  ExprId last;  // Of a slice.
};

// Reads a field or, given a `value`, copies the record with that field changed.
struct Field {
  ExprId record;
  Range<SymbolId> candidates;  // The fields that its name may mean; `types` chooses.
  ExprId value;
  Span name;
};

struct Try {
  ExprId operand;
};

// Text and holes alternate, starting with text.
struct Interpolation {
  Range<Expr> parts;
};

// When an arm is taken. An `else` has neither part, and a guarded pattern has both.
struct Test {
  PatternId pattern;
  ExprId condition;
};

struct ExprArm {
  Test test;
  Range<Expr> values;
  Span span;
};

// A `match`, or an `if` if it has no subject. An `if` always ends with an `else`.
template <class AnyArm>
struct Choice {
  ExprId subject;
  Range<AnyArm> arms;
};

struct Expr {
  Variant<Invalid, IntLiteral, FloatLiteral, StringLiteral, Local, Global, Lambda, Constructors,
          Call, Unary, Chain, ListLiteral, Tuple, ArrayLiteral, Subscript, Field, Try,
          Interpolation, Choice<ExprArm>>
      form;
  Span span;
};

// Statements.

// Whether control that enters a statement or block comes out at its end. Set by `branches`.
enum class Reach : std::uint8_t { never, sometimes, always };

struct Block {
  Range<Stmt> statements;
  Span span;
  Reach reach = Reach::always;

  Span closing_brace() const { return span.is_somewhere() ? Span{span.end - 1, span.end} : Span{}; }
};

struct Declare {
  VarId var;
};

// A call that stands as a statement has no targets.
struct Assign {
  Range<Pattern> targets;
  Range<Expr> values;
};

struct Return {
  Range<Expr> values;
};

struct Arm {
  Test test;
  VarSet defs;  // What its pattern initialises.
  Uses uses;    // Of its condition.
  Block body;
  Span span;  // Nowhere for an `else` that was not written.
};

struct Define {
  FuncId function;
};

struct LoopInput {
  PatternId item;
  ExprId source;
  ExprId last;  // Of a range.
};

struct Accumulator {
  VarId current;
  VarId next;
  ExprId initial;
};

enum class Reduction : std::uint8_t { list, array, concat_list, sum, product, min, max, value };
inline constexpr std::array<std::string_view, 8> reduction_names{
    "list", "array", "concat_list", "sum", "product", "min", "max", "value"};

struct Output {
  VarId var;
  Reduction reduction;
  ExprId value;  // For `value of`, the `current` of an accumulator.
  ExprId condition;
  Span span;
};

struct Loop {
  Range<LoopInput> inputs;
  Range<Accumulator> accumulators;
  Range<Output> outputs;
  VarSet defs;  // What each round starts with: the items and the accumulators.
  Block body;
};

// Where an output of the enclosing loop takes this round's value.
struct Yield {
  std::uint32_t output;  // Its position among that loop's.
};

struct Stmt {
  Variant<Invalid, Declare, Assign, Return, Choice<Arm>, Define, Id<Loop>, Yield> form;
  Span span;
  // Of its own expressions. Its arms, and the statements in its blocks, have their own.
  Uses uses;
  // The variables that it initialises and that outlive it. For a choice, `resolve` gives those of
  // any arm, and `branches` keeps those of every arm that goes on.
  VarSet defs;
  Reach reach = Reach::always;
};

struct Function {
  Name name;
  Span span;                // Its name.
  Id<Symbol> symbol;        // If it is at the top level.
  FuncId parent;            // If it is nested.
  TypeId signature;         // Unknown for a lambda, or if its header did not parse.
  Range<Name> type_params;  // A nested function's start with all of its parent's.
  Range<Variable> params;
  Block body;
  bool is_lambda = false;
  bool is_damaged = false;  // Part of it did not parse, so its control flow is not known.

  // Set by `closures`. The first `own_captures` are read within its text; it needs the rest only to
  // hand them to other nested functions that it mentions.
  VarSet captures;
  std::uint32_t own_captures = 0;

  bool returns_implicitly = false;  // Set by `branches`.
};

// The functions that have bodies. The nested ones follow their top-level function.
struct Module : Store<Function, Variable, Occurrence, Stmt, Arm, Expr, ExprArm, Pattern, Operator,
                      Loop, LoopInput, Accumulator, Output, SymbolId, Name, Span> {
  Name name;
  bool is_whole = true;  // Nothing in it failed to parse or to resolve.
  TypeTable types;
  SymbolTable symbols;
  SymbolId die;  // `Builtin.die`, the one function known never to return.
};

inline bool calls_die(const Module& unit, const Expr& expr) {
  const auto* call = as<Call>(expr.form);
  const auto* callee = call != nullptr ? as<Global>(unit[call->callee].form) : nullptr;
  return callee != nullptr && callee->symbol == unit.die;
}

// Calls `visit` with each statement of a block, and of the blocks inside it.
template <class Visit>
void for_each_statement(const Module& unit, const Block& block, Visit visit) {
  for (const Stmt& statement : unit[block.statements]) {
    visit(statement);
    if (const auto* choice = as<Choice<Arm>>(statement.form)) {
      for (const Arm& arm : unit[choice->arms]) for_each_statement(unit, arm.body, visit);
    } else if (const auto* loop = as<Id<Loop>>(statement.form)) {
      for_each_statement(unit, unit[*loop].body, visit);
    }
  }
}

}  // namespace plasma::precore

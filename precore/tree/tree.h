// Pre-core: the statements of the source, with every name resolved, and with what the passes over
// it learn about variables and control flow. It has no types but those that signatures declare.
#pragma once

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

using ast::IntLiteral;
using ast::Operator;
using ast::StringLiteral;

// Numbered in order of declaration, across the module.
struct Variable {
  Name name;  // Empty for the parameter `_`.
  Span span;
  FuncId owner;
  FuncId function;  // Set if it is the name of a nested function.
};

// A member of a def or use set, with the first place that put it there.
struct Occurrence {
  VarId var;
  Span span;
};
using VarSet = Range<Occurrence>;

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

struct Pattern {
  Variant<Invalid, Bind, IntLiteral, StringLiteral, ConstructorPattern, ListPattern> form;
  Span span;
};

// Expressions.

struct Local {
  VarId var;
};

struct Global {
  SymbolId function;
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

// When an arm is taken. An `else` has neither part.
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
  Variant<Invalid, IntLiteral, StringLiteral, Local, Global, Constructors, Call, Unary, Chain,
          ListLiteral, Choice<ExprArm>>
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
  Block body;
  Span span;  // Nowhere for an `else` that was not written.
};

struct Define {
  FuncId function;
};

struct Stmt {
  Variant<Invalid, Declare, Assign, Return, Choice<Arm>, Define> form;
  Span span;
  // What its own expressions read. The statements in its blocks have their own sets.
  VarSet uses;
  // The variables that it initialises and that outlive it. For a choice, `resolve` gives those of
  // any arm, and `branches` keeps those of every arm that goes on.
  VarSet defs;
  Reach reach = Reach::always;
};

struct Function {
  Name name;
  Span span;          // Its name.
  Id<Symbol> symbol;  // If it is at the top level.
  FuncId parent;      // If it is nested.
  TypeId signature;
  Range<Name> type_params;  // A nested function's start with all of its parent's.
  Range<Variable> params;
  Block body;
  bool is_damaged = false;  // Part of it did not parse, so its control flow is not known.

  // Set by `closures`. The first `own_captures` are read within its text; it needs the rest only to
  // hand them to other nested functions that it mentions.
  VarSet captures;
  std::uint32_t own_captures = 0;

  bool returns_implicitly = false;  // Set by `branches`.
};

// The functions that have bodies. The nested ones follow their top-level function.
struct Module : Store<Function, Variable, Occurrence, Stmt, Arm, Expr, ExprArm, Pattern, Operator,
                      SymbolId, Name> {
  Name name;
  TypeTable types;
  SymbolTable symbols;
};

}  // namespace plasma::precore

// The syntax tree: what was written, with the exact span of each part, and nothing of its meaning.
//
// Each kind of node is declared here once. Its PLASMA_NODE line names it and its fields for
// walk.h, from which dumps and exports derive.
#pragma once

#include <optional>
#include <string_view>
#include <tuple>

#include "ast/base/containers.h"
#include "ast/base/name.h"
#include "ast/base/store.h"
#include "ast/base/variant.h"
#include "ast/source/span.h"
#include "ast/syntax/token.h"

#define PLASMA_NODE(Kind, ...)                                  \
  static constexpr std::string_view kind = #Kind;               \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  auto fields() const { return std::tie(__VA_ARGS__); }

namespace plasma::ast {

struct TypeExpr;
struct Pattern;
struct Expr;
struct Stmt;
struct Function;
using PatternId = Id<Pattern>;
using ExprId = Id<Expr>;

// Leaves.

// Text that did not parse, and has been reported.
struct Error {
  PLASMA_NODE(Error)
};

struct Identifier {
  Name name;  // Empty for `_`.
  Span span;
  PLASMA_NODE(Identifier, name)
};

// A name with its qualifiers: `Net.Http.get`.
using Path = Range<Identifier>;

struct IntLiteral {
  std::int64_t value;
  PLASMA_NODE(IntLiteral, value)
};

struct FloatLiteral {
  double value;
  PLASMA_NODE(FloatLiteral, value)
};

struct StringLiteral {
  Name value;
  PLASMA_NODE(StringLiteral, value)
};

struct Operator {
  TokenKind token;
  Span span;
  PLASMA_NODE(Operator, token)
};

// Types.

struct TypeVariable {
  Identifier name;
  PLASMA_NODE(TypeVariable, name)
};

struct NamedType {
  Path name;
  Range<TypeExpr> arguments;
  PLASMA_NODE(NamedType, name, arguments)
};

// One resource of a `uses` or `observes` clause.
struct Effect {
  TokenKind access;
  bool is_variable;  // `'r`
  Path resource;
  Span span;
  PLASMA_NODE(Effect, access, is_variable, resource)
};

struct FunctionType {
  Range<TypeExpr> params;
  Range<Effect> effects;
  Range<TypeExpr> results;
  PLASMA_NODE(FunctionType, params, effects, results)
};

struct TupleType {
  Range<TypeExpr> items;
  PLASMA_NODE(TupleType, items)
};

struct TypeExpr {
  Variant<Error, TypeVariable, NamedType, FunctionType, TupleType> form;
  Span span;
};

// Patterns.

struct Wildcard {
  PLASMA_NODE(Wildcard)
};

// `var name`
struct Binding {
  Identifier name;
  PLASMA_NODE(Binding, name)
};

// A constructor, or a variable that was declared earlier.
struct NamePattern {
  Path name;
  Range<Pattern> arguments;
  PLASMA_NODE(NamePattern, name, arguments)
};

struct ListPattern {
  Range<Pattern> items;
  PatternId rest;
  PLASMA_NODE(ListPattern, items, rest)
};

// With one item, it is a pattern in parentheses.
struct TuplePattern {
  Range<Pattern> items;
  PLASMA_NODE(TuplePattern, items)
};

// `A | B`
struct OrPattern {
  Range<Pattern> alternatives;
  PLASMA_NODE(OrPattern, alternatives)
};

// `inner as var whole`
struct AsPattern {
  PatternId inner;
  PatternId whole;
  PLASMA_NODE(AsPattern, inner, whole)
};

struct Pattern {
  Variant<Error, Wildcard, Binding, IntLiteral, StringLiteral, NamePattern, ListPattern,
          TuplePattern, OrPattern, AsPattern>
      form;
  Span span;
};

// Expressions.

// Its later parts may turn out to be fields: `point.x`.
struct Reference {
  Path name;
  PLASMA_NODE(Reference, name)
};

struct Call {
  ExprId callee;
  bool has_bang;
  Range<Expr> arguments;
  PLASMA_NODE(Call, callee, has_bang, arguments)
};

struct Unary {
  Operator op;
  ExprId operand;
  PLASMA_NODE(Unary, op, operand)
};

// Operands joined by operators of one precedence, which apply from the left: `a - b + c`.
struct Chain {
  Range<Expr> operands;
  Range<Operator> operators;
  PLASMA_NODE(Chain, operands, operators)
};

struct ListLiteral {
  Range<Expr> items;
  ExprId rest;
  PLASMA_NODE(ListLiteral, items, rest)
};

struct Parenthesised {
  ExprId inner;
  PLASMA_NODE(Parenthesised, inner)
};

// Two items or more.
struct Tuple {
  Range<Expr> items;
  PLASMA_NODE(Tuple, items)
};

// `[: 1, 2 :]`
struct ArrayLiteral {
  Range<Expr> items;
  PLASMA_NODE(ArrayLiteral, items)
};

// `array[first]`, or the slice `array[first..last]`.
struct Subscript {
  ExprId array;
  ExprId first;
  ExprId last;
  PLASMA_NODE(Subscript, array, first, last)
};

// `f(x).field`
struct FieldAccess {
  ExprId record;
  Identifier field;
  PLASMA_NODE(FieldAccess, record, field)
};

struct FieldValue {
  Identifier field;
  ExprId value;
  Span span;
  PLASMA_NODE(FieldValue, field, value)
};

// `record with (field = value)`
struct Update {
  ExprId record;
  Range<FieldValue> changes;
  PLASMA_NODE(Update, record, changes)
};

// `operand?`
struct Try {
  ExprId operand;
  PLASMA_NODE(Try, operand)
};

// `$"{count} left"`. Text and holes alternate, and the first and last parts are text, perhaps
// empty.
struct Interpolation {
  Range<Expr> parts;
  PLASMA_NODE(Interpolation, parts)
};

struct Block {
  Range<Stmt> statements;
  Span span;
  PLASMA_NODE(Block, statements)
};

// `\x, y -> value` or `\x, y -> { body }`. A parameter that is just a name is a `Binding`.
struct Lambda {
  Range<Pattern> params;
  ExprId value;
  std::optional<Block> body;
  PLASMA_NODE(Lambda, params, value, body)
};

// An arm of a `match` has a pattern, and a condition if it is guarded. One of an `if` has a
// condition, unless it is the `else`.
struct ExprArm {
  PatternId pattern;
  ExprId condition;
  Range<Expr> values;
  Span span;
  PLASMA_NODE(ExprArm, pattern, condition, values)
};

// With all its `else if`s.
struct IfExpr {
  Range<ExprArm> arms;
  PLASMA_NODE(IfExpr, arms)
};

struct MatchExpr {
  ExprId subject;
  Range<ExprArm> arms;
  PLASMA_NODE(MatchExpr, subject, arms)
};

struct Expr {
  Variant<Error, IntLiteral, FloatLiteral, StringLiteral, Reference, Call, Unary, Chain,
          ListLiteral, Parenthesised, Tuple, ArrayLiteral, Subscript, FieldAccess, Update, Try,
          Interpolation, Lambda, IfExpr, MatchExpr>
      form;
  Span span;
};

// Statements.

// `var name`, with no value yet.
struct Declare {
  Identifier name;
  PLASMA_NODE(Declare, name)
};

struct Assign {
  Range<Pattern> targets;
  Range<Expr> values;
  PLASMA_NODE(Assign, targets, values)
};

// A call, perhaps inside a `Try`.
struct CallStmt {
  ExprId call;
  PLASMA_NODE(CallStmt, call)
};

struct Return {
  Range<Expr> values;
  PLASMA_NODE(Return, values)
};

// As `ExprArm`.
struct Arm {
  PatternId pattern;
  ExprId condition;
  Block body;
  Span span;
  PLASMA_NODE(Arm, pattern, condition, body)
};

struct IfStmt {
  Range<Arm> arms;
  PLASMA_NODE(IfStmt, arms)
};

struct MatchStmt {
  ExprId subject;
  Range<Arm> arms;
  PLASMA_NODE(MatchStmt, subject, arms)
};

// `item <- source`, or the range `item <- source..last`.
struct LoopInput {
  PatternId item;
  ExprId source;
  ExprId last;
  Span span;
  PLASMA_NODE(LoopInput, item, source, last)
};

struct For {
  Range<LoopInput> inputs;
  Block body;
  PLASMA_NODE(For, inputs, body)
};

// `accumulator current next initial value`. It stands only directly in the body of a `For`.
struct Accumulator {
  Identifier current;
  Identifier next;
  ExprId initial;
  PLASMA_NODE(Accumulator, current, next, initial)
};

// `output name = reduction of value where condition`. It too stands only there.
struct Output {
  Identifier name;
  Identifier reduction;
  ExprId value;
  ExprId condition;
  PLASMA_NODE(Output, name, reduction, value, condition)
};

struct Import {
  Path name;
  std::optional<Identifier> alias;
  PLASMA_NODE(Import, name, alias)
};

struct Stmt {
  Variant<Error, Declare, Assign, CallStmt, Return, IfStmt, MatchStmt, For, Accumulator, Output,
          Id<Function>, Id<Import>>
      form;
  Span span;
};

// Declarations.

enum class Visibility : std::uint8_t { hidden, opaque, exported };

// A function's parameter or a constructor's field.
struct Parameter {
  Identifier name;
  TypeExpr type;
  Span span;
  PLASMA_NODE(Parameter, name, type)
};

struct Function {
  Visibility visibility = Visibility::hidden;
  bool is_entrypoint = false;
  Identifier name;
  Range<Parameter> params;
  Range<Effect> effects;
  Range<TypeExpr> results;
  std::optional<Block> body;
  std::optional<Identifier> foreign;
  PLASMA_NODE(Function, visibility, is_entrypoint, name, params, effects, results, body, foreign)
};

struct Constructor {
  Identifier name;
  Range<Parameter> params;
  Span span;
  PLASMA_NODE(Constructor, name, params)
};

struct DataType {
  Visibility visibility;
  Identifier name;
  Range<Identifier> params;
  Range<Constructor> constructors;
  std::optional<Identifier> foreign;  // In the library, the kind of register of a builtin type.
  PLASMA_NODE(DataType, visibility, name, params, constructors, foreign)
};

// `type alias Name('a) = type`
struct Alias {
  Visibility visibility;
  Identifier name;
  Range<Identifier> params;
  Id<TypeExpr> type;
  PLASMA_NODE(Alias, visibility, name, params, type)
};

// `const name : type = value`. The type may be missing.
struct Constant {
  Visibility visibility;
  Identifier name;
  Id<TypeExpr> type;
  ExprId value;
  PLASMA_NODE(Constant, visibility, name, type, value)
};

struct Resource {
  Visibility visibility;
  Identifier name;
  Path parent;
  PLASMA_NODE(Resource, visibility, name, parent)
};

struct Pragma {
  Identifier name;
  Range<Expr> arguments;
  PLASMA_NODE(Pragma, name, arguments)
};

struct Item {
  Variant<Error, Id<Import>, DataType, Alias, Constant, Resource, Id<Function>, Pragma> form;
  Span span;
};

struct Module {
  Path name;  // Empty if the `module` line is missing or broken.
  Range<Item> items;
  Span span;
  PLASMA_NODE(Module, name, items)
};

struct Tree : Store<Identifier, Operator, TypeExpr, Effect, Pattern, Expr, ExprArm, Stmt, Arm,
                    FieldValue, LoopInput, Import, Parameter, Function, Constructor, Item> {
  Module root;
  std::vector<Span> comments;
  // The names in text that did not parse. It may have declared them, so none is called unknown.
  HashSet<Name> lost_names;

  Name dotted(Path path) const;
  Span span_of(Path path) const { return (*this)[path[0]].span.through((*this)[path.back()].span); }
};

}  // namespace plasma::ast

// The code of one core function, in A-normal form: every operand is a variable, and every variable
// is bound once.
//
// A body is a tree of nested lets with join points, stored flat so that no walk needs recursion.
// A block is a run of lets and a tail that says how it ends. One that a `Jump` reaches is a join
// point and may have parameters; the others are the arms of the branch that names them.
//
// Blocks are in order: each comes after all that lead to it, but for the back edges of loops,
// which are `Jump`s. A variable is in scope wherever its binding dominates. Block 0 is the entry,
// and its parameters are the function's.
#pragma once

#include <cstdint>

#include "ast/base/name.h"
#include "ast/base/store.h"
#include "ast/base/variant.h"
#include "ast/source/span.h"
#include "precore/types/type_table.h"

namespace plasma::core {

struct Function;
struct Block;
struct Pattern;
using FuncId = Id<Function>;
using BlockId = Id<Block>;
using PatternId = Id<Pattern>;

struct Variable {
  Name name;  // Empty for a temporary. Not unique.
  TypeId type = TypeTable::unknown;
  Span span;  // Its declaration, or the expression that a temporary holds.
};
using VarId = Id<Variable>;
using Operands = Range<VarId>;

// Operations: what a let does with its operands.

// An Int or a CodePoint, as the variable's type says.
struct IntLiteral {
  std::int64_t value;

  bool operator==(const IntLiteral&) const = default;
};

struct FloatLiteral {
  double value;
};

// One of a single character becomes an `IntLiteral` where a CodePoint is wanted.
struct StringLiteral {
  Name text;

  bool operator==(const StringLiteral&) const = default;
};

// Gives its one operand.
struct Copy {};

// How a call was written. Only diagnostics depend on it.
enum class CallSyntax : std::uint8_t {
  plain,
  bang,
  operation,
  list,
  field,
  update,
  subscript,
  loop_input,
  loop_output,
  pass_on,
};

// Calls a known function, primitive or constructor.
struct Call {
  FuncId callee;
  TypeList type_arguments;  // Filled in by `types`.
  CallSyntax syntax = CallSyntax::plain;
  std::uint16_t name_size = 0;  // As written, so that a fix can put a `!` after it.
};

// Calls the function value in its first operand with the others.
struct Apply {
  CallSyntax syntax = CallSyntax::plain;
};

// Makes a function value of `callee`, with the operands as its leading arguments.
struct Closure {
  FuncId callee;
  TypeList type_arguments;
};

// Reads a field of its operand, which an earlier `Switch`, or its type, shows to be a
// `constructor`. Made by `matches`.
struct Field {
  FuncId constructor;
  std::uint32_t index;
};

// One of several functions, called or not: a constructor or field name that types share, or an
// operator. `types` makes it a `Call` or a `Closure`.
struct Overloaded {
  Range<FuncId> candidates;
  bool is_called;
  CallSyntax syntax = CallSyntax::plain;
};

// Where a nested function was written. The operands are its leading captures, which take their
// types from here. It has no results, and `matches` removes it.
struct Define {
  FuncId function;
};

// Stands for code that has been reported as wrong.
struct Invalid {};

// The next four exist only in specialised code.

enum class PrimitiveId : std::uint8_t;

// Applies a primitive. `specialise` makes these of the calls of `Primitive` functions.
struct Compute {
  PrimitiveId primitive;
};

// Makes an object on the heap. `specialise` makes these of the calls of constructors.
struct Construct {
  FuncId constructor;
  bool is_unfinished = false;  // A `Fill` will change it, so it is like no other.
};

// A value that nothing reads: a register that a flattened constructor leaves unused, or a field
// that a `Fill` will give its value.
struct Hole {};

// Stores its second operand in the hole of its first, which is a `constructor`.
struct Fill {
  FuncId constructor;
  std::uint32_t index;
};

using Operation = Variant<Invalid, IntLiteral, FloatLiteral, StringLiteral, Copy, Call, Apply,
                          Closure, Field, Overloaded, Define, Compute, Construct, Hole, Fill>;

struct Let {
  Range<Variable> results;
  Operands operands;
  Operation operation;
  Span span;
};

// Patterns. `matches` compiles them away.

struct AnyPattern {
  VarId binding;  // None for `_`.
};

struct ConstructorPattern {
  Range<FuncId> candidates;  // `types` leaves one.
  Range<Pattern> fields;
};

// Each alternative binds the same variables.
struct OrPattern {
  Range<Pattern> alternatives;
};

struct AsPattern {
  PatternId inner;
  VarId binding;
};

struct Pattern {
  Variant<Invalid, AnyPattern, IntLiteral, StringLiteral, ConstructorPattern, OrPattern, AsPattern>
      form;
  Span span;
};

struct Arm {
  PatternId pattern;
  BlockId target;
  Range<Variable> bindings;  // All that its pattern binds.
  bool is_guarded = false;   // Then its code may end in a `Retry`.
};

// Tails: how a block ends.

// Returns its operands. A call whose results are returned at once is a tail call.
struct Return {};

// Goes to a join point, with its operands as the arguments.
struct Jump {
  BlockId target;
};

// Branches on a Bool.
struct If {
  BlockId if_true;
  BlockId if_false;
};

// Goes to the first arm whose pattern fits its operand, binding that pattern's variables.
struct Match {
  Range<Arm> arms;
  bool is_assignment = false;  // Written as `PATTERN = value`.
};

// Ends a guard that failed: the match goes on with the arms after `arm`.
struct Retry {
  Id<Arm> arm;
};

using CaseLabel = Variant<IntLiteral, StringLiteral, FuncId /* a constructor */>;

struct Case {
  CaseLabel label;
  BlockId target;
};

// One test of a decision tree. Its labels differ from each other.
struct Switch {
  Range<Case> cases;
  BlockId otherwise;  // None if the cases cover every value.
};

// Follows a call that never returns.
struct Unreachable {};

using Transfer = Variant<Unreachable, Return, Jump, If, Match, Retry, Switch>;

struct Tail {
  Operands operands;
  Transfer transfer;
  Span span;
};

struct Block {
  Range<Variable> params;
  Range<Let> lets;
  Tail tail;
};

inline constexpr BlockId entry_block{0};

// Until `matches` has run, the `Span` arena runs parallel to the `VarId` one and says where each
// operand was written. After that it is empty, as are those of `Arm`, `Pattern` and `FuncId`.
using Body = Store<Block, Let, Variable, VarId, Span, Case, Arm, Pattern, FuncId>;

// Where an operand was written, if that is still known.
inline Span span_of(const Body& body, Id<VarId> operand) {
  return operand.index < body.count<Span>() ? body[Id<Span>{operand.index}] : Span{};
}

// Calls `visit` with each block that `tail` can lead to: by reference, unless these are const.
template <class MaybeConstBody, class MaybeConstTail, class Visit>
void for_each_successor(MaybeConstBody& body, MaybeConstTail& tail, Visit visit) {
  if (auto* jump = as<Jump>(tail.transfer)) {
    visit(jump->target);
  } else if (auto* branch = as<If>(tail.transfer)) {
    visit(branch->if_true);
    visit(branch->if_false);
  } else if (auto* choice = as<Match>(tail.transfer)) {
    for (auto& arm : body[choice->arms]) visit(arm.target);
  } else if (auto* test = as<Switch>(tail.transfer)) {
    for (auto& item : body[test->cases]) visit(item.target);
    if (test->otherwise) visit(test->otherwise);
  }
}

}  // namespace plasma::core

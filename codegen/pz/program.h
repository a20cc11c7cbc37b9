// PZ: a whole program for the Plasma abstract machine. See docs/pz.md.
//
// It names no byte offset, word size or host: `layout` adds those when a program is loaded or
// installed. Names are for people, may be any text, and need not be unique.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ast/base/name.h"
#include "ast/base/store.h"
#include "ast/base/variant.h"
#include "core/ir/primitives.h"

namespace plasma::pz {

using core::Kind;
using core::PrimitiveId;

struct Procedure;
struct DataType;
struct Static;
struct Block;
using ProcId = Id<Procedure>;
using DataId = Id<DataType>;
using StaticId = Id<Static>;
using BlockId = Id<Block>;

// Data.

// One form of object. Its tag is its position among its type's constructors. Building one that has
// neither fields nor code allocates nothing.
struct Constructor {
  Name name;
  DataId type;
  std::vector<Kind> fields;
  // Makes its objects closures. `Apply` calls this, with the closure itself as the first argument.
  ProcId code;
};
using ConstructorId = Id<Constructor>;

struct DataType {
  Name name;
  Range<Constructor> constructors;
};

inline constexpr std::uint32_t most_constructors = 1U << 16;  // Of one type.

// A reference to nothing. It may be stored and passed, but not looked into.
struct Null {};

// A word or a small; a float; or one of the two sorts of ref.
using Literal = Variant<std::int64_t, double, Null, StaticId>;

struct StaticString {
  Name text;
};

struct StaticObject {
  ConstructorId constructor;
  std::vector<Literal> fields;
};

struct StaticArray {
  Kind kind;
  std::vector<Literal> elements;
};

// An object that exists from the start and never changes. It may refer only to earlier ones.
struct Static {
  Variant<StaticString, StaticObject, StaticArray> form;
};

// A variable of the whole program, which starts as zero or null.
struct Global {
  Name name;
  Kind kind;
};
using GlobalId = Id<Global>;

// int64_t, bool, double and const char*; then int32_t and uint32_t, which are widened to words, and
// an int that stands for true unless it is 0.
enum class CType : std::uint8_t { integer, boolean, real, string, int32, uint32, flag };

constexpr Kind kind_of(CType type) {
  using enum Kind;
  return std::array{word, small, real, ref, word, word, small}[static_cast<int>(type)];
}

// A C function.
struct Foreign {
  Name symbol;
  std::vector<CType> params;
  std::optional<CType> result;
};
using ForeignId = Id<Foreign>;

// Code. Each register is set in one place, and may be used wherever that place dominates.

struct Register {
  Kind kind;
};
using RegId = Id<Register>;
using Operands = Range<RegId>;

// Where in the source some code came from.
struct Place {
  Name file;
  std::uint32_t line = 0;  // From 1, or 0 if it is not known.
  Name function;           // The one that holds that line, if it is not the procedure itself.

  bool operator==(const Place&) const = default;
};

struct Constant {
  Literal value;
};

struct Compute {
  PrimitiveId primitive;
};

// Makes an object with its operands as the fields.
struct Construct {
  ConstructorId constructor;
};

// Reads a field of its operand, which must be a `constructor`.
struct Load {
  ConstructorId constructor;
  std::uint32_t field;
};

// Puts its second operand in a field of its first, which a `Construct` made with a zero or a null
// there. Nothing may have read that field yet.
struct Fill {
  ConstructorId constructor;
  std::uint32_t field;
};

struct LoadGlobal {
  GlobalId global;
};

struct StoreGlobal {
  GlobalId global;
};

struct Call {
  ProcId callee;
};

// Calls the closure in its first operand, whose code must take and give just these kinds.
struct Apply {};

struct CallForeign {
  ForeignId callee;
};

using Operation = Variant<Constant, Compute, Construct, Load, Fill, LoadGlobal, StoreGlobal, Call,
                          Apply, CallForeign>;

struct Instruction {
  Range<Register> results;
  Operands operands;
  Operation operation;
  Place place;
};

// Transfers: how a block ends. A `Call` or an `Apply` here is a tail call.

// Control never gets here.
struct Unreachable {};

struct Return {};

// Its operands are the arguments of the target's parameters.
struct Jump {
  BlockId target;
};

struct Case {
  std::int64_t value;
  BlockId target;
};

// Chooses by its operand: by the value of a word or a small, or by the tag of a ref. A branch on a
// Bool is one of these too. Its targets have no parameters.
struct Switch {
  Range<Case> cases;  // Their values differ from each other.
  BlockId otherwise;  // None if the cases cover all that can occur.
  DataId type;        // Of a ref; none for the other kinds.
};

using Transfer = Variant<Unreachable, Return, Jump, Switch, Call, Apply>;

struct Tail {
  Operands operands;
  Transfer transfer;
  Place place;
};

struct Block {
  Range<Register> params;
  Range<Instruction> instructions;
  Tail tail;
};

// Its parameters are the procedure's.
inline constexpr BlockId entry_block{0};

// Every block can be reached, and comes after all that lead to it, but for the back edges of loops,
// which are `Jump`s to a block that dominates them. Registers may be numbered in any order.
using Body = Store<Block, Instruction, Register, RegId, Case>;

struct Procedure {
  Name name;
  std::vector<Kind> results;  // Any number.
  Place place;
  Body body;

  Range<Register> params() const { return body[entry_block].params; }
};

struct Program : Store<Procedure, DataType, Constructor, Static, Global, Foreign> {
  ProcId entry;  // Takes nothing, and gives a word: the exit code.

  std::uint32_t tag_of(ConstructorId id) const {
    return id.index - (*this)[(*this)[id].type].constructors.first;
  }
};

// Calls `visit` with each block that `tail` can lead to, once for each edge.
template <class Visit>
void for_each_successor(const Body& body, const Tail& tail, Visit visit) {
  if (const auto* jump = as<Jump>(tail.transfer)) {
    visit(jump->target);
  } else if (const auto* test = as<Switch>(tail.transfer)) {
    for (const Case& item : body[test->cases]) visit(item.target);
    if (test->otherwise) visit(test->otherwise);
  }
}

}  // namespace plasma::pz

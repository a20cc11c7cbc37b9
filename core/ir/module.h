// A core module: one source module's code or, after linking, a whole program's.
//
// It stands alone. Whatever it needs of other modules is declared in it by full name, so the passes
// over core need no other table, and the linker joins modules by name.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "ast/source/source.h"
#include "core/ir/body.h"
#include "core/ir/summary.h"

namespace plasma::core {

struct DataType;
using DataId = Id<DataType>;

// What a function is made of.

// Defined in another module.
struct External {};

// Plasma code, in `Function::body`.
struct Code {};

// Builds a value of a data type from its fields, which are the function's parameters.
struct Constructor {
  DataId type;
  std::uint32_t index;  // Among that type's constructors.
};

// An operation of the abstract machine. Only the builtin modules declare these.
struct Primitive {
  Name name;
};

// A C function.
struct Foreign {
  Name symbol;
};

using Definition = Variant<External, Code, Constructor, Primitive, Foreign>;

struct Function {
  // In full: `Module.function`, `Module.function.nested`, or `Module.Constructor`. Constructors of
  // different types may share a name; other functions may not.
  Name name;
  Range<Name> type_params;  // A nested function's start with all of its parent's.
  TypeId signature;         // A function type.
  Definition definition;
  Span span;  // Its name, if it is declared in this module's source.
  bool is_exported = false;
  bool is_entrypoint = false;
  bool is_constant = false;  // It has no parameters, and its code runs only at its first call.

  // A nested function is lifted out. It comes after its parent, before the next top-level function
  // that has code, and takes what it captures as its leading parameters.
  FuncId parent;
  std::uint32_t captures = 0;
  bool is_lambda = false;  // Its signature is inferred.

  Body body;
};

struct DataType {
  Name name;
  Range<Variance> params;
  // Empty for a builtin type such as Int, and for another module's type whose constructors this
  // module never mentions.
  Range<Function> constructors;
  Name representation;  // Of a builtin type without constructors: the kind of register it takes.
};

// Another module's opaque resource is its own parent. One whose module is not imported is not
// listed, and is known only to be a part of `IO`.
struct Resource {
  Name name;
  Name parent;
};

// Lets a span be shown as a file and line when the source is gone.
struct SourceFile {
  std::string name;  // Without its folder, so that output does not depend on where it is built.
  std::uint32_t base = 0;  // Linking lays the files end to end, and moves their spans by this much.
  std::uint32_t size = 0;
  LineTable lines;
  std::vector<Name> functions;  // After linking, the one that holds each line: for traces.
};

struct Module : Store<Function, DataType, Resource, SourceFile, Name, Variance> {
  Name name;
  TypeTable types;
  bool is_specialised = false;         // Then its only types are those of kinds.h, and signatures.
  IdMap<Function, Summary> summaries;  // Once it is specialised.

  auto fields() { return std::tuple_cat(Store::fields(), std::tie(name, types, is_specialised)); }
};

}  // namespace plasma::core

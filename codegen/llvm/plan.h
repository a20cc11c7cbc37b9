// What every module of a program must agree on: symbols, layouts and ways of calling.
//
// Symbols come from names and contents, never from positions, so that an edit leaves the text of
// most modules as it was.
#pragma once

#include <string>
#include <vector>

#include "codegen/layout/layout.h"
#include "codegen/llvm/text.h"

namespace plasma::llvm {

struct ProcedurePlan {
  std::string symbol;
  // Whether the collector may run before it returns. Only then does it take the nursery's cursor
  // and the latest frame of roots, and do its callers save their references.
  bool collects = false;
  bool is_closure_code = false;
  std::vector<pz::ProcId> mentions;  // Those that it calls or makes closures of, with repeats.
};

struct Plan {
  explicit Plan(const pz::Program& source);

  // Whether the collector may run during an instruction, other than by a check of the nursery.
  bool collects(const pz::Operation& operation) const;
  bool collects(const pz::Transfer& transfer) const;
  bool allocates(const pz::Operation& operation) const;

  const pz::Program& program;
  layout::Layout layout;
  IdMap<pz::Procedure, ProcedurePlan> procedures;
  // The address of each is the reference. Equal objects share one, and atoms have none.
  IdMap<pz::Static, std::string> static_symbols;
  IdMap<pz::Global, std::string> global_symbols;
  IdMap<pz::Foreign, std::string> foreign_symbols;  // Of the functions that adapt them.
  // The constructors of each type that are not atoms.
  IdMap<pz::DataType, std::vector<pz::ConstructorId>> boxed;
};

}  // namespace plasma::llvm

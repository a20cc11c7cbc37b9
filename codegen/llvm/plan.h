// What every module of a program must agree on: symbols, layouts and ways of calling.
//
// Symbols come from names and contents, never from positions, so that an edit leaves the text of
// most modules as it was.
#pragma once

#include <string>
#include <vector>

#include "codegen/layout/layout.h"
#include "codegen/llvm/convention.h"

namespace plasma::llvm {

struct ProcedurePlan {
  std::string symbol;
  Convention convention;
  std::vector<pz::ProcId> mentions;  // Those that it calls or makes closures of, with repeats.
};

struct Plan {
  Plan(const pz::Program& source, int level);

  Convention closure_convention(std::span<const pz::Kind> results) const;

  // Whether the collector may run during an instruction, other than by a check of the nursery.
  bool collects(const pz::Operation& operation) const;
  bool collects(const pz::Transfer& transfer) const;
  bool allocates(const pz::Operation& operation) const;

  const pz::Program& program;
  // If not, the runtime keeps the nursery's cursor, and each object is made by a call. Such code is
  // slower, but half as long, and LLVM's quick instruction selector can handle nearly all of it.
  bool allocates_in_line;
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

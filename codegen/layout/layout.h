// The `layout` pass: where each field, static object and global of a program lies.
//
// Both engines start from it, so they agree with each other and with the collector.
// runtime/object.h describes the objects themselves. Positions and sizes are in cells.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "codegen/pz/program.h"
#include "codegen/runtime/object.h"

namespace plasma::layout {

using runtime::Cell;
using runtime::Ref;

// A word or a float takes two cells, and is aligned only as one cell is.
constexpr std::uint32_t cells_for(pz::Kind kind) {
  return kind == pz::Kind::word || kind == pz::Kind::real ? 2 : 1;
}

Cell array_header(pz::Kind element);

// The objects of one constructor: a prefix, a closure's code, words and floats, smalls, references.
struct Record {
  std::vector<Cell> prefix;           // The header; if it is large, also a 0 and its two counts.
  std::vector<std::uint32_t> fields;  // Where each one starts.
  std::uint32_t cells = 0;
  // The only object of a constructor that has neither fields nor code; otherwise null.
  Ref atom = runtime::null;
};

// A cell of the image that says where a static closure's code is. Each engine has its own way.
struct CodeCell {
  std::uint32_t position;
  pz::ProcId code;
};

struct Layout {
  IdMap<pz::Constructor, Record> records;
  IdMap<pz::Static, Ref> statics;

  std::vector<Cell> image;           // The static objects, which go at `runtime::first_ref`.
  std::vector<CodeCell> code_cells;  // In order. They hold 0.

  // References are numbered apart from other globals, since the collector must see them.
  IdMap<pz::Global, std::uint32_t> globals;
  std::uint32_t reference_globals = 0;
  std::uint32_t plain_globals = 0;

  // As a register holds it: a small or a reference is in the low half.
  std::uint64_t bits_of(const pz::Literal& literal) const;
};

Layout lay_out(const pz::Program& program);

std::string print(const pz::Program& program, const Layout& layout);

}  // namespace plasma::layout

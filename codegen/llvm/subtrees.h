// Finds where a procedure searches a tree.
#pragma once

#include "codegen/pz/program.h"

namespace plasma::llvm {

// The references that are loaded together from one object, and of which a later branch chooses one
// to recurse or loop on. That branch is hard to predict, so fetching all of them at once hides much
// of the wait for memory behind it.
IdMap<pz::Register, bool> find_subtrees(const pz::Program& program, pz::ProcId id);

}  // namespace plasma::llvm

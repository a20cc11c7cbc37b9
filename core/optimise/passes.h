// The passes of the optimiser. Each takes a specialised program and gives one that does the same.
#pragma once

#include "ast/base/parallel.h"
#include "core/ir/module.h"

namespace plasma::core {

// Copies functions for the closures that they are passed, so that they call those directly.
Module specialise_closures(Module program, const ParallelFor& parallel);

// Joins a function that builds a structure to one that takes it apart, so that it is never built.
Module fuse(Module program, const ParallelFor& parallel);

// Turns a function's tail calls of itself into a loop.
Module make_loops(Module program, const ParallelFor& parallel);

// Turns its calls of itself under a constructor into a loop that fills in a hole.
Module make_holes(Module program, const ParallelFor& parallel);

// Turns its calls of itself under a sum or a product into a loop with an accumulator.
Module accumulate(Module program, const ParallelFor& parallel);

// Inlines the functions that are tiny or are called once, and works out what it can in advance.
Module simplify(Module program, const ParallelFor& parallel);
// The same, and inlines larger functions too.
Module inline_more(Module program, const ParallelFor& parallel);
// The same, and inlines small recursive functions into themselves.
Module unroll(Module program, const ParallelFor& parallel);

// Inlines the first branch of a recursive function, with those of its arms that call nothing.
Module peel(Module program, const ParallelFor& parallel);

// Sends a jump whose argument decides the branch that follows straight to the arm.
Module thread_jumps(Module program, const ParallelFor& parallel);

// Moves what only one arm of a branch needs into that arm.
Module sink(Module program, const ParallelFor& parallel);

// Drops the functions that neither the entrypoint nor an exported function reaches.
Module prune(Module program, const ParallelFor& parallel);

}  // namespace plasma::core

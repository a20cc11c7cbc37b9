// Finds the copies of functions and types that a program needs, and declares them.
#pragma once

#include <deque>
#include <vector>

#include "ast/diagnostics/diagnostic.h"
#include "core/specialise/shapes.h"

namespace plasma::core {

// A function with code, at some shapes of its type arguments.
struct Instance {
  FuncId id;  // In the specialised program.
  Body* source;
  EnvironmentId environment;
  // For each closure and each call of a function in `source`, in order, the copy that it needs.
  // For an array's element that takes several registers, a ref among them, its box's constructor.
  Range<FuncId> callees;
};

struct Instances {
  explicit Instances(const Module& program) : shapes(program) {}

  Shapes shapes;
  Module program;  // Its functions have no bodies.
  std::vector<Instance> all;
  Store<FuncId> callees;
  // By function of the linked program. Every call looks here, so these are kept close together.
  IdMap<Function, Definition> definitions;
  IdMap<Function, std::optional<PrimitiveId>> primitives;
  std::deque<Body> wrappers;  // Code for constructors and the like that are used as values.
  Diagnostics diagnostics;
};

// Starts from the functions that are not generic. Afterwards `shapes` knows all that the
// instances' bodies need.
void find_instances(Module& program, Instances& found);

// The variable that is an array's element in a call of `primitive`, or none.
VarId element_in(const Body& body, const Let& let, PrimitiveId primitive);

}  // namespace plasma::core

// Finds what each function value can do, by following effects along the paths that values take.
//
// `types` has settled every type but for its effects. A shape is such a type with a pool in place
// of each set of effects. Where a value goes, the pools of its shape drain into those of its new
// place. A pool for a set that the programmer wrote takes in only what that set allows.
#pragma once

#include <vector>

#include "ast/base/memo.h"
#include "ast/diagnostics/diagnostic.h"
#include "core/check/resources/hierarchy.h"

namespace plasma::core {

struct Pool;
struct EffectShape;
using PoolId = Id<Pool>;
// None for a type that has no functions in it.
using ShapeId = Id<EffectShape>;

struct Drain {
  PoolId to;
  Span span;  // The value that flows.
};

struct Pool {
  SmallVector<plasma::Effect, 2> effects;
  SmallVector<Drain, 2> drains;
  // If it is written: `effects` never grows, and what they do not allow goes on to the resource
  // variable in `excess`, or else is an error.
  bool is_written = false;
  PoolId excess;
};

struct EffectShape {
  Name name;  // Empty for a function.
  std::uint32_t params = 0;
  Range<ShapeId> parts;  // A named type's arguments; a function's parameters, then its results.
  PoolId intake;         // Where the effects of the functions that are put here go.
  PoolId effects;        // What calling it can do.
};

// What the variables of a signature stand for at one mention.
struct Substitution {
  SmallVector<ShapeId, 4> types;
  SmallVector<std::pair<Name, PoolId>, 2> resources;  // Gathered as they are met.
  std::span<const Name> rigid;  // Resource variables that stand for themselves,
  bool is_all_rigid = false;    // as all do within their own function.
};

class Flows {
 public:
  Flows(Module& unit, const Hierarchy& hierarchy, Diagnostics& diagnostics);

  void clear();

  PoolId pool() { return store_.add(Pool{}); }
  // What a call with these written effects can do.
  PoolId pool(EffectSet effects, Substitution& substitution);
  // Its effects are whatever flows into it.
  ShapeId open(TypeId type);
  ShapeId written(TypeId type, Substitution& substitution);
  ShapeId function(std::span<const ShapeId> parts, std::uint32_t params, PoolId effects);

  const EffectShape& operator[](ShapeId shape) const { return store_[shape]; }
  std::span<const ShapeId> operator[](Range<ShapeId> parts) const { return store_[parts]; }
  std::span<const plasma::Effect> operator[](PoolId pool) const {
    return view(store_[pool].effects);
  }

  void pour(PoolId from, PoolId to, Span span) { store_[from].drains.push_back({to, span}); }
  void flow(ShapeId from, ShapeId to, Span span);

  // Fills the pools, and reports what reaches one that does not allow it.
  void settle();
  // `type` with the effects that its shape has come to.
  TypeId solved(TypeId type, ShapeId shape);

 private:
  template <class Part, class Pools>
  ShapeId build(TypeId type, Part part, Pools pools);
  PoolId variable(Name name, Substitution& substitution);
  PoolId intake(EffectSet effects, Substitution& substitution);
  void receive(Drain drain, plasma::Effect effect);

  Module& unit_;
  TypeTable& types_;
  const Hierarchy& hierarchy_;
  Diagnostics& diagnostics_;
  HashMap<Name, Range<Variance>> variances_;
  Store<Pool, EffectShape, ShapeId> store_;
  IdMap<EffectShape, TypeId> solved_;
  std::vector<std::pair<PoolId, plasma::Effect>> arrivals_;
  HashSet<std::uint32_t> reported_;  // Where the values start.
};

// "uses" or "observes".
std::string_view verb_of(plasma::Effect effect);

}  // namespace plasma::core

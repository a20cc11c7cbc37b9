#include "core/check/resources/flows.h"

#include <algorithm>

#include "core/check/messages.h"

namespace plasma::core {

using plasma::Effect;

std::string_view verb_of(Effect effect) {
  return effect.access == Access::uses ? "uses" : "observes";
}

Flows::Flows(Module& unit, const Hierarchy& hierarchy, Diagnostics& diagnostics)
    : unit_(unit), types_(unit.types), hierarchy_(hierarchy), diagnostics_(diagnostics) {
  for (const DataType& type : unit.all<DataType>()) {
    if (!type.params.empty()) variances_[type.name] = type.params;
  }
}

void Flows::clear() {
  store_.clear();
  solved_.reset(0);
}

// None if it stands for itself.
PoolId Flows::variable(Name name, Substitution& substitution) {
  if (substitution.is_all_rigid || !Effect{name}.is_variable() ||
      std::ranges::count(substitution.rigid, name) > 0) {
    return {};
  }
  for (const auto& [known, pool] : substitution.resources) {
    if (known == name) return pool;
  }
  return substitution.resources.emplace_back(name, pool()).second;
}

PoolId Flows::pool(EffectSet effects, Substitution& substitution) {
  const PoolId all = pool();
  for (const Effect effect : types_[effects]) {
    if (const PoolId some = variable(effect.resource, substitution)) {
      pour(some, all, {});
    } else {
      store_[all].effects.push_back(effect);
    }
  }
  return all;
}

// A pool that takes in only what these written effects allow.
PoolId Flows::intake(EffectSet effects, Substitution& substitution) {
  Pool limit{.is_written = true};
  for (const Effect effect : types_[effects]) {
    const PoolId some = variable(effect.resource, substitution);
    if (!some) limit.effects.push_back(effect);
    if (!limit.excess) limit.excess = some;
  }
  return store_.add(std::move(limit));
}

ShapeId Flows::function(std::span<const ShapeId> parts, std::uint32_t params, PoolId effects) {
  return store_.add(EffectShape{{}, params, store_.add_all(parts), effects, effects});
}

template <class Part, class Pools>
ShapeId Flows::build(TypeId type, Part part, Pools pools) {
  SmallVector<ShapeId> parts;
  const auto add = [&](TypeList items) {
    for (const TypeId item : types_[items]) parts.push_back(part(item));
  };
  EffectShape shape;
  if (const auto* signature = as<FunctionType>(types_[type].form)) {
    add(signature->params);
    add(signature->results);
    shape.params = signature->params.size();
    std::tie(shape.intake, shape.effects) = pools(signature->effects);
  } else if (const auto* named = as<NamedType>(types_[type].form)) {
    add(named->arguments);
    if (std::ranges::count(parts, ShapeId{}) == std::ssize(parts)) return {};
    shape.name = named->name;
  }
  shape.parts = store_.add_all(parts);
  return store_.add(shape);
}

// In a very large type, equal parts share their pools. That is safe, if less exact.
ShapeId Flows::open(TypeId type) {
  if (!types_[type].has_function) return {};
  LateMemo<TypeId, ShapeId> done;
  const auto pools = [&](EffectSet) {
    const PoolId only = pool();
    return std::pair(only, only);
  };
  const auto walk = [&](const auto& self, TypeId part) -> ShapeId {
    if (!types_[part].has_function) return {};
    return done.get(
        part, [&] { return build(part, [&](TypeId inner) { return self(self, inner); }, pools); });
  };
  return walk(walk, type);
}

ShapeId Flows::written(TypeId type, Substitution& substitution) {
  LateMemo<TypeId, ShapeId> done;
  const auto pools = [&](EffectSet effects) {
    const PoolId limit = intake(effects, substitution);
    return std::pair(limit, pool(effects, substitution));
  };
  const auto walk = [&](const auto& self, TypeId part) -> ShapeId {
    if (!types_[part].has_function && !types_[part].has_variable) return {};
    if (const auto* known = as<TypeVariable>(types_[part].form)) {
      return known->index < substitution.types.size() ? substitution.types[known->index]
                                                      : ShapeId{};
    }
    return done.get(
        part, [&] { return build(part, [&](TypeId inner) { return self(self, inner); }, pools); });
  };
  return walk(walk, type);
}

void Flows::flow(ShapeId from, ShapeId to, Span span) {
  if (!from || !to) return;
  LateMemo<std::pair<ShapeId, ShapeId>, bool> done;
  const auto walk = [&](const auto& self, ShapeId source, ShapeId target) -> void {
    if (!source || !target || source == target) return;
    const EffectShape& a = store_[source];
    const EffectShape& b = store_[target];
    if (a.name != b.name || a.parts.size() != b.parts.size()) return;  // `types` has said so.
    done.get({source, target}, [&] {
      if (a.effects) pour(a.effects, b.intake, span);
      const Range<Variance>* declared = a.effects ? nullptr : find(variances_, a.name);
      for (std::uint32_t index = 0; index < a.parts.size(); ++index) {
        Variance variance = invariant;
        if (a.effects) variance = index < a.params ? contravariant : covariant;
        if (declared != nullptr && index < declared->size()) variance = unit_[(*declared)[index]];
        if (variance.gives) self(self, store_[a.parts[index]], store_[b.parts[index]]);
        if (variance.takes) self(self, store_[b.parts[index]], store_[a.parts[index]]);
      }
      return true;
    });
  };
  walk(walk, from, to);
}

void Flows::receive(Drain drain, Effect effect) {
  Pool& pool = store_[drain.to];
  if (!pool.is_written) {
    const auto known = std::ranges::find(pool.effects, effect.resource, &Effect::resource);
    if (known != pool.effects.end() && known->access >= effect.access) return;
    (known != pool.effects.end() ? *known : pool.effects.emplace_back()) = effect;
    arrivals_.emplace_back(drain.to, effect);
  } else if (hierarchy_.allows(view(pool.effects), effect)) {
    return;
  } else if (pool.excess) {
    receive({pool.excess, drain.span}, effect);
  } else if (reported_.insert(drain.span.begin).second) {
    const std::string allowed =
        show_effects(types_, types_.effects(view(pool.effects)), unit_.name);
    diagnostics_
        .report(drain.span, messages::effect_not_allowed, verb_of(effect),
                show_name(effect.resource, unit_.name))
        .here(allowed.empty()
                  ? "only a function without effects can"
                  : fmt::format("the function type that is expected says `{}`", allowed.substr(1)));
  }
}

void Flows::settle() {
  for (const PoolId id : store_.ids<Pool>()) {
    if (store_[id].drains.empty()) continue;
    for (const Effect effect : store_[id].effects) arrivals_.emplace_back(id, effect);
  }
  for (std::size_t next = 0; next < arrivals_.size();) {
    const auto [pool, effect] = arrivals_[next++];
    for (const Drain drain : store_[pool].drains) receive(drain, effect);
  }
  arrivals_.clear();
  solved_.reset(store_.count<EffectShape>());
}

TypeId Flows::solved(TypeId type, ShapeId id) {
  if (!id) return type;
  if (solved_[id]) return solved_[id];
  const EffectShape shape = store_[id];
  std::uint32_t next = 0;
  const auto solve_all = [&](TypeList list) {
    SmallVector<TypeId> items;
    for (const auto item : list) {
      const ShapeId part = next < shape.parts.size() ? store_[shape.parts[next++]] : ShapeId{};
      items.push_back(solved(types_[item], part));
    }
    return types_.list(view(items));
  };
  TypeForm form = types_[type].form;
  if (auto* named = as<NamedType>(form)) named->arguments = solve_all(named->arguments);
  if (auto* signature = as<FunctionType>(form); signature != nullptr && shape.effects) {
    *signature = {solve_all(signature->params), solve_all(signature->results),
                  types_.effects((*this)[shape.effects])};
  }
  return solved_[id] = types_.add(form);
}

}  // namespace plasma::core

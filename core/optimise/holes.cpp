// Tail recursion modulo cons, after Leijen and Lorenzen, "Tail Recursion Modulo Context".
//
// `[f(x) | map(f, xs)]` makes its cell before the call, with a hole for the result, and then loops.
// The body is there twice. The first copy runs until there is a cell. The second has two more
// parameters, the whole result and the cell with the hole, and fills that hole wherever the
// original would return. A function's loop fills only one field of one constructor.

#include "core/optimise/growth.h"
#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"
#include "core/specialise/kinds.h"

namespace plasma::core {
namespace {

constexpr std::uint32_t largest_doubled = 160;

// A block that calls its own function, puts the result in a cell, and returns.
struct Site {
  BlockId block;
  Id<Let> call;
  Id<Let> cell;
  Fill hole;

  bool fills(Fill other) const {
    return hole.constructor == other.constructor && hole.index == other.index;
  }
};

std::optional<Site> find_site(const Body& body, BlockId id, Id<Let> call) {
  const Block& block = body[id];
  Site site{id, call};
  // What follows the call will run before it, so it must not look into an unfinished cell.
  const VarId result = body[site.call].results[0];
  HashSet<VarId> unfinished{result};
  for (const Id<Let> id : block.lets.drop(site.call.index + 1 - block.lets.first)) {
    const Let& let = body[id];
    const auto* construct = as<Construct>(let.operation);
    for (std::uint32_t index = 0; index < let.operands.size(); ++index) {
      const VarId operand = body[let.operands[index]];
      if (!unfinished.contains(operand)) continue;
      if (construct == nullptr || (operand == result && site.cell)) return std::nullopt;
      unfinished.insert(let.results[0]);
      if (operand == result) site = {site.block, site.call, id, {construct->constructor, index}};
    }
  }
  if (!site.cell || body[block.tail.operands[0]] == result) return std::nullopt;
  return site;
}

// Keeps the sites that have the commonest kind of hole.
void choose_hole(std::vector<Site>& sites) {
  HashMap<std::pair<FuncId, std::uint32_t>, std::size_t> counts;
  Fill best;
  std::size_t most = 0;
  for (const Site& site : sites) {
    const std::size_t count = ++counts[{site.hole.constructor, site.hole.index}];
    if (count < most) continue;
    most = count;
    best = site.hole;
  }
  std::erase_if(sites, [&](const Site& site) { return !site.fills(best); });
}

void build_loop(Body& body, const std::vector<Site>& sites) {
  const Range<Block> originals = body.ids<Block>();
  const Offsets second = append_copy(body, Body(body));
  Editor code(body);
  SmallVector<VarId> params = list_of(body[entry_block].params);
  const VarId unnamed = code.variable(type_of(Kind::ref));
  params.insert(params.end(), {unnamed, unnamed});
  const Range<Variable> state = code.variables_like(params);
  const VarId whole = state[state.size() - 2];
  const VarId last = state.back();
  const BlockId loop = code.block(state);
  code.start(loop);
  code.end(Jump{second(entry_block)}, list_of(state.take(state.size() - 2)));

  const auto resume = [&](BlockId block, bool fills) {
    const VarId returned = reopen(code, block);
    if (fills) code.let({}, sites.front().hole, {last, returned});
    return returned;
  };
  for (const Offsets copy : {Offsets{}, second}) {
    const bool is_second = copy.blocks != 0;
    for (const Site& site : sites) {
      SmallVector<VarId> arguments = replace_call(body, copy(site.call), Hole{});
      as<Construct>(body[copy(site.cell)].operation)->is_unfinished = true;
      const VarId returned = resume(copy(site.block), is_second);
      arguments.insert(arguments.end(),
                       {is_second ? whole : returned, body[copy(site.cell)].results[0]});
      code.end(Jump{loop}, arguments);
    }
  }
  for (const BlockId block : originals) {
    if (!is<Return>(body[second(block)].tail.transfer)) continue;
    resume(second(block), true);
    code.end(Return{}, {whole});
  }
}

}  // namespace

Module make_holes(Module program, const ParallelFor& parallel) {
  const std::uint32_t largest = Growth(program, CallGraph(program)).limit(largest_doubled);
  rewrite(program, &Summary::has_final_recursion, parallel, [&](FuncId self, Body& body) {
    if (program.summaries[self].size > largest || !returns_only(program, self, Kind::ref))
      return false;
    const Bindings bindings(body);
    std::vector<Site> sites;
    for (const BlockId block : body.ids<Block>()) {
      const Id<Let> call = final_recursion(body, bindings, body[block], self);
      if (const auto site = call ? find_site(body, block, call) : std::nullopt)
        sites.push_back(*site);
    }
    if (sites.empty()) return false;
    choose_hole(sites);
    build_loop(body, sites);
    return true;
  });
  return program;
}

}  // namespace plasma::core

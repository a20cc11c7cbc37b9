// Partial inlining. Most calls of a function over a tree are for its leaves, where it returns at
// once. So its first branch, with the arms that call nothing, becomes a function of its own, which
// calls the original for the other arms. That head is then inlined in place of the calls.

#include "core/optimise/growth.h"
#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"
#include "core/optimise/simplifier.h"

namespace plasma::core {
namespace {

// In lets and blocks.
constexpr std::uint32_t largest_peeled_test = 6;
constexpr std::uint32_t largest_peeled_arms = 40;

// The block that makes the first branch, if it is reached quickly and with no effect.
BlockId first_branch(const Body& body) {
  std::uint32_t size = 0;
  for (BlockId id = entry_block;;) {
    const Block& block = body[id];
    size += block.lets.size() + 1;
    const auto has_effect = [](const Let& let) { return may_have_effect(let.operation); };
    if (size > largest_peeled_test || std::ranges::any_of(body[block.lets], has_effect)) return {};
    const auto* jump = as<Jump>(block.tail.transfer);
    if (jump == nullptr) return id;
    id = jump->target;
  }
}

// Takes the size of an arm of `branch` from `room`, if it fits, may return, and neither calls
// anything nor loops back to the branch.
bool take_arm(const Body& body, BlockId branch, BlockId arm, std::uint32_t& room) {
  SmallVector<BlockId> blocks{arm};
  std::uint32_t size = 0;
  bool returns = false;
  for (std::size_t next = 0; next < blocks.size(); ++next) {
    const Block& block = body[blocks[next]];
    size += block.lets.size() + 1;
    if (size > room || blocks[next] <= branch) return false;
    if (std::ranges::any_of(body[block.lets], is_any_call)) return false;
    returns |= is<Return>(block.tail.transfer);
    for_each_successor(body, block.tail, [&](BlockId target) {
      if (size <= room && std::ranges::count(blocks, target) == 0) blocks.push_back(target);
    });
  }
  if (returns) room -= size;
  return returns;
}

std::optional<Body> peeled(const Module& program, FuncId id, std::uint32_t room) {
  const Body& original = program[id].body;
  const BlockId branch = first_branch(original);
  if (!branch) return std::nullopt;
  HashSet<BlockId> quick;
  for_each_successor(original, original[branch].tail, [&](BlockId arm) {
    if (take_arm(original, branch, arm, room)) quick.insert(arm);
  });
  if (quick.empty()) return std::nullopt;

  Body body = original;
  Editor code(body);
  const BlockId slow = code.block();
  const Range<Variable> results =
      code.variables(program.types[program.types.function(program[id].signature).results]);
  code.start(slow);
  code.let(results, Call{id}, list_of(body[entry_block].params));
  code.end(Return{}, list_of(results));

  // The call stands for a switch's slow cases, unless its default is quick.
  Transfer& transfer = body[branch].tail.transfer;
  if (auto* test = as<Switch>(transfer); test != nullptr && !quick.contains(test->otherwise)) {
    const std::span<Case> cases = body[test->cases];
    const auto is_slow = [&](const Case& item) { return !quick.contains(item.target); };
    test->cases.count -= std::ranges::remove_if(cases, is_slow).size();
    test->otherwise = slow;
    return body;
  }
  Tail tail = body[branch].tail;
  for_each_successor(body, tail, [&](BlockId& arm) {
    if (!quick.contains(arm)) arm = body.add(Block{.tail = {{}, Jump{slow}, {}}});
  });
  body[branch].tail = tail;
  return body;
}

}  // namespace

Module peel(Module program, const ParallelFor& parallel) {
  const CallGraph graph(program);
  const std::uint32_t room = Growth(program, graph).limit(largest_peeled_arms);
  IdMap<Function, Inlining> plan(program.count<Function>());
  Tidier tidier;
  for (const FuncId id : graph.bottom_up()) {
    auto body = graph[id].breaks_cycle ? peeled(program, id, room) : std::nullopt;
    if (!body) continue;
    plan[id].when = Inlining::When::as_head;
    plan[id].head = add_function(program, {.name = Name(fmt::format("{}#head", program[id].name)),
                                           .signature = program[id].signature,
                                           .definition = Code{},
                                           .span = program[id].span,
                                           .body = tidier.tidy(*body)});
  }
  std::vector<FuncId> callers;
  for (const FuncId id : graph.bottom_up()) {
    const auto gains = [&](Summary::Edge edge) {
      return plan[edge.callee].head && (graph[id].is_hot || edge.is_in_loop);
    };
    if (std::ranges::any_of(program.summaries[id].edges, gains)) callers.push_back(id);
  }
  simplify_together(program, plan, callers, parallel);
  return program;
}

}  // namespace plasma::core

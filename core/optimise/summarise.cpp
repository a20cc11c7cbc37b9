#include "core/optimise/summarise.h"

#include <algorithm>

#include "core/optimise/effects.h"

namespace plasma::core {
namespace {

// For each block, the first loop header that it leads back to. It lies in that loop, unless the
// header comes later.
IdMap<Block, BlockId> find_headers(const Body& body) {
  IdMap<Block, BlockId> headers(body.count<Block>());
  for (BlockId id{body.count<Block>()}; id.index-- > 0;) {
    for_each_successor(body, body[id].tail, [&](BlockId target) {
      headers[id] = std::min(headers[id], target <= id ? target : headers[target]);
    });
  }
  return headers;
}

void summarise_block(const Body& body, const Block& block, FuncId self, bool is_in_loop,
                     Summary& summary) {
  const Let* last_call = nullptr;
  for (const Let& let : body[block.lets]) {
    const std::uint32_t operands = let.operands.size();
    if (const auto* call = as<Call>(let.operation)) {
      summary.edges.push_back({call->callee, operands, false, is_in_loop});
      last_call = &let;
    } else if (const auto* closure = as<Closure>(let.operation)) {
      summary.edges.push_back({closure->callee, operands, true, is_in_loop});
    }
    summary.has_apply |= is<Apply>(let.operation);
    // Literals are free, and wide calls and objects cost more.
    summary.size += last_call == &let || operands > 0 ? 1 + operands / 3 : 0;
  }
  if (is<Return>(block.tail.transfer) && last_call != nullptr && is_call_of(*last_call, self)) {
    (tail_call_of(body, block) == last_call ? summary.has_tail_recursion
                                            : summary.has_final_recursion) = true;
  }
}

Summary summarise(const Function& function, FuncId self) {
  const Body& body = function.body;
  Summary summary{.has_code = is<Code>(function.definition),
                  .is_root = function.is_entrypoint || function.is_exported};
  summary.is_cached = function.is_constant && !std::ranges::all_of(body.all<Let>(), can_be_static);
  SmallVector<bool, 64> is_header(body.count<Block>());
  for (BlockId id{body.count<Block>()}; id.index-- > 0;) {
    const Transfer& transfer = body[id].tail.transfer;
    const bool branches = is<If>(transfer) || is<Switch>(transfer);
    summary.has_branch |= branches;
    summary.has_junction |=
        branches && id != entry_block && !is_header[id.index] && !body[id].params.empty();
    if (const auto* jump = as<Jump>(transfer); jump != nullptr && jump->target <= id) {
      summary.has_loop = is_header[jump->target.index] = true;
    }
    summary.size += id != entry_block ? 1 : 0;
  }
  const auto headers = summary.has_loop ? find_headers(body) : IdMap<Block, BlockId>();
  for (const BlockId id : body.ids<Block>()) {
    summarise_block(body, body[id], self, summary.has_loop && headers[id] <= id, summary);
  }
  return summary;
}

}  // namespace

void set_body(Module& program, FuncId id, Body body) {
  program[id].body = std::move(body);
  program.summaries[id] = summarise(program[id], id);
}

FuncId add_function(Module& program, Function function) {
  const FuncId id = program.add(std::move(function));
  program.summaries.grow(id.index + 1);
  program.summaries[id] = summarise(program[id], id);
  return id;
}

void summarise_all(Module& program) {
  program.summaries.reset(program.count<Function>());
  for (const FuncId id : program.ids<Function>())
    program.summaries[id] = summarise(program[id], id);
}

std::vector<FuncId> functions_with(const Module& program, bool Summary::* flag) {
  std::vector<FuncId> functions;
  for (const FuncId id : program.ids<Function>()) {
    if (program.summaries[id].*flag) functions.push_back(id);
  }
  return functions;
}

const Let* tail_call_of(const Body& body, const Block& block) {
  if (!is<Return>(block.tail.transfer) || block.lets.empty()) return nullptr;
  const Let& last = body[block.lets.back()];
  if (!is_any_call(last) || last.results.size() != block.tail.operands.size()) return nullptr;
  for (std::uint32_t index = 0; index < last.results.size(); ++index) {
    if (last.results[index] != body[block.tail.operands[index]]) return nullptr;
  }
  return &last;
}

}  // namespace plasma::core

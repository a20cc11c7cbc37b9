// The entry's code moves to a new block, the loop's header, and each of the function's tail calls
// of itself becomes a jump there.

#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"

namespace plasma::core {

Module make_loops(Module program, const ParallelFor& parallel) {
  rewrite(program, &Summary::has_tail_recursion, parallel, [&](FuncId self, Body& body) {
    const BlockId header = move_entry(body);
    for (Block& block : body.all<Block>()) {
      const Let* let = tail_call_of(body, block);
      if (let == nullptr || !is_call_of(*let, self)) continue;
      block.tail = {let->operands, Jump{header}, let->span};
      --block.lets.count;
    }

    Editor code(body);
    const Range<Variable> params = code.variables_like(list_of(body[header].params));
    body[entry_block].params = params;
    code.start(entry_block);
    code.end(Jump{header}, list_of(params));
    return true;
  });
  return program;
}

}  // namespace plasma::core

#include "core/ir/builder.h"

namespace plasma::core {

BodyBuilder::BodyBuilder(Body body) : body_(std::move(body)) {
  body_.all<Block>().clear();
  body_.all<Let>().clear();
}

void BodyBuilder::start(BlockId block) {
  assert(!is_open());
  open_ = block;
  order_.push_back(block);
  body_[block].lets.first = body_.count<Let>();
}

void BodyBuilder::end(const Tail& tail) {
  Block& block = body_[open_];
  block.lets = body_.since<Let>(block.lets.first);
  block.tail = tail;
  open_ = {};
}

Body BodyBuilder::finish() {
  assert(!is_open());
  // A copy is of exact size, and leaves the grown arenas here for the next body.
  Body finished = body_;
  finished.all<Block>().clear();
  IdMap<Block, BlockId> renumbered(body_.count<Block>());
  for (const BlockId block : order_) renumbered[block] = finished.add(body_[block]);
  for (Block& block : finished.all<Block>()) {
    for_each_successor(finished, block.tail, [&](BlockId& target) { target = renumbered[target]; });
  }
  body_.clear();
  order_.clear();
  return finished;
}

}  // namespace plasma::core

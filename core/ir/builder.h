#pragma once

#include <span>
#include <vector>

#include "core/ir/body.h"

namespace plasma::core {

// Writes a body one block at a time. A block can be named before it is written; the finished body
// has its blocks in the order in which they were started.
class BodyBuilder {
 public:
  BodyBuilder() = default;
  // Keeps the variables, operands and so on of `body`, for a pass that rewrites only its blocks.
  explicit BodyBuilder(Body body);

  // For adding variables, operands, cases and patterns.
  Body& body() { return body_; }

  BlockId reserve(Range<Variable> params = {}) { return body_.add(Block{.params = params}); }
  // The block before must have ended.
  void start(BlockId block);
  void add(const Let& let) { body_.add(let); }
  void end(const Tail& tail);
  bool is_open() const { return static_cast<bool>(open_); }

  // Leaves the builder empty, and ready for another body. Blocks never started are dropped.
  Body finish();

 private:
  Body body_;
  std::vector<BlockId> order_;
  BlockId open_;
};

}  // namespace plasma::core

#pragma once

#include "codegen/runtime/buffer.h"

namespace plasma::runtime {

// A stack of references, whose pointers the compiler can keep in registers. It borrows its memory.
class Worklist {
 public:
  explicit Worklist(Buffer<Ref>& storage)
      : storage_(&storage), first_(storage.begin()), top_(first_), end_(storage.end()) {}

  bool empty() const { return top_ == first_; }
  Ref pop() { return *--top_; }

  [[gnu::always_inline]] void make_room(size_t count) {
    if (static_cast<size_t>(end_ - top_) >= count) [[likely]]
      return;
    const size_t depth = top_ - first_;
    grow(*storage_, count);
    *this = Worklist(*storage_);
    top_ += depth;
  }
  // There must be room in either case. This has no branch to mispredict.
  void push_if(bool is_wanted, Ref item) {
    *top_ = item;
    top_ += static_cast<int>(is_wanted);
  }

 private:
  [[gnu::noinline]] static void grow(Buffer<Ref>& storage, size_t count) {
    const size_t more = storage.size() / 2 + count;
    storage.room(more);
    storage.resize(storage.size() + more);
  }

  Buffer<Ref>* storage_;
  Ref* first_;
  Ref* top_;
  Ref* end_;
};

// Kept from one collection to the next, so that it seldom has to grow.
inline Buffer<Ref> worklist_storage;

}  // namespace plasma::runtime

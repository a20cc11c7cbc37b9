#pragma once

#include <stdlib.h>
#include <string.h>

#include "codegen/runtime/engine.h"

namespace plasma::runtime {

// A growing array of plain values outside the heap, since the runtime has no C++ library.
template <class T>
class Buffer {
 public:
  constexpr Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { free(static_cast<void*>(items_)); }

  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  // Makes room for `count` more items after the end, without adding them.
  T* room(size_t count) {
    if (size_ + count >= capacity_) {
      capacity_ = 2 * size_ + count + 16;
      void* grown = realloc(static_cast<void*>(items_), capacity_ * sizeof(T));
      if (grown == nullptr) fail_out_of_memory();
      items_ = static_cast<T*>(grown);
    }
    return end();
  }
  // `size` must be within the room that has been made.
  void resize(size_t size) { size_ = size; }

  void push(T item) {
    *room(1) = item;
    ++size_;
  }
  void append(const T* items, size_t count) {
    memcpy(room(count), items, count * sizeof(T));
    size_ += count;
  }
  T pop() { return items_[--size_]; }

 private:
  T* items_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace plasma::runtime

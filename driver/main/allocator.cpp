// The `operator new` of the `plasma` program.
//
// Passes make millions of short vectors, so much of their time would go to `malloc` and to page
// faults. Here a thread cuts blocks, in the order that they are asked for, from regions that are
// faulted in at one go, and keeps the freed ones in a list for each size. Unlike a shared library
// such as mimalloc, this adds nothing to the start-up of a small run.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

#include <sys/mman.h>

namespace {

constexpr std::size_t largest_region = 1 << 20;
constexpr std::size_t largest_block = 64 << 10;  // Larger ones are left to `malloc`.

// Sizes go up by 16 to 128, and then in four steps to each power of two.
constexpr std::size_t class_of(std::size_t size) {
  if (size <= 128) return (size - 1) / 16;
  const std::size_t shift = std::bit_width(size - 1) - 3;
  return 4 * (shift - 4) + ((size - 1) >> shift);
}
constexpr std::size_t size_of(std::size_t size_class) {
  return size_class < 8 ? 16 * (size_class + 1) : (size_class % 4 + 5) << (size_class / 4 + 3);
}
constexpr std::size_t class_count = class_of(largest_block) + 1;
static_assert(size_of(class_of(129)) == 160 && size_of(class_count - 1) == largest_block);

// Its user has all from `next` on, which is aligned to 16 bytes.
struct Block {
  union {
    std::size_t size_class;  // While it is in use.
    Block* next_list;        // While it heads a list in the depot.
  };
  Block* next;
};
constexpr std::size_t header_size = offsetof(Block, next);

// Lists that threads have given up, so that what one frees another can use.
class Depot {
 public:
  void give(std::size_t size_class, Block* list) {
    if (list == nullptr) return;
    const std::scoped_lock lock(mutex_);
    list->next_list = lists_[size_class].exchange(list);
  }
  Block* take(std::size_t size_class) {
    if (lists_[size_class] == nullptr) return nullptr;
    const std::scoped_lock lock(mutex_);
    Block* list = lists_[size_class];
    if (list != nullptr) lists_[size_class] = list->next_list;
    return list;
  }

 private:
  std::mutex mutex_;
  std::array<std::atomic<Block*>, class_count> lists_{};
};
constinit Depot depot;

struct FreeList {
  Block* first;
  std::ptrdiff_t surplus;  // Blocks freed, less blocks taken.
};
constinit thread_local std::array<FreeList, class_count> free_lists{};
constinit thread_local char* uncut = nullptr;
constinit thread_local std::size_t uncut_size = 0;
constinit thread_local std::size_t region_size = 0;

struct Bequest {
  ~Bequest() {
    for (std::size_t size_class = 0; size_class < class_count; ++size_class) {
      depot.give(size_class, std::exchange(free_lists[size_class].first, nullptr));
    }
  }
};

[[gnu::noinline]] Block* refill(std::size_t size_class) {
  free_lists[size_class].surplus = 0;
  if (Block* list = depot.take(size_class)) return list;
  const std::size_t size = size_of(size_class);
  if (uncut_size < size) {
    [[maybe_unused]] thread_local const Bequest bequest;
    region_size = std::clamp(2 * region_size, 2 * largest_block, largest_region);
    void* region = mmap(nullptr, region_size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (region == MAP_FAILED) throw std::bad_alloc();
    uncut = static_cast<char*>(region) + header_size;
    uncut_size = region_size - header_size;
  }
  uncut_size -= size;
  return new (std::exchange(uncut, uncut + size)) Block{};
}

[[gnu::noinline]] void* allocate_large(std::size_t size) {
  auto* memory =
      static_cast<char*>(size <= PTRDIFF_MAX ? std::malloc(size + sizeof(Block)) : nullptr);
  if (memory == nullptr) throw std::bad_alloc();
  new (memory + header_size) Block{{class_count}};
  return memory + sizeof(Block);
}

}  // namespace

void* operator new(std::size_t size) {
  if (size > largest_block - header_size) return allocate_large(size);
  const std::size_t size_class = class_of(size + header_size);
  FreeList& list = free_lists[size_class];
  Block* block = list.first != nullptr ? list.first : refill(size_class);
  list = {block->next, list.surplus - 1};
  block->size_class = size_class;
  return static_cast<void*>(&block->next);
}

void operator delete(void* memory) noexcept {
  if (memory == nullptr) return;
  auto* block = reinterpret_cast<Block*>(static_cast<char*>(memory) - header_size);
  const std::size_t size_class = block->size_class;
  if (size_class == class_count) return std::free(static_cast<char*>(memory) - sizeof(Block));

  FreeList& list = free_lists[size_class];
  if (list.surplus * static_cast<std::ptrdiff_t>(size_of(size_class)) >
      std::ptrdiff_t{largest_block}) {
    depot.give(size_class, std::exchange(list, {}).first);
  }
  block->next = list.first;
  list = {block, list.surplus + 1};
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

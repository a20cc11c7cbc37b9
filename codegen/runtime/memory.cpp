#include "codegen/runtime/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "codegen/runtime/engine.h"

namespace plasma::runtime {
namespace {

constexpr size_t default_stack = gigabyte;
constexpr size_t most_heap = 13 * gigabyte;  // All that references reach, less the nursery.

Limits current_limits;

// Reads a size such as `512M`.
size_t size_setting(const char* name, size_t otherwise) {
  const char* text = getenv(name);
  if (text == nullptr || *text == '\0') return otherwise;
  char* suffix = nullptr;
  const size_t number = lesser(strtoull(text, &suffix, 10), gigabyte);
  const int letter = toupper(static_cast<unsigned char>(*suffix));
  const size_t unit = letter == 'K' ? kilobyte : letter == 'M' ? megabyte : gigabyte;
  if (isdigit(static_cast<unsigned char>(*text)) == 0 || (unit == gigabyte && letter != 'G') ||
      suffix[1] != '\0' || number * unit < megabyte) {
    fail("%s is `%s`, but must be a size of at least 1M, such as 512M or 2G", name, text);
  }
  return number * unit;
}

// Of the machine, or of the container.
size_t physical_memory() {
  const auto installed = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  size_t allowed = installed;
  if (FILE* file = fopen("/sys/fs/cgroup/memory.max", "re")) {
    if (fscanf(file, "%zu", &allowed) != 1) allowed = installed;
    fclose(file);
  }
  return lesser(installed, allowed);
}

// Roughly how much can be reserved. Under `ulimit -v`, that depends on what is taken already.
size_t free_address_space() {
  for (size_t bytes = 128 * gigabyte; bytes > megabyte; bytes -= bytes / 8) {
    if (char* memory = reserve(bytes)) {
      munmap(memory, bytes);
      return bytes;
    }
  }
  return 0;
}

void advise(const void* begin, const void* end, int advice) {
  const uintptr_t first = round_up(reinterpret_cast<uintptr_t>(begin), huge_page_bytes);
  const uintptr_t last = reinterpret_cast<uintptr_t>(end) / huge_page_bytes * huge_page_bytes;
  if (first < last) madvise(reinterpret_cast<void*>(first), last - first, advice);
}

}  // namespace

const Limits& limits() { return current_limits; }

void choose_limits() {
  const size_t addresses = free_address_space();
  const size_t memory = lesser(physical_memory(), addresses);
  const size_t stack = lesser(size_setting("PLASMA_STACK_LIMIT", lesser(default_stack, memory / 3)),
                              addresses / 4 * 3);
  // The nursery and the collector's tables need about a third as much again as the heap.
  const size_t heap =
      lesser(size_setting("PLASMA_HEAP_LIMIT", memory / 2), (addresses - stack) / 3 * 2);
  current_limits = {stack, lesser(heap, most_heap)};
}

char* reserve(size_t bytes, void* address) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* memory = mmap(address, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  if (address != nullptr && memory != address) {
    munmap(memory, bytes);
    return nullptr;
  }
  return static_cast<char*>(memory);
}

char* reserve_stack(size_t bytes) {
  char* memory = reserve(bytes);
  if (memory == nullptr) fail("there is not enough memory for a stack of %zu MB", bytes / megabyte);
  // It may grow from either end, and most never leave the small pages there.
  prefer_huge_pages(memory + lesser(bytes, huge_page_bytes),
                    memory + bytes - lesser(bytes, huge_page_bytes));
  return memory;
}

void prefer_huge_pages(const void* begin, const void* end) { advise(begin, end, MADV_HUGEPAGE); }
void give_back(const void* begin, const void* end) { advise(begin, end, MADV_DONTNEED); }

void fail_stack_overflow() {
  fail("stack overflow: the stack is limited to %zu MB (see PLASMA_STACK_LIMIT)",
       current_limits.stack / megabyte);
}

void fail_out_of_memory() {
  fail("out of memory: the heap is limited to %zu MB (see PLASMA_HEAP_LIMIT)",
       current_limits.heap / megabyte);
}

}  // namespace plasma::runtime

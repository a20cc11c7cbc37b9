#include "ast/base/name.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <mutex>
#include <span>
#include <utility>

#include "ast/base/containers.h"
#include "ast/base/hash.h"

namespace plasma {
namespace {

// Maps numbers to texts. It grows by chunks that double and never move, so reading takes no lock.
class Texts {
 public:
  std::string_view operator[](std::uint32_t number) const {
    const int chunk = chunk_of(number);
    return chunks_[chunk].load(std::memory_order_relaxed)[number - (1U << chunk)];
  }

  std::uint32_t add(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    const std::uint32_t number = ++last_;
    const int chunk = chunk_of(number);
    if (std::has_single_bit(number)) {
      chunks_[chunk] = std::allocator<std::string_view>().allocate(number);
    }
    if (room_.size() < text.size()) {
      const std::size_t size = std::max<std::size_t>(text.size(), 64 << 10);
      room_ = {std::allocator<char>().allocate(size), size};
    }
    chunks_[chunk][number - (1U << chunk)] = {room_.data(), text.copy(room_.data(), text.size())};
    room_ = room_.subspan(text.size());
    return number;
  }

 private:
  static int chunk_of(std::uint32_t number) { return 31 - std::countl_zero(number); }

  std::array<std::atomic<std::string_view*>, 32> chunks_{};
  // Apart from the above, which every thread reads all the time.
  alignas(64) std::mutex mutex_;
  std::span<char> room_;
  std::uint32_t last_ = 0;
};
constinit Texts texts;

// With its hash beside it, a number is told from others, and moved, without a look at its text.
struct Slot {
  std::uint32_t hash;
  std::uint32_t number;  // Zero if the slot is empty.

  bool holds(std::string_view text, std::uint32_t text_hash) const {
    return hash == text_hash && number != 0 && texts[number] == text;
  }
};

// Maps some of the texts to their numbers.
class alignas(64) Shard {
 public:
  Slot intern(std::string_view text, std::uint32_t hash) {
    const std::scoped_lock lock(mutex_);
    if (2 * count_ >= slots_.size()) grow();
    Slot& slot = probe(hash, [&](Slot other) { return other.holds(text, hash); });
    if (slot.number == 0) {
      slot = {hash, texts.add(text)};
      ++count_;
    }
    return slot;
  }

 private:
  // The slot that `is_wanted`, or else the empty one where it belongs.
  template <class Predicate>
  Slot& probe(std::size_t index, Predicate is_wanted) {
    for (;; ++index) {
      Slot& slot = slots_[index & (slots_.size() - 1)];
      if (slot.number == 0 || is_wanted(slot)) return slot;
    }
  }

  void grow() {
    const std::size_t size = std::max<std::size_t>(64, 2 * slots_.size());
    const std::span<Slot> older = std::exchange(slots_, {new Slot[size](), size});
    for (const Slot slot : older) {
      if (slot.number != 0) probe(slot.hash, [](Slot) { return false; }) = slot;
    }
    delete[] older.data();
  }

  std::mutex mutex_;
  std::span<Slot> slots_;  // Never freed, so names can be made while statics are destroyed.
  std::size_t count_ = 0;
};
constinit std::array<Shard, 64> shards;

std::uint32_t number_of(std::string_view text) {
  // Programs repeat their names, so most are found among the thread's recent ones, with no lock.
  constinit thread_local std::array<Slot, 2048> recent{};
  const std::uint64_t wide_hash = hash_bytes(text);
  const auto hash = static_cast<std::uint32_t>(wide_hash);
  Slot& guess = recent[hash % recent.size()];
  if (!guess.holds(text, hash))
    guess = shards[(wide_hash >> 32) % shards.size()].intern(text, hash);
  return guess.number;
}

}  // namespace

Name::Name(std::string_view text) : number_(text.empty() ? 0 : number_of(text)) {}

std::string_view Name::text() const { return empty() ? "" : texts[number_]; }

Name Name::qualifier() const {
  const std::size_t dot = text().rfind('.');
  return dot == std::string_view::npos ? Name() : Name(text().substr(0, dot));
}

std::string_view Name::last_part() const { return text().substr(text().rfind('.') + 1); }

Name Name::dot(Name member) const {
  if (empty()) return member;
  const std::string_view left = text();
  const std::string_view right = member.text();
  SmallVector<char, 128> joined(left.size() + 1 + right.size(), boost::container::default_init);
  joined[left.copy(joined.data(), left.size())] = '.';
  right.copy(&joined[left.size()] + 1, right.size());
  return Name({joined.data(), joined.size()});
}

}  // namespace plasma

#include "ast/base/name.h"

#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <memory_resource>
#include <mutex>
#include <string>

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
      chunks_[chunk] = memory_.allocate_object<std::string_view>(number);
    }
    char* copy = memory_.allocate_object<char>(text.size());
    std::memcpy(copy, text.data(), text.size());
    chunks_[chunk][number - (1U << chunk)] = {copy, text.size()};
    return number;
  }

 private:
  static int chunk_of(std::uint32_t number) { return 31 - std::countl_zero(number); }

  std::mutex mutex_;
  std::pmr::monotonic_buffer_resource buffer_;
  std::pmr::polymorphic_allocator<> memory_{&buffer_};
  std::array<std::atomic<std::string_view*>, 32> chunks_{};
  std::uint32_t last_ = 0;
};

struct TextHash {
  std::size_t operator()(std::string_view text) const { return hash_bytes(text); }
};

class Pool {
 public:
  std::string_view text(std::uint32_t number) const { return texts_[number]; }

  std::uint32_t number(std::string_view text) {
    // Programs repeat their names, so most are found among the thread's recent ones, with no lock.
    thread_local std::array<std::uint32_t, 4096> recent{};
    const std::uint64_t hash = hash_bytes(text);
    std::uint32_t& guess = recent[hash % recent.size()];
    if (guess == 0 || texts_[guess] != text) guess = intern(shards_[hash % shards_.size()], text);
    return guess;
  }

 private:
  struct Shard {
    std::mutex mutex;
    boost::unordered_flat_map<std::string_view, std::uint32_t, TextHash> numbers;
  };

  std::uint32_t intern(Shard& shard, std::string_view text) {
    const std::scoped_lock lock(shard.mutex);
    if (const std::uint32_t* known = find(shard.numbers, text)) return *known;
    const std::uint32_t number = texts_.add(text);
    shard.numbers.emplace(texts_[number], number);
    return number;
  }

  Texts texts_;
  std::array<Shard, 16> shards_;
};

// Never destroyed, so that names stay valid during the destruction of other statics.
Pool& pool() {
  static Pool& instance = *new Pool;
  return instance;
}

}  // namespace

Name::Name(std::string_view text) : number_(text.empty() ? 0 : pool().number(text)) {}

std::string_view Name::text() const { return empty() ? "" : pool().text(number_); }

Name Name::qualifier() const {
  const std::size_t dot = text().rfind('.');
  return dot == std::string_view::npos ? Name() : Name(text().substr(0, dot));
}

std::string_view Name::last_part() const { return text().substr(text().rfind('.') + 1); }

Name Name::dot(Name member) const {
  return empty() ? member : Name(std::string(text()).append(".").append(member.text()));
}

}  // namespace plasma

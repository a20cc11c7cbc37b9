// Choices that follow from a seed, and are the same with every standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace plasma::generator {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t limit) { return bits() % limit; }
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }
  bool percent(int chance) { return between(1, 100) <= chance; }

  template <class T>
  T one_of(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }
  template <class T>
  T one_of(const std::vector<T>& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

// Keeps one of the items that it is offered, each with a chance in proportion to its weight.
class Lottery {
 public:
  explicit Lottery(Random& random) : random_(random) {}

  // Whether this one replaces the winner so far.
  bool wins(std::size_t weight) {
    total_ += weight;
    return weight > 0 && random_.below(total_) < weight;
  }

 private:
  Random& random_;
  std::size_t total_ = 0;
};

}  // namespace plasma::generator

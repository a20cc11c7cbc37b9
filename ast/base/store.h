// Where nodes live. Every representation in the compiler is a store of plain structs that refer to
// each other by id, so it is compact, cheap to free, and can be copied or saved as it stands.
#pragma once

#include <cassert>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "ast/base/id.h"

namespace plasma {

// One arena for each of `Nodes`. The type of an id or a range chooses the arena.
// Adding a node invalidates references and spans into its arena, but never ids.
template <class... Nodes>
class Store {
 public:
  template <class T>
  std::vector<T>& all() {
    return std::get<std::vector<T>>(arenas_);
  }
  template <class T>
  const std::vector<T>& all() const {
    return std::get<std::vector<T>>(arenas_);
  }

  template <class T>
  std::uint32_t count() const {
    return static_cast<std::uint32_t>(all<T>().size());
  }
  template <class T>
  Range<T> ids() const {
    return {0, count<T>()};
  }
  // The nodes added since `count<T>()` was `mark`.
  template <class T>
  Range<T> since(std::uint32_t mark) const {
    return {mark, count<T>() - mark};
  }

  template <class T>
  T& operator[](Id<T> id) {
    assert(id.index < count<T>());
    return all<T>()[id.index];
  }
  template <class T>
  const T& operator[](Id<T> id) const {
    assert(id.index < count<T>());
    return all<T>()[id.index];
  }
  template <class T>
  std::span<T> operator[](Range<T> range) {
    return std::span(all<T>()).subspan(range.first, range.count);
  }
  template <class T>
  std::span<const T> operator[](Range<T> range) const {
    return std::span(all<T>()).subspan(range.first, range.count);
  }

  template <class T>
  Id<T> add(T node) {
    all<T>().push_back(std::move(node));
    return {count<T>() - 1};
  }
  // `nodes` must not lie in this store.
  template <class Container, class T = typename Container::value_type>
  Range<T> add_all(const Container& nodes) {
    const std::uint32_t mark = count<T>();
    all<T>().insert(all<T>().end(), nodes.begin(), nodes.end());
    return since<T>(mark);
  }

  // Empties the arenas but keeps their memory.
  void clear() { (all<Nodes>().clear(), ...); }

  auto fields() { return std::tie(all<Nodes>()...); }

 private:
  std::tuple<std::vector<Nodes>...> arenas_;
};

// A side table: one `Value` for each id of a `T`.
template <class T, class Value>
class IdMap {
 public:
  IdMap() = default;
  explicit IdMap(std::size_t size, const Value& initial = {}) : values_(size, initial) {}

  decltype(auto) operator[](Id<T> id) { return values_[id.index]; }
  decltype(auto) operator[](Id<T> id) const { return values_[id.index]; }

  std::size_t size() const { return values_.size(); }
  void reset(std::size_t size, const Value& initial = {}) { values_.assign(size, initial); }
  void grow(std::size_t size, const Value& initial = {}) { values_.resize(size, initial); }

  auto fields() { return std::tie(values_); }

 private:
  std::vector<Value> values_;
};

}  // namespace plasma

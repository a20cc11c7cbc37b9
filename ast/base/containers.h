// The general-purpose containers that the compiler uses beside the standard ones.
#pragma once

#include <cstddef>
#include <span>

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace plasma {

// Their order varies from run to run, so iterating over one must never decide any output.
template <class Key, class Value>
using HashMap = boost::unordered_flat_map<Key, Value>;
template <class Key>
using HashSet = boost::unordered_flat_set<Key>;

// A vector that needs no allocation while it is short.
template <class T, std::size_t Inline = 8>
using SmallVector = boost::container::small_vector<T, Inline>;

template <class T, std::size_t Inline>
std::span<const T> view(const SmallVector<T, Inline>& items) {
  return {items.data(), items.size()};
}

// The value under `key`, or null.
template <class Map, class Key>
auto* find(Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace plasma

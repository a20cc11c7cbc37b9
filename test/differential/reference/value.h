// Values that know their own types, and live until the program ends.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "core/ir/module.h"

namespace plasma::reference {

// A function or a constructor, in a module that declares it.
struct Callee {
  const core::Module* module;
  const core::Function* function;
};

using Int = std::int64_t;
struct Object;
using Value = Variant<Int, double, char32_t, const std::string*, Object*>;
using Values = std::vector<Value>;

// A constructor with its fields, a function with its leading arguments, or an array.
struct Object {
  Callee head;  // Null for an array.
  Values parts;
};

template <class T>
T get(const Value& value) {
  return boost::variant2::get<T>(value);
}

// Thrown at a run-time error.
struct Stop {
  std::string message;
};

// Thrown when a program has had its share of time or memory.
struct Exhausted {};

// All that a program's primitives can see.
class World {
 public:
  World(Callee no, Callee yes, std::size_t most_steps)
      : no_{no}, yes_{yes}, steps_left_(most_steps) {}

  void spend(std::size_t amount) {
    if (amount > steps_left_) throw Exhausted();
    steps_left_ -= amount;
  }

  Value make(bool holds) { return holds ? &yes_ : &no_; }
  Value make(std::string text) {
    spend(text.size() / 8);
    return &strings_.emplace_back(std::move(text));
  }
  Value make(Callee head, Values parts) {
    spend(parts.size());
    return &objects_.emplace_back(Object{head, std::move(parts)});
  }

  // Gives no value or one.
  Values compute(Name primitive, const Values& operands);

  std::string output;

 private:
  Object no_;
  Object yes_;
  std::size_t steps_left_;
  std::deque<std::string> strings_;
  std::deque<Object> objects_;
};

}  // namespace plasma::reference

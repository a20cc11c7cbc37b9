#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "test/differential/generator/type.h"

namespace plasma::generator {

// A recipe whose holes are filled.
struct Use {
  std::string form;  // Has `@` for each argument.
  Type signature;
};

// A way to make values of other values: a function, a constructor, an operator or an idiom.
struct Recipe {
  // Has `@` for each argument, and `~` where a `!` goes if there is an effect. If it is just a
  // name, then it is called with all the arguments, and is also a function value.
  std::string form;
  Type signature;
  std::size_t weight = 0;

  bool is_name() const { return form.find_first_of("@~[(") == std::string::npos; }
  // With places for the arguments, even if it is just a name.
  std::string call() const;
  Use use(const Bindings& bindings) const;
};
using Recipes = std::vector<Recipe>;

// The first constructor of each type is not recursive.
const Recipes& builtin_constructors();
const Recipes& library_recipes();
// These can end the program.
const Recipes& risky_recipes();
// What may follow `output NAME =`.
const Recipes& reductions();

// Mutable things are no type's values, since pure code could not make one. Each is made by a
// statement, and then has these recipes, with its name in place of `#`.
struct Store {
  Recipe make;  // Its results say what it holds.
  Recipes uses;
};
const std::vector<Store>& stores();

}  // namespace plasma::generator

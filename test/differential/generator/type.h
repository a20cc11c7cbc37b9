// Types, as the generator sees them. They share nothing with the compiler's.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ast/base/name.h"

namespace plasma::generator {

// Up to `io`, each allows those before it.
enum class Effect : std::uint8_t {
  none,
  reads,
  writes,
  ledger,  // A resource of the program's own, as well as memory.
  io,
  given,  // `uses 'r`, seen from inside its function.
  any,    // `uses 'r`, seen from outside.
};

bool allows(Effect caller, Effect callee);

struct Type;
using Types = std::vector<Type>;

// A variable or a hole whose name starts with `k` stands only for types that can be compared.
struct Type {
  enum class Form : std::uint8_t {
    named,     // Tuples have the name `Tuple`.
    variable,  // A type parameter, seen from inside its function.
    hole,      // One seen from outside.
    function,
  };

  Form form = Form::named;
  Name name;
  Types arguments;  // Or a function's parameters.
  Types results;
  Effect effect = Effect::none;

  bool is_function() const { return form == Form::function; }
  bool operator==(const Type&) const = default;
};

Type named(std::string_view name, Types arguments = {});
Type function_type(Types params, Types results, Effect effect = Effect::none);

// Reads a short notation, such as `List(a) [a -> b any] -> Tuple(Int b) any`. A letter is a hole,
// brackets hold a function type, and its effect comes last.
Type parse_signature(std::string_view text);

// As Plasma writes them.
std::string spell(const Type& type);
std::string spell_effect_and_results(const Type& function);

// Data types that hold functions have names that end in `Code`.
bool is_comparable(const Type& type);
bool has_hole(const Type& type);

// Turns these variables into holes.
Type generalise(Type type, const Types& variables);

// What holes stand for.
class Bindings {
 public:
  // Whether `type` is an instance of `pattern`. If not, some holes may be left bound.
  bool match(const Type& pattern, const Type& type);
  bool match(const Types& patterns, const Types& types);
  Type apply(Type pattern) const;

  const Type* find(Name hole) const;
  void bind(Name hole, Type type) { holes_.emplace_back(hole, std::move(type)); }

  Effect effect = Effect::any;

 private:
  std::vector<std::pair<Name, Type>> holes_;
};

}  // namespace plasma::generator

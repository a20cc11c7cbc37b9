// Chooses types. Most are ones that are about already, so that values flow from place to place.
#include "test/differential/generator/generator.h"

namespace plasma::generator {

Type Generator::any_type(int depth) {
  if (!variables_.empty() && random_.percent(50)) {
    return pick_variable([](const Type&) { return true; })->type;
  }
  return random_.percent(65) ? random_.one_of(favourites_) : new_type(depth);
}

Type Generator::new_type(int depth) {
  if (depth <= 0 || random_.percent(40)) {
    return named(random_.one_of({"Int", "Int", "Bool", "String", "String", "Float", "CodePoint"}));
  }
  const auto part = [&] { return any_type(depth - 1); };
  switch (random_.below(14)) {
    case 0:
    case 1:
      return named("List", {part()});
    case 2:
    case 3:
      return named("Maybe", {part()});
    case 4:
      return named("Result", {part(), part()});
    case 5:
      return named("Array", {part()});
    case 6:
    case 7:
      return named("Tuple", any_types(2, 3, depth - 1));
    case 8:
      return random_.percent(50) ? named("Tuple", any_types(6, 6, 0))
                                 : named("Map.Map", {comparable_type(), part()});
    case 9:
    case 10:
      return data_types_.empty() ? part() : data_instance(depth - 1);
    default:
      return function_value_type(depth - 1);
  }
}

Type Generator::data_instance(int depth) {
  Type data = random_.one_of(data_types_);
  for (Type& argument : data.arguments) argument = any_type(depth);
  return data;
}

Type Generator::comparable_type() {
  for (;;) {
    if (Type type = any_type(1); is_comparable(type)) return type;
  }
}

Type Generator::function_value_type(int depth) {
  const Effect effect = random_.percent(40) ? context_.effect : Effect::none;
  const Types params = any_types(random_.one_of({0, 1, 1, 1}), 2, depth);
  return function_type(params, result_types(effect, depth), effect);
}

Types Generator::any_types(int least, int most, int depth) {
  Types types(random_.between(least, most));
  for (Type& type : types) type = any_type(depth);
  return types;
}

Types Generator::result_types(Effect effect, int depth) {
  if (random_.percent(effect == Effect::none ? 2 : 30)) return {};
  return random_.percent(85) ? Types{any_type(depth)} : any_types(2, random_.one_of({2, 5}), depth);
}

void Generator::fill_holes(const Type& pattern, Bindings& bindings) {
  if (pattern.form == Type::Form::hole && bindings.find(pattern.name) == nullptr) {
    bindings.bind(pattern.name, is_comparable(pattern) ? comparable_type() : any_type(1));
  }
  for (const Type& part : pattern.arguments) fill_holes(part, bindings);
  for (const Type& part : pattern.results) fill_holes(part, bindings);
}

std::vector<Use> Generator::constructors_of(const Type& type) const {
  std::vector<Use> found;
  for (const Recipe& constructor : constructors_) {
    if (Bindings bindings; bindings.match(constructor.signature.results[0], type)) {
      found.push_back(constructor.use(bindings));
    }
  }
  return found;
}

std::string Generator::annotation(const Type& type) {
  for (const Variable& alias : aliases_) {
    if (alias.type == type) return alias.name;
  }
  return spell(type);
}

}  // namespace plasma::generator

#include <algorithm>

#include "test/differential/generator/generator.h"

namespace plasma::generator {

Draft Generator::statements(int most) {
  Draft all;
  for (int count = random_.between(0, most); count > 0 && context_.depth > 0 && spend(); --count) {
    all += revealed([&] { return statement(); });
  }
  may_bang_ = true;
  return all;
}

Draft Generator::statement() {
  if (context_.effect != Effect::none && random_.percent(35)) {
    const Types none;
    if (allows(context_.effect, Effect::writes) && random_.percent(20)) return store();
    if (const std::optional<Use> use = pick(recipes_, &none)) return call(*use) + '\n';
  }
  switch (random_.below(context_.depth > 1 ? 14 : 7)) {
    case 0:
    case 1:
      return name_results(*pick(recipes_, nullptr));
    case 7:
    case 8:
      return branching_assignment();
    case 9:
      return fill("if (@) @\n", {expression(bool_type), block([&] { return ending(); })});
    case 10:
    case 11:
      return loop();
    case 12:
      return functions(true);
    case 13:
      if (random_.percent(70)) return block_import();
      return fill("if (@ % 7 == 6) {\ndie(@)\n}\n", {expression(int_type), leaf(string_type)});
    default:
      return assignment();
  }
}

Draft Generator::block(const std::function<Draft()>& last) {
  const Scope scope(*this);
  return fill("{\n@@}", {statements(2), last()});
}

Draft Generator::branches(const std::function<Draft()>& last) {
  // The `!` of a condition is counted apart from those in the blocks.
  const auto branch = [&] {
    Draft written = block(last);
    may_bang_ = false;
    return written;
  };
  if (random_.percent(50)) return match(branch) + '\n';
  Draft chain;
  do {
    chain += fill("if (@) @ else ", {expression(bool_type), branch()});
  } while (random_.percent(20));
  return chain + branch() + '\n';
}

Draft Generator::ending() {
  if (context_.depth > 1 && spend() && random_.percent(25)) {
    return branches([&] { return ending(); });
  }
  return returned();
}

Draft Generator::assignment() {
  const Types types = random_.percent(85) ? Types{any_type()} : any_types(2, 3);
  const Draft right = values(types);
  Drafts left;
  for (const Type& type : types) left.push_back(irrefutable(type));
  return fill("@ = @\n", {join(left), right});
}

// Ends a branch that gives no variable its value.
Draft Generator::departure() {
  return random_.percent(75) ? returned() : fill("die(@)\n", {leaf(string_type)});
}

Draft Generator::branching_assignment() {
  const Types types = any_types(1, 2);
  Drafts names;
  Draft declarations;
  for (std::size_t count = types.size(); count > 0; --count) {
    declarations += "var " + names.emplace_back(fresh("v")) + '\n';
  }
  bool is_assigned = false;
  const auto assign = [&] {
    if (std::exchange(is_assigned, true) && random_.percent(15)) return departure();
    return fill("@ = @\n", {join(names), values(types)});
  };
  Draft choice = branches(assign);
  if (random_.percent(25)) {
    may_bang_ = false;
    choice = fill("if (@ % 7 == 6) @ else {\n@}\n",
                  {expression(int_type), block([&] { return departure(); }), choice});
  }
  for (std::size_t index = 0; index < types.size(); ++index) introduce(names[index], types[index]);
  return declarations + choice;
}

Draft Generator::name_results(const Use& use) {
  const Draft called = call(use);
  Drafts names;
  for (const Type& type : use.signature.results) names.push_back("var " + bind(type));
  return (names.empty() ? "" : join(names) + " = ") + called + '\n';
}

// Where it may, this goes on to print the statement's variables, or to call them.
Draft Generator::revealed(const Writer& statement) {
  std::size_t index = variables_.size();
  may_bang_ = true;
  Draft all = statement();
  for (; index < variables_.size() && context_.effect == Effect::io; ++index) {
    const auto [name, type] = variables_[index];
    may_bang_ = false;
    if (is_comparable(type)) {
      all += removable(fill("print!($\"@ = {@}\\n\")\n", {name, name}));
    } else if (type.is_function() && allows(context_.effect, type.effect)) {
      all += removable(name_results(Recipe{name, type}.use({})));
    }
  }
  return removable(all);
}

// The optimiser works these out by itself, at whatever extremes the literals have.
Draft Generator::literal_operations() {
  Draft all;
  for (int count = 0; count < 8; ++count) {
    const Recipe recipe = random_.one_of(library_recipes());
    if (has_hole(recipe.signature) || recipe.signature.results.size() != 1) continue;
    Drafts operands;
    for (const Type& type : recipe.signature.arguments) operands.push_back(literal(type));
    all += removable(fill("print!(show(@))\n", {fill(recipe.use({}).form, operands)}));
  }
  return all;
}

Draft Generator::store() {
  const auto& [make, uses] = stores()[random_.below(stores().size())];
  Bindings bindings;
  fill_holes(make.signature, bindings);
  const std::string name = fresh("store");
  const Draft made = call(make.use(bindings));
  for (Recipe recipe : uses) {
    replace_all(recipe.form, "#", name);
    recipes_.push_back({recipe.form, bindings.apply(recipe.signature), recipe.weight});
  }
  return fill("var @ = @\n", {name, made});
}

Draft Generator::block_import() {
  const std::string name = fresh("larger");
  recipes_.push_back({name, function_type({int_type, int_type}, {int_type}), 20});
  return fill("import Std.Int.max as @\n", {name});
}

Draft Generator::loop_input(Types& items) {
  if (random_.percent(40)) {
    items.push_back(int_type);
    const Use range{random_.one_of({"1..@ % 12", "@ % 3..6", "-3..@ % 90",
                                    "Int.greatest - Int.modulo(@, 4)..Int.greatest"}),
                    function_type({int_type}, {})};
    return call(range);
  }
  const Type collection{.name = Name(random_.one_of({"List", "List", "Array"}))};
  const Variable* variable =
      pick_variable([&](const Type& held) { return held.name == collection.name; });
  items.push_back(variable != nullptr ? variable->type.arguments[0] : any_type(1));
  return expression(named(collection.name.text(), {items.back()}));
}

Draft Generator::loop() {
  Variables outputs;
  Draft written;
  {
    const Scope scope(*this);
    may_bang_ = false;
    Types items;
    Drafts inputs{loop_input(items)};
    if (random_.percent(30)) inputs.push_back(loop_input(items));
    const Types carried = any_types(0, 2);
    const Drafts initial = expressions(carried);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      inputs[index].insert(0, irrefutable(items[index]) + " <- ");
    }

    Draft body;
    Drafts next;
    for (std::size_t index = 0; index < carried.size(); ++index) {
      body += fill("accumulator @ @ initial @\n",
                   {bind(carried[index]), next.emplace_back(fresh("v")), initial[index]});
    }
    body += statements(2);
    for (std::size_t index = 0; index < carried.size(); ++index) {
      body += fill("@ = @\n", {next[index], expression(carried[index])});
      introduce(next[index], carried[index]);
      outputs.push_back({fresh("v"), carried[index]});
      body += removable(fill("output @ = value of @\n", {outputs.back().name, next[index]}));
    }
    for (int count = random_.between(0, 2); count > 0; --count) {
      const Use reduction = *pick(reductions(), nullptr);
      outputs.push_back({fresh("v"), reduction.signature.results[0]});
      body += removable(
          fill("output @ = @@\n", {outputs.back().name, call(reduction),
                                   random_.percent(30) ? " where " + expression(bool_type) : ""}));
    }
    written = fill("for [@] {\n@}\n", {join(inputs), body});
  }
  for (const auto& [name, type] : outputs) introduce(name, type);
  return written;
}

}  // namespace plasma::generator

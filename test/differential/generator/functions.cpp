// Named functions, at the top level and nested, and the shapes of recursion that the optimiser
// looks for.
#include <algorithm>

#include "test/differential/generator/generator.h"

namespace plasma::generator {
namespace {

Type seen_from_outside(const Type& signature, const Types& variables, bool is_nested) {
  const std::function<void(Type&)> free_effects = [&](Type& type) {
    if (type.effect == Effect::given) type.effect = Effect::any;
    std::ranges::for_each(type.arguments, free_effects);
    std::ranges::for_each(type.results, free_effects);
  };
  Type outside = generalise(signature, variables);
  if (!is_nested) free_effects(outside);
  return outside;
}

}  // namespace

// Writes a group that may call each other. It gives the text of nested ones, and declares others.
Draft Generator::functions(bool is_nested) {
  Group group;
  for (int count = random_.one_of({0, 0, 0, 0, 1, 1, 2}); count > 0; --count) {
    group.variables.push_back({Type::Form::variable, Name(fresh(random_.one_of({"t", "k"})))});
  }
  {
    const Scope scope(*this);
    if (!is_nested) {
      using enum Effect;
      context_.effect =
          random_.one_of({none, none, none, none, none, io, io, writes, ledger, given});
    }
    for (const Type& variable : group.variables) bind(variable);
    if (random_.percent(60)) choose_measure(group);
    const int size = group.measure ? random_.one_of({1, 1, 1, 2, 2, 3}) : 1;
    for (int index = 0; index < size; ++index) add_member(group, is_nested);
  }

  Draft nested;
  for (const Variable& member : group.members) {
    if (!is_nested) budget_ = random_.one_of({0, 4, 10, 25, 60});
    const Draft written = definition(member, group, is_nested);
    is_nested ? void(nested += removable(written)) : declare(member.name, written);
  }

  const char* bound = group.is_bushy ? "5" : random_.one_of({"7", "7", "30", "200"});
  for (const auto& [name, signature] : group.members) {
    Recipe recipe{name, seen_from_outside(signature, group.variables, is_nested), 70};
    if (group.measure == int_type) {
      recipe.form = recipe.call();
      recipe.form.insert(recipe.form.find('@') + 1, fill(" % @", {bound}));
    }
    recipes_.push_back(recipe);
  }
  return nested;
}

void Generator::choose_measure(Group& group) {
  const auto is_recursive = [&](const Type& type) {
    return std::ranges::any_of(constructors_of(type), [&](const Use& constructor) {
      return std::ranges::count(constructor.signature.arguments, type.name, &Type::name) > 0;
    });
  };
  Type type = !data_types_.empty() && random_.percent(50) ? data_instance(1) : any_type();
  if (!is_recursive(type)) type = random_.percent(55) ? int_type : named("List", {type});
  group.is_bushy = type.name.text() != "List" && random_.percent(type == int_type ? 25 : 70);
  group.measure = type;
}

void Generator::add_member(Group& group, bool is_nested) {
  Types params = any_types(0, random_.one_of({1, 2, 2, 3, 9}));
  if (random_.percent(25)) params.push_back(function_value_type(1));
  // There is no other way to come by a value of such a type, or to give `'r` a meaning.
  params.insert(params.begin(), group.variables.begin(), group.variables.end());
  if (context_.effect == Effect::given) {
    params.push_back(function_type({any_type(1)}, result_types(Effect::given, 1), Effect::given));
  }
  if (group.measure) params.insert(params.begin(), *group.measure);

  Types results = result_types(context_.effect);
  if (group.measure && random_.percent(50))
    results = {random_.one_of({int_type, named("List", {int_type}), *group.measure})};
  if (!group.members.empty() && random_.percent(80)) results = group.members[0].type.results;
  group.members.push_back({is_nested ? fresh("f") : fresh_in_module("f"),
                           function_type(params, results, context_.effect)});
}

void Generator::enter(const Type& signature) {
  const std::string_view result =
      signature.results.size() == 1 ? signature.results[0].name.text() : "";
  context_ = {.effect = signature.effect,
              .results = signature.results,
              .can_pass_on = result == "Maybe" || result == "Result",
              .depth = context_.depth};
}

Draft Generator::definition(const Variable& member, const Group& group, bool is_nested) {
  const Scope scope(*this);
  enter(member.type);
  context_.depth = is_nested ? std::max(context_.depth, 2) : random_.between(3, 6);
  const std::size_t first = variables_.size();
  Drafts params;
  for (const Type& type : member.type.arguments) {
    params.push_back(fill("@ : @", {bind(type), annotation(type)}));
  }
  const Draft plain = fill("{\nreturn @\n}", {join(all_plainest(member.type.results))});
  const Draft body = group.measure ? recursive_body(Variable(variables_[first]), group)
                                   : block([&] { return ending(); });
  return fill("func @(@)@ @\n",
              {std::string(Name(member.name).last_part()), join(params),
               spell_effect_and_results(member.type), replaceable(body, plain, 0)});
}

Draft Generator::recursive_body(const Variable& measure, const Group& group) {
  const auto rest = [&] { return block([&] { return ending(); }); };
  if (measure.type == int_type) {
    const Draft base = rest();
    allow_recursion({measure.name + " - 1", int_type}, group);
    return fill("{\nif (@ <= 0) @ else @\n}", {measure.name, base, rest()});
  }
  Draft arms;
  for (const auto& [form, signature] : constructors_of(measure.type)) {
    const Scope scope(*this);
    ++context_.depth;
    Drafts fields;
    for (const Type& type : signature.arguments) {
      const std::string name = bind(type);
      fields.push_back("var " + name);
      if (type.name == measure.type.name) allow_recursion({name, type}, group);
    }
    arms += fill("@ -> @\n", {fill(form, fields), rest()});
  }
  return fill("{\nmatch (@) {\n@}\n}", {measure.name, arms});
}

void Generator::allow_recursion(const Variable& smaller, const Group& group) {
  for (const auto& [name, signature] : group.members) {
    const bool is_polymorphic = smaller.type != *group.measure || random_.percent(15);
    const Type general = is_polymorphic ? generalise(signature, group.variables) : signature;
    Bindings bindings;
    if (!bindings.match(general.arguments[0], smaller.type)) continue;
    Recipe recipe{name, bindings.apply(general), 60};
    recipe.form = recipe.call();
    recipe.form.replace(recipe.form.find('@'), 1, smaller.name);
    recipe.signature.arguments.erase(recipe.signature.arguments.begin());
    context_.recursions.push_back(recipe);
    if (group.is_bushy) recipes_.push_back(recipe);
  }
}

Draft Generator::returned() {
  may_bang_ = true;
  const Types results = context_.results;
  if (context_.recursions.empty() || random_.percent(10)) return "return " + values(results) + '\n';

  const std::optional<Use> alike = pick(context_.recursions, &results);
  budget_ = std::max(budget_, 3);
  if (alike && results.size() == 1 && random_.percent(80)) {
    const auto step = [&] { return around(*alike); };
    const bool can_choose = alike->signature.effect == Effect::none;
    return "return " + (can_choose && random_.percent(30) ? choice(step) : step()) + '\n';
  }
  if (alike && random_.percent(60)) {
    return fill(results.empty() ? "@\nreturn\n" : "return @\n", {call(*alike)});
  }
  const Scope scope(*this);
  ++context_.depth;
  const Draft first = name_results(*pick(context_.recursions, nullptr));
  may_bang_ = true;
  return first + "return " + values(results) + '\n';
}

// The call in tail position, or as an operand of something that gives the same type.
Draft Generator::around(const Use& recursion) {
  const Type& type = recursion.signature.results[0];
  Draft whole = call(recursion);
  std::vector<Use> frames = constructors_of(type);
  frames.push_back({"@", function_type({type}, {})});
  if (type == int_type || type.name.text() == "Float") {
    for (const char* form : {"(@ + @)", "(@ + @)", "(@ * @)", "(@ - @)"}) {
      frames.push_back({form, function_type({type, type}, {})});
    }
  }
  if (type == string_type) frames.push_back({"(@ ++ @)", function_type({type, type}, {})});
  if (type == bool_type) frames.push_back({"(@ and @)", function_type({type, type}, {})});

  for (int layers = random_.one_of({1, 1, 2, 3}); layers > 0;) {
    const auto [form, signature] = random_.one_of(frames);
    if (signature.arguments.empty()) continue;
    const std::size_t place = random_.below(signature.arguments.size());
    if (signature.arguments[place] != type) continue;
    Drafts parts = expressions(signature.arguments);
    parts[place] = whole;
    whole = replaceable(fill(form, parts), plainest(type), 0);
    --layers;
  }
  return whole;
}

}  // namespace plasma::generator

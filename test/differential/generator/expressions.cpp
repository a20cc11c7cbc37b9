// Each expression is bracketed as far as it needs to be, so that it may stand anywhere.
#include <algorithm>
#include <utility>

#include "test/differential/generator/generator.h"

namespace plasma::generator {
namespace {

std::size_t size_of(const Type& type) {
  std::size_t size = 1;
  for (const Type& part : type.arguments) size += size_of(part);
  for (const Type& part : type.results) size += size_of(part);
  return size;
}

}  // namespace

Generator::Scope::Scope(Generator& owner)
    : owner_(owner),
      context_(owner.context_),
      variables_(owner.variables_.size()),
      recipes_(owner.recipes_.size()) {
  --owner.context_.depth;
}

Generator::Scope::~Scope() {
  owner_.context_ = std::move(context_);
  owner_.variables_.resize(variables_);
  owner_.recipes_.resize(recipes_);
}

Draft Generator::expression(const Type& type) {
  const bool is_leaf = context_.depth <= 0 || !spend() || random_.percent(20);
  const int depth = std::exchange(context_.depth, context_.depth - random_.between(1, 2));
  const Draft full = is_leaf ? leaf(type) : compound(type);
  context_.depth = depth;
  return replaceable(full, plainest(type), size_of(type) + type.name.text().size());
}

Draft Generator::compound(const Type& type) {
  if (context_.can_pass_on && random_.percent(15)) {
    Type wrapped = context_.results[0];
    wrapped.arguments[0] = type;
    return expression(wrapped) + '?';
  }
  if (random_.percent(18)) return '(' + choice([&] { return expression(type); }) + ')';
  if (type.is_function() && random_.percent(70)) return function_value(type);
  const Types results{type};
  const std::optional<Use> use = pick(recipes_, &results);
  return use ? call(*use) : leaf(type);
}

Draft Generator::leaf(const Type& type) {
  const Variable* variable = pick_variable([&](const Type& held) {
    if (!held.is_function() || !type.is_function()) return held == type;
    return held.arguments == type.arguments && held.results == type.results &&
           allows(type.effect, held.effect);
  });
  if (variable != nullptr && random_.percent(80)) {
    return variable->name == "zero" ? "(zero + " + literal(type) + ')' : variable->name;
  }
  for (const Variable& constant : constants_) {
    if (constant.type == type && random_.percent(50)) return constant.name;
  }
  return literal(type);
}

Draft Generator::literal(const Type& type) {
  const std::string_view name = type.name.text();
  if (name == "Int") {
    if (random_.percent(75))
      return std::to_string(random_.between(0, random_.one_of({3, 12, 300})));
    if (random_.percent(20)) return fmt::format("0x{:x}", random_.bits());
    return random_.one_of({"(-1)", "(-1)", "(-2)", "(-8)", "63", "64", "32767", "65536",
                           "2147483647", "2147483648", "(-2147483648)", "(-2147483649)",
                           "4294967295", "4294967296", "9223372036854775807",
                           "(-9223372036854775808)"});
  }
  if (name == "Float") {
    return random_.one_of({"0.0", "(-0.0)", "1.0", "(-1.0)", "2.0", "0.1", "2.5", "(-7.25)",
                           "1.0e19", "1.5e300", "4.0e-310", "(0.0 / 0.0)", "Float.infinity"});
  }
  if (name == "String") {
    return random_.one_of({R"("")", R"("a")", R"("é")", R"("ab")", R"("abc")", R"("two\nlines")",
                           R"("\"q\"\\")", R"("日本語")", R"("nul\u{0}\u{1F600}")",
                           R"("a string that is longer than thirty-two bytes")"});
  }
  if (name == "CodePoint") {
    return random_.one_of({R"("\u{0}")", R"("a")", R"("é")", R"("😀")"});
  }
  if (type.is_function()) return function_value(type);

  // Only the first constructor is sure to come to an end.
  const std::vector<Use> constructors = constructors_of(type);
  if (context_.depth < -2 || !spend()) return plainest(type);
  if (name == "Array") return call({"[: @, @ :]", function_type({2, type.arguments[0]}, {})});
  return constructors.empty() ? plainest(type) : call(random_.one_of(constructors));
}

Draft Generator::plainest(const Type& type) {
  if (type.form == Type::Form::variable) {
    return std::ranges::find(variables_, type, &Variable::type)->name;
  }
  if (type.is_function()) {
    return fill("(\\@ -> {\nreturn @\n})",
                {join(Drafts(type.arguments.size(), "_")), join(all_plainest(type.results))});
  }
  static const std::map<std::string_view, std::string_view> basics{
      {"Int", "0"},   {"Float", "0.0"},   {"String", "\"\""},        {"CodePoint", "\"a\""},
      {"List", "[]"}, {"Array", "[: :]"}, {"Map.Map", "Map.empty()"}};
  if (const auto found = basics.find(type.name.text()); found != basics.end()) {
    return Draft(found->second);
  }
  const Use first = constructors_of(type).front();
  return fill(first.form, all_plainest(first.signature.arguments));
}

Drafts Generator::all_plainest(const Types& types) {
  Drafts parts;
  for (const Type& type : types) parts.push_back(plainest(type));
  return parts;
}

Drafts Generator::expressions(const Types& types) {
  Drafts parts;
  for (const Type& type : types) parts.push_back(expression(type));
  return parts;
}

// Only where a statement ends with them, since they are not bracketed.
Draft Generator::values(const Types& types) {
  if (types.size() > 1 && context_.depth > 0) {
    if (random_.percent(25)) return choice([&] { return join(expressions(types)); });
    if (const std::optional<Use> use = pick(recipes_, &types)) return call(*use);
  }
  return join(expressions(types));
}

Draft Generator::choice(const std::function<Draft()>& branch) {
  if (random_.percent(50)) return match(branch);
  Draft chain;
  do {
    chain += fill("if @ then @ else ", {expression(bool_type), branch()});
  } while (random_.percent(15));
  return chain + branch();
}

Draft Generator::function_value(const Type& type) {
  const Recipe* chosen = nullptr;
  Lottery lottery(random_);
  lottery.wins(40);
  for (const Recipe& recipe : recipes_) {
    if (recipe.is_name() && Bindings().match(recipe.signature, type) &&
        lottery.wins(recipe.weight)) {
      chosen = &recipe;
    }
  }
  return chosen != nullptr ? chosen->form : lambda(type);
}

Draft Generator::lambda(const Type& type) {
  const Scope scope(*this);
  const bool may_bang = may_bang_;
  enter(type);
  context_.can_pass_on = false;
  // However deep it lies, it should do something with its parameters.
  context_.depth = std::max(context_.depth, context_.depth >= -1 ? 1 : -1);
  Drafts params;
  for (const Type& param : type.arguments) {
    params.push_back(param.name.text() == "Tuple" ? irrefutable(param) : bind(param));
  }
  may_bang_ = true;
  const Draft body = type.results.size() == 1 && random_.percent(80)
                         ? expression(type.results[0])
                         : block([&] { return ending(); });
  may_bang_ = may_bang;
  return fill("(\\@ -> @)", {join(params), body});
}

// The later a variable was declared, the likelier it is.
const Generator::Variable* Generator::pick_variable(const std::function<bool(const Type&)>& fits) {
  const Variable* chosen = nullptr;
  Lottery lottery(random_);
  for (std::size_t weight = 0; const Variable& variable : variables_) {
    if (fits(variable.type) && lottery.wins(++weight)) chosen = &variable;
  }
  return chosen;
}

// One that may be called here, and that gives `results` unless that is null.
std::optional<Use> Generator::pick(const Recipes& recipes, const Types* results) {
  const Recipe* chosen = nullptr;
  Bindings bindings;
  Lottery lottery(random_);
  for (const Recipe& recipe : recipes) {
    Bindings found;
    if (results != nullptr && !found.match(recipe.signature.results, *results)) continue;
    const Effect effect = recipe.signature.effect;
    if (allows(effect_allowed(), effect == Effect::any ? found.effect : effect) &&
        lottery.wins(recipe.weight)) {
      chosen = &recipe;
      bindings = std::move(found);
    }
  }
  if (chosen == nullptr) return std::nullopt;
  return instantiate(*chosen, std::move(bindings));
}

Use Generator::instantiate(const Recipe& recipe, Bindings bindings) {
  if (bindings.effect == Effect::any) {
    bindings.effect = random_.percent(60) ? effect_allowed() : Effect::none;
  }
  for (const Type& param : recipe.signature.arguments) {
    if (!has_hole(param) || random_.percent(30)) continue;
    const Variable* variable =
        pick_variable([&](const Type& held) { return Bindings(bindings).match(param, held); });
    if (variable != nullptr) bindings.match(param, variable->type);
  }
  fill_holes(recipe.signature, bindings);
  return recipe.use(bindings);
}

Draft Generator::call(const Use& use) {
  if (use.signature.effect != Effect::none) may_bang_ = false;
  return fill(use.form, expressions(use.signature.arguments));
}

}  // namespace plasma::generator

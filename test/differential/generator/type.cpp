#include "test/differential/generator/type.h"

#include <algorithm>
#include <array>

#include "test/differential/generator/draft.h"

namespace plasma::generator {
namespace {

using Form = Type::Form;

class SignatureParser {
 public:
  explicit SignatureParser(std::string_view text) : rest_(text) {}

  Type signature() {
    Type function = function_type(types(), {});
    take("->");
    function.results = types();
    constexpr std::array<std::string_view, 6> effects{"reads", "writes", "", "io", "", "any"};
    for (std::size_t index = 0; index < effects.size() && !function.results.empty(); ++index) {
      if (function.results.back().name.text() != effects[index]) continue;
      function.effect = static_cast<Effect>(index + 1);
      function.results.pop_back();
    }
    return function;
  }

 private:
  bool take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  Types types() {
    Types found;
    for (take(" "); !rest_.empty() && rest_.find_first_of("-)]") != 0; take(" ")) {
      found.push_back(type());
    }
    return found;
  }

  Type type() {
    Type found;
    if (take("[")) {
      found = signature();
      take("]");
      return found;
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" ()]"));
    take(word);
    found = {word.size() == 1 ? Form::hole : Form::named, Name(word)};
    if (take("(")) {
      found.arguments = types();
      take(")");
    }
    return found;
  }

  std::string_view rest_;
};

std::string spell_all(const Types& types) {
  Drafts parts;
  for (const Type& type : types) parts.push_back(spell(type));
  return '(' + join(parts) + ')';
}

}  // namespace

bool allows(Effect caller, Effect callee) {
  if (callee == Effect::none || callee == Effect::any || callee == caller) return true;
  return callee < caller && caller <= Effect::io;
}

Type named(std::string_view name, Types arguments) {
  return {Form::named, Name(name), std::move(arguments)};
}

Type function_type(Types params, Types results, Effect effect) {
  return {Form::function, {}, std::move(params), std::move(results), effect};
}

Type parse_signature(std::string_view text) { return SignatureParser(text).signature(); }

std::string spell(const Type& type) {
  const std::string name(type.name.text());
  if (type.is_function())
    return "func" + spell_all(type.arguments) + spell_effect_and_results(type);
  if (type.form != Form::named) return '\'' + name;
  if (name == "Tuple") return spell_all(type.arguments);
  return type.arguments.empty() ? name : name + spell_all(type.arguments);
}

std::string spell_effect_and_results(const Type& function) {
  constexpr std::array effects{"",
                               " observes Mutable.Memory",
                               " uses Mutable.Memory",
                               " uses (Mutable.Memory, M0.Ledger)",
                               " uses IO",
                               " uses 'r"};
  return effects.at(static_cast<int>(function.effect)) +
         (function.results.empty() ? "" : " -> " + spell_all(function.results));
}

bool is_comparable(const Type& type) {
  if (type.form != Form::named) return type.name.text().starts_with('k');
  return !type.name.text().ends_with("Code") && std::ranges::all_of(type.arguments, is_comparable);
}

bool has_hole(const Type& type) {
  return type.form == Form::hole || std::ranges::any_of(type.arguments, has_hole) ||
         std::ranges::any_of(type.results, has_hole);
}

Type generalise(Type type, const Types& variables) {
  if (std::ranges::find(variables, type) != variables.end()) type.form = Form::hole;
  for (Types* parts : {&type.arguments, &type.results}) {
    for (Type& part : *parts) part = generalise(std::move(part), variables);
  }
  return type;
}

bool Bindings::match(const Type& pattern, const Type& type) {
  if (pattern.form == Form::hole) {
    if (const Type* bound = find(pattern.name)) return *bound == type;
    if (is_comparable(pattern) && !is_comparable(type)) return false;
    bind(pattern.name, type);
    return true;
  }
  if (pattern.form != type.form || pattern.name != type.name) return false;
  if (pattern.effect == Effect::any && effect == Effect::any) effect = type.effect;
  return (pattern.effect == Effect::any ? effect : pattern.effect) == type.effect &&
         match(pattern.arguments, type.arguments) && match(pattern.results, type.results);
}

bool Bindings::match(const Types& patterns, const Types& types) {
  return std::ranges::equal(patterns, types,
                            [&](const Type& a, const Type& b) { return match(a, b); });
}

Type Bindings::apply(Type pattern) const {
  if (pattern.form == Form::hole && find(pattern.name) != nullptr) return *find(pattern.name);
  if (pattern.effect == Effect::any) pattern.effect = effect;
  for (Types* parts : {&pattern.arguments, &pattern.results}) {
    for (Type& part : *parts) part = apply(std::move(part));
  }
  return pattern;
}

const Type* Bindings::find(Name hole) const {
  const auto found = std::ranges::find(holes_, hole, &std::pair<Name, Type>::first);
  return found == holes_.end() ? nullptr : &found->second;
}

}  // namespace plasma::generator

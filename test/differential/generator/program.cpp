// Modules, and what they declare beside functions.
#include <algorithm>

#include "test/differential/generator/generate.h"
#include "test/differential/generator/generator.h"

namespace plasma::generator {

Draft generate(std::uint64_t seed) { return Generator(seed).program(); }

Draft Generator::program() {
  for (int index = random_.between(0, 2); index >= 0; --index) modules_[fmt::format("M{}", index)];
  declare("M0.Ledger", "resource Ledger from IO\n");

  // Each program lacks some of the recipes, so that the rest meet each other more often.
  recipes_ = constructors_ = builtin_constructors();
  const auto take_some = [&](const Recipes& recipes, int chance) {
    std::ranges::copy_if(recipes, std::back_inserter(recipes_),
                         [&](const Recipe&) { return random_.percent(chance); });
  };
  take_some(library_recipes(), random_.one_of({30, 60, 100}));
  take_some(risky_recipes(), random_.one_of({0, 0, 0, 20, 50}));

  favourites_ = {int_type, int_type, named("List", {int_type})};
  for (int count = random_.between(0, 3); count > 0; --count) data_type();
  if (random_.percent(30)) opaque_type();
  for (int count = random_.between(1, 3); count > 0; --count) favourites_.push_back(new_type(2));
  if (const Type type = new_type(2); random_.percent(30)) {
    const Name name(fresh_in_module("Alias"));
    aliases_.push_back({std::string(name.text()), type});
    declare(aliases_.back().name,
            fmt::format("type alias {} = {}\n", name.last_part(), spell(type)));
  }

  const std::size_t first_function = recipes_.size();
  // The optimiser and the native installer work differently on a large program.
  for (int count = random_.below(400) == 0 ? 150 : random_.between(2, 6); count > 0; --count) {
    if (random_.percent(15)) constant();
    functions(false);
  }
  const Recipes own(recipes_.begin() + static_cast<std::ptrdiff_t>(first_function), recipes_.end());

  enter(function_type({}, {int_type}, Effect::io));
  Draft body = literal_operations();
  // The compiler cannot know `zero`, and so must leave some of the work to the engines.
  introduce("zero", int_type);
  if (random_.percent(40)) body += revealed([&] { return store(); });
  for (const Recipe& function : own) {
    for (int count = random_.between(1, 2); count > 0; --count) {
      context_.depth = 3;
      budget_ = 12;
      body += revealed([&] { return name_results(instantiate(function, {})); });
    }
  }
  budget_ = 25;
  body += statements(6);
  const Draft entrypoint = fill(
      "entrypoint\nfunc main(words : List(String)) uses IO -> Int {\n"
      "var zero = @\n@return @\n}\n",
      {replaceable("List.length(words)", "0", 0), body, leaf(int_type)});

  Draft program = module("Main", entrypoint);
  for (const auto& [name, declarations] : modules_)
    program += removable(module(name, declarations));
  return program;
}

std::string Generator::fresh(std::string_view prefix) {
  return fmt::format("{}{}", prefix, ++names_);
}

// Declarations are scattered, so the imports are apt to form cycles.
std::string Generator::fresh_in_module(std::string_view prefix) {
  return fmt::format("M{}.{}", random_.below(modules_.size()), fresh(prefix));
}

void Generator::declare(const std::string& full_name, const Draft& declaration) {
  modules_[full_name.substr(0, full_name.find('.'))] += removable("export " + declaration);
}

Draft Generator::module(const std::string& name, Draft declarations) {
  replace_all(declarations, name + '.', "");
  Draft imports;
  const auto import = [&](std::string_view mention, const std::string& what) {
    if (declarations.find(mention) != Draft::npos) imports += removable("import " + what + '\n');
  };
  for (const auto& [other, unused] : modules_) {
    if (other != name) import("", other);
  }
  for (const std::string library :
       {"Array", "Float", "Int", "List", "Map", "Maybe", "Mutable", "String", "Table"}) {
    import(library + '.', fill("Std.@ as @", {library, library}));
  }
  import("reverse", "Std.List.reverse");
  std::string file = name;
  file[0] = 'm';
  return fill("//--- @.p\nmodule @\n@@", {file, name, imports, declarations});
}

void Generator::constant() {
  const Scope scope(*this);
  const std::string name = fresh_in_module("c");
  const Type type = any_type();
  enter(function_type({}, {type}));
  context_.can_pass_on = false;
  context_.depth = 3;
  budget_ = 8;
  declare(name, fill("const @ : @ = @\n",
                     {std::string(Name(name).last_part()), annotation(type), expression(type)}));
  constants_.push_back({name, type});
}

void Generator::data_type() {
  Types params;
  for (int count = random_.one_of({0, 0, 1, 1, 2}); count > 0; --count) {
    params.push_back({Type::Form::hole, Name(fresh("t"))});
  }
  const std::string stem = fresh_in_module("Data");
  const std::string module = stem.substr(0, stem.find('.') + 1);
  const bool holds_code = random_.percent(15);
  const Type self = named(holds_code ? stem + "Code" : stem, params);

  const auto field_type = [&](bool may_recur) {
    if (may_recur && random_.percent(40)) {
      Type inner = self;
      // With other arguments it is a nested type, which takes polymorphic recursion to walk.
      if (!params.empty() && random_.percent(15)) {
        inner.arguments[0] = random_.one_of({named("Tuple", {params[0], params[0]}),
                                             named("Maybe", {params[0]}), params.back(), int_type});
      }
      return random_.percent(85) ? inner
                                 : named(random_.one_of({"List", "Maybe", "Array"}), {inner});
    }
    if (!params.empty() && random_.percent(40)) return random_.one_of(params);
    if (!holds_code) return comparable_type();
    return random_.percent(50) ? function_value_type(1) : any_type(1);
  };

  const int count = random_.one_of({1, 1, 2, 2, 2, 3, 3, 4, 6});
  const bool is_recursive = count > 1 && random_.percent(60);
  const int most_fields = count == 1 ? 5 : random_.one_of({0, 2, 3, 3, 4});
  Variables shared;  // Fields that every constructor has.
  for (int left = count == 1 ? random_.between(1, 5) : random_.between(-3, 1); left > 0; --left) {
    shared.push_back({fresh("field"), field_type(false)});
  }
  for (const auto& [name, type] : shared) {
    recipes_.push_back({"@." + name, function_type({self}, {type}), 8});
    recipes_.push_back({"(@ with (" + name + " = @))", function_type({self, type}, {self}), 10});
  }

  Drafts written;
  for (int index = 0; index < count; ++index) {
    Variables fields = shared;
    for (int left = random_.between(0, count == 1 ? 0 : most_fields); left > 0; --left) {
      const auto place = static_cast<std::ptrdiff_t>(random_.below(fields.size() + 1));
      fields.insert(fields.begin() + place,
                    {fresh("field"), field_type(is_recursive && index > 0)});
    }
    Types types;
    Drafts parts;
    for (const auto& [name, type] : fields) {
      types.push_back(type);
      parts.push_back(name + " : " + spell(type));
    }
    const std::string name = constructor_name(module, self, types);
    written.push_back(fields.empty() ? name : name + '(' + join(parts) + ')');
    constructors_.push_back({module + name + (fields.empty() ? "~" : ""),
                             function_type(types, {self}), fields.empty() ? 10U : 40U});
    recipes_.push_back(constructors_.back());
  }
  declare(stem, fill("type @ = @\n", {spell(self), join(written, " | ")}));

  data_types_.push_back(self);
  Bindings bindings;
  fill_holes(self, bindings);
  favourites_.push_back(bindings.apply(self));
}

// It may be the name of another type's constructor, if the number of fields tells the two apart.
std::string Generator::constructor_name(const std::string& module, const Type& type,
                                        const Types& fields) {
  Draft form = random_.one_of(constructors_).form;
  const auto is_too_alike = [&](const Recipe& other) {
    return other.form == form && (other.signature.results[0] == type ||
                                  other.signature.arguments.size() == fields.size());
  };
  const bool can_share = form.starts_with(module) && !form.ends_with('~') && !fields.empty() &&
                         std::ranges::none_of(constructors_, is_too_alike);
  return can_share ? form.substr(module.size()) : fresh("Make");
}

// Other modules hold, compare and show its values, and cannot see how they are made.
void Generator::opaque_type() {
  const std::string name = fresh_in_module("Sealed");
  const std::string module = name.substr(0, name.find('.') + 1);
  const auto named_here = [&](Draft text) {
    replace_all(text, "#", name.substr(module.size()));
    return text;
  };
  declare(name, named_here("opaque type #('t) = Even#(even : 't) | Odd#(rest : Int, odd : 't)\n"));
  declare(name, named_here("func seal#(n : Int, x : 't) -> #('t) {\n"
                           "return if n % 2 == 0 then Even#(x) else Odd#(n, x)\n}\n"));
  declare(name, named_here("func open#(sealed : #('t)) -> 't {\n"
                           "return match (sealed) {\nEven#(var x) | Odd#(_, var x) -> x\n}\n}\n"));
  const Draft sealed = named_here(module + "seal#(@, @)");
  recipes_.push_back(
      {named_here(module + "open#(" + sealed + ')'), parse_signature("Int a -> a"), 6});
  recipes_.push_back({"show(" + sealed + ')', parse_signature("Int k -> String"), 10});
  recipes_.push_back(
      {'(' + sealed + " < " + sealed + ')', parse_signature("Int k Int k -> Bool"), 10});
}

}  // namespace plasma::generator

// The generator works from the type that it wants to an expression of that type, after Pałka and
// others, "Testing an Optimising Compiler by Generating Random Lambda Terms".
//
// A function calls only earlier ones, or those of its own group with a first argument that is
// smaller than its own. Only constructors share their names.
#pragma once

#include <map>
#include <optional>

#include "test/differential/generator/draft.h"
#include "test/differential/generator/random.h"
#include "test/differential/generator/recipes.h"

namespace plasma::generator {

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  Draft program();

 private:
  struct Variable {
    std::string name;
    Type type;
  };
  using Variables = std::vector<Variable>;

  // What holds at the place that is being written.
  struct Context {
    Effect effect = Effect::none;
    Types results;
    bool can_pass_on = false;  // With `?`.
    Recipes recursions;        // For `returned`, which makes at most one on any path.
    int depth = 0;             // How much more the code may nest.
  };

  // Goes one level deeper. At its end, the context and the names in scope are as they were.
  class Scope {
   public:
    explicit Scope(Generator& owner);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    Generator& owner_;
    Context context_;
    std::size_t variables_;
    std::size_t recipes_;
  };

  struct Pattern {
    std::string form;  // Empty for `_`.
    Type type;
    std::vector<Pattern> parts;
    bool is_choice = false;  // Then its parts are the alternatives.
    std::string binding;
  };
  using Patterns = std::vector<Pattern>;

  // Functions that may call each other.
  struct Group {
    Variables members;            // A name is in full, unless the function is nested.
    Types variables;              // Each member has a parameter of each of these types.
    std::optional<Type> measure;  // Of each one's first parameter, if they are recursive.
    bool is_bushy = false;        // A round may make many calls.
  };

  using Writer = std::function<Draft()>;

  bool spend() { return budget_-- > 0; }
  Effect effect_allowed() const { return may_bang_ ? context_.effect : Effect::none; }

  // program.cpp
  std::string fresh(std::string_view prefix);
  std::string fresh_in_module(std::string_view prefix);
  void declare(const std::string& full_name, const Draft& declaration);
  Draft module(const std::string& name, Draft declarations);
  void constant();
  void data_type();
  std::string constructor_name(const std::string& module, const Type& type, const Types& fields);
  void opaque_type();

  // choose_types.cpp
  Type any_type(int depth = 2);
  Type new_type(int depth);
  Type data_instance(int depth);
  Type comparable_type();
  Type function_value_type(int depth);
  Types any_types(int least, int most, int depth = 2);
  Types result_types(Effect effect, int depth = 2);
  void fill_holes(const Type& pattern, Bindings& bindings);
  std::vector<Use> constructors_of(const Type& type) const;
  std::string annotation(const Type& type);

  // expressions.cpp
  Draft expression(const Type& type);
  Draft compound(const Type& type);
  Draft leaf(const Type& type);
  Draft literal(const Type& type);
  Draft plainest(const Type& type);
  Drafts all_plainest(const Types& types);
  Drafts expressions(const Types& types);
  Draft values(const Types& types);
  Draft choice(const Writer& branch);
  Draft function_value(const Type& type);
  Draft lambda(const Type& type);
  const Variable* pick_variable(const std::function<bool(const Type&)>& fits);
  std::optional<Use> pick(const Recipes& recipes, const Types* results);
  Use instantiate(const Recipe& recipe, Bindings bindings);
  Draft call(const Use& use);

  // patterns.cpp
  Draft match(const Writer& arm);
  Patterns cases_of(const Type& type, std::size_t room, bool is_refutable);
  Pattern widen(const Pattern& pattern, const Patterns& peers);
  static bool covers(const Pattern& pattern, const Pattern& value);
  void name_parts(Pattern& pattern);
  static Draft write(const Pattern& pattern);
  Draft irrefutable(const Type& type);
  std::string bind(const Type& type);
  void introduce(const std::string& name, const Type& type);

  // statements.cpp
  Draft statements(int most);
  Draft statement();
  Draft block(const Writer& last);
  Draft branches(const Writer& last);
  Draft ending();
  Draft assignment();
  Draft departure();
  Draft branching_assignment();
  Draft name_results(const Use& use);
  Draft revealed(const Writer& statement);
  Draft literal_operations();
  Draft store();
  Draft block_import();
  Draft loop_input(Types& items);
  Draft loop();

  // functions.cpp
  Draft functions(bool is_nested);
  void choose_measure(Group& group);
  void add_member(Group& group, bool is_nested);
  void enter(const Type& signature);
  Draft definition(const Variable& member, const Group& group, bool is_nested);
  Draft recursive_body(const Variable& measure, const Group& group);
  void allow_recursion(const Variable& smaller, const Group& group);
  Draft returned();
  Draft around(const Use& recursion);

  Random random_;
  std::size_t names_ = 0;
  std::map<std::string, Draft> modules_;
  Recipes constructors_;
  Types data_types_;  // With holes.
  Types favourites_;
  Variables aliases_;
  Variables constants_;

  Variables variables_;
  Recipes recipes_;
  Context context_;
  int budget_ = 0;         // Once it is spent, the function ends as plainly as it can.
  bool may_bang_ = false;  // The statement has no `!` yet.
};

inline const Type int_type = named("Int");
inline const Type bool_type = named("Bool");
inline const Type string_type = named("String");

}  // namespace plasma::generator

// What the pre-core passes report.
#pragma once

#include <string>
#include <string_view>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::precore::messages {

using Text = std::string_view;

// Names and modules.

// Nothing of this name is in scope. Check its spelling. A name from another module needs that
// module's name before it, and a variable lives only to the end of the block that declares it.
inline constexpr Message<Text, Name> unknown_name{"E0201", "there is no {} named `{}` here"};

// A qualified name starts with a module that this one does not import. Add the import.
inline constexpr Message<Name> not_imported{"E0202", "the module `{}` is not imported"};

// The module has nothing of this name. Check its spelling.
inline constexpr Message<Name, Text, Name> no_such_member{"E0203", "`{}` has no {} named `{}`"};

// The module keeps this name to itself. Write `export` before its declaration there. The
// constructors and fields of an `export opaque` type stay private.
inline constexpr Message<Name, Name> private_member{"E0204", "`{}` is private to `{}`"};

// Two imports bring in this name, and neither hides the other. Rename one with `as`.
inline constexpr Message<Name> ambiguous_name{"E0205", "`{}` is ambiguous"};

// A module declares each name once. Only constructors of different types may share one.
inline constexpr Message<Name> duplicate_name{"E0206", "`{}` is declared twice"};

// Two imports in one scope give the same name to a module. Remove one, or rename it with `as`.
inline constexpr Message<Name> duplicate_import{"E0207", "`{}` is imported twice"};

// A module's own names are in scope already. Remove the import.
inline constexpr Message<> self_import{"E0208", "a module cannot import itself"};

// A generic type needs one argument for each of its parameters, as in `List(Int)`.
inline constexpr Message<Name, std::string, std::size_t> wrong_type_arity{
    "E0209", "`{}` takes {}, but is given {}"};

// A type or alias can use only the type variables that it lists after its name, and a constant
// can use none. Resource variables belong to functions alone.
inline constexpr Message<Name> unbound_variable{"E0210", "`'{}` is not declared"};

// Importers must be able to name every type and resource in what they import. Export that too,
// with `export opaque` to hide what it is made of.
inline constexpr Message<Name, Text, Name> private_in_export{
    "E0211", "`{}` is exported, but mentions the private {} `{}`"};

// Every resource descends from `IO`, and an alias must stand for a type of finite size. For a
// recursive type, declare a `type` with constructors.
inline constexpr Message<Text, Name> circular{"E0212", "the {} `{}` is defined by itself"};

// A program starts at a function that takes nothing, or the command line as a `List(String)`, and
// returns its exit code.
inline constexpr Message<Name> wrong_entrypoint{"E0213", "`{}` cannot be an entrypoint"};

// A C function takes Int, Float, Bool and String values, and gives at most one.
inline constexpr Message<std::string> wrong_foreign_type{
    "E0214", "a foreign function cannot take or give `{}`"};

// Only the compiler's own library declares types without constructors.
inline constexpr Message<> foreign_type{"E0215", "a type cannot be foreign"};

// `pragma foreign_include("file.h")` names one C header. It is allowed for the sake of programs for
// the Mercury implementation, and has no effect.
inline constexpr Message<Name> wrong_pragma{"E0216", "`{}` takes one string"};

// The compiler ignores a pragma that it does not know. The only one is `foreign_include`.
inline constexpr Message<Name> unknown_pragma{"W0217", "unknown pragma `{}`"};

// Other modules see a constant's type without compiling its value, so only a number or a string can
// do without one. Write `const name : Type = value`.
inline constexpr Message<Name> untyped_constant{"E0218", "the constant `{}` needs a type"};

// Importers read an exported alias without following the imports of its module. Write out any
// alias of another module that it uses, and qualify any type or resource that was imported alone.
inline constexpr Message<Name> unportable_alias{"E0219", "the alias `{}` cannot be exported"};

// A field is read or changed by name only if every constructor of its type has it, with the same
// type. Otherwise use `match`.
inline constexpr Message<Name, Name> partial_field{
    "E0220", "not every constructor of `{}` has the same field `{}`"};

// A resource variable stands for whatever a function value uses or observes. Write `uses 'r`.
inline constexpr Message<> observed_variable{"E0221", "a resource variable goes after `uses`"};

// Nothing in the module mentions this import. Remove it.
inline constexpr Message<> unused_import{"W0222", "this import is never used"};

// Nothing else mentions this function or constant, and it is not exported. Remove it, export it, or
// start its name with `_`.
inline constexpr Message<Text, Name> unused_function{"W0223", "the {} `{}` is never used"};

// A value's header has room to tell this many constructors apart. Group them into several types.
inline constexpr Message<Name, std::size_t> too_many_constructors{
    "E0230", "`{}` has more than {} constructors"};

// With its aliases written out, this type would pass the limit on nesting. Make one of the aliases
// a `type` with a constructor.
inline constexpr Message<int> alias_too_deep{"E0231", "this alias nests more than {} deep"};

// Variables and branches.

// A variable cannot have the name of another that is in scope. Choose a new name.
inline constexpr Message<Name> shadowed_variable{"E0301", "there is already a variable named `{}`"};

// While this variable is in scope, expressions cannot mention the constructor. Choose a new name.
inline constexpr Message<Name> shadowed_constructor{"W0302", "`{}` hides a constructor"};

// A variable gets its value once. Declare a new variable for the new value.
inline constexpr Message<Name> initialised_twice{"E0303", "`{}` already has a value"};
inline constexpr Text never_changes =
    "variables never change: declare a new one with `var`, or compare with `==`";
inline constexpr Text never_changes_in_loop =
    "variables never change: carry a value from round to round in an `accumulator`";

// A variable is read before it has a value. Initialise it first, on every path.
inline constexpr Message<Name> uninitialised{"E0304", "`{}` has no value yet"};

// A nested function takes the values of the variables that it reads. They need those values where
// the function is written, and wherever it is mentioned.
inline constexpr Message<Name> uninitialised_capture{
    "E0305", "this function needs `{}`, which has no value yet"};

// When one branch initialises an outer variable, so must every branch that does not return.
inline constexpr Message<Name> partly_initialised{"E0306", "not every branch initialises `{}`"};

// A nested function or a loop body may run any number of times, so it cannot give an outer variable
// its one value. Return the value, or make it an `output` of the loop.
inline constexpr Message<Name, Text> foreign_initialisation{
    "E0307", "`{}` is declared outside this {}, and cannot be initialised in it"};

// A function with results must end in `return`, or in `die`, on every path.
inline constexpr Message<Text> missing_return{"E0308", "{} can end without returning a value"};

// Effects happen in the order of the statements, so each has at most one. Give the result of one
// call to a variable first.
inline constexpr Message<> several_bangs{"E0309", "a statement can make only one `!` call"};

// Whichever alternative of `A | B` fits, the arm's variables need values. Bind each once in each.
inline constexpr Message<Name> uneven_alternatives{"E0310",
                                                   "`{}` must be bound once in every alternative"};

// In `accumulator total0 total initial 0`, each round must initialise `total`, which is the next
// round's `total0`.
inline constexpr Message<Name> accumulator_not_set{"E0311", "the loop never initialises `{}`"};

// An output is the list, array, concat_list, sum, product, min or max of each round's value, or the
// last `value` of an accumulator.
inline constexpr Message<Name> unknown_reduction{"E0312", "there is no reduction named `{}`"};

// A loop may run no rounds, and only an accumulator has a value then. It takes no `where`.
inline constexpr Message<> not_an_accumulator{
    "E0313", "`value of` takes just the name of one of this loop's accumulators"};

// Nothing reads this variable. Write `_` in its place, or start its name with `_`.
inline constexpr Message<Name> unused_variable{"W0314", "the variable `{}` is never used"};

// After `as` comes the variable that gets the whole value: `[_ | _] as var list`.
inline constexpr Message<> as_needs_variable{"E0315", "`as` must be followed by a variable"};

}  // namespace plasma::precore::messages

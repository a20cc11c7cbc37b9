// What the checks on core report.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::core::messages {

using Text = std::string_view;

// Types.

// A call passes one argument for each parameter, and a pattern has one part for each field.
inline constexpr Message<Text, Text, std::size_t> wrong_argument_count{
    "E0401", "{} takes {}, but is given {}"};

// A call, a `return` and each branch of a choice must give as many values as their place needs.
// Results cannot be dropped in silence: write `_ = f!()` to ignore one.
inline constexpr Message<Text, Text, Text> wrong_value_count{"E0402", "{} gives {}, but {}"};

// The value's type is not the one that its place needs. Nothing is converted without a call.
inline constexpr Message<Text, Text, Text> wrong_type{"E0403", "{} should be {}, but this is {}"};

// The two sides of an operator, the items of a list, the branches of a choice and the rounds of a
// loop must each agree on one type.
inline constexpr Message<Text, Text, Text> different_types{"E0404",
                                                           "{} have different types: {} and {}"};

// A pattern can match only values of its own type.
inline constexpr Message<Text, Text> wrong_pattern{"E0405",
                                                   "this pattern is for {}, but the value is {}"};

// Only a function can be called.
inline constexpr Message<Text> not_a_function{"E0406", "this is {}, which is not a function"};

// The value's type has no field of this name, or keeps its fields private. To use the fields of
// another module's type, import that module.
inline constexpr Message<Text, Text> no_such_field{"E0407", "{} has no field named `{}`"};

// The value would have to hold something of its own type, as in `[x | x]`. For a recursive type,
// declare a `type` with constructors.
inline constexpr Message<> infinite_type{"E0408", "the type of this would have to contain itself"};

// A type variable of a nested function differs from call to call, so no variable outside that
// function can have it in its type.
inline constexpr Message<Text> escaping_type{
    "E0409", "this would be {}, whose type variable belongs to a nested function"};

// Types may nest 2,000 deep. Wrap some of the layers in a `type` with a constructor.
inline constexpr Message<std::size_t> type_too_deep{"E0410",
                                                    "the type of this nests more than {} deep"};

// `value?` returns a `None` or an `Error` from the function that it is in, so that function must
// return one `Maybe`, or one `Result` with the same type of error.
inline constexpr Message<Text, Text> cannot_pass_on{"E0411", "`?` would return {} here, but {}"};

// `==`, `!=`, `<` and the other orderings, `compare`, `hash`, `show` and interpolation work on data
// that has no functions or mutable arrays in it. That holds too within the generic functions that
// a value is passed to.
inline constexpr Message<Text, Text> not_comparable{"E0412", "{} cannot be {}"};

// Resources.

// A function may use or observe only the resources that it declares, and the parts of those. Add
// the resource to its `uses` or `observes`.
inline constexpr Message<Text, Text, Text> undeclared_effect{
    "E0501", "this call {} `{}`, which {} does not declare"};

// A call that uses or observes a resource is written with `!`, as in `print!("hello")`.
inline constexpr Message<Text, Text> missing_bang{"E0502", "this call {} `{}`, so it needs a `!`"};

// A `!` marks a call that uses or observes a resource, and this one does neither. Remove it.
inline constexpr Message<> needless_bang{"W0503", "this call has no effects, so it needs no `!`"};

// A function value can go only where its effects are allowed. Add them to the function type that is
// expected there, or write `uses 'r` in it to allow any.
inline constexpr Message<Text, Text> effect_not_allowed{"E0504",
                                                        "a function that {} `{}` cannot go here"};

// A resource variable of a nested function differs from call to call, so a function with those
// effects cannot be given to a variable from outside, which might keep it for another call. Pass
// that variable as an argument, or name the resource variable in the outer function's signature.
inline constexpr Message<Name, Name> escaping_effect{
    "E0505", "`{}` would be given a function that uses `{}`, which belongs to a nested function"};

// Matches.

// A match needs an arm for every value, and `PATTERN = value` needs a pattern that cannot fail. An
// arm with a guard covers nothing.
inline constexpr Message<Text, Text> missing_case{"E0601", "this {} does not cover `{}`"};

// Earlier arms take every value that this one could. Remove it, or move it up.
inline constexpr Message<> unreachable_arm{"E0602", "this arm is never reached"};

// Some sets of patterns need a number of tests that grows exponentially. Split the match into
// smaller ones, one inside another.
inline constexpr Message<> match_too_complex{"E0603", "this match is too complex to compile"};

}  // namespace plasma::core::messages

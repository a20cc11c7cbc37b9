#include "test/differential/generator/recipes.h"

#include "test/differential/generator/draft.h"

namespace plasma::generator {
namespace {

struct Row {
  std::size_t weight;
  const char* form;
  const char* signature;

  Recipe recipe() const { return {form, parse_signature(signature), weight}; }
};

Recipes table(std::initializer_list<Row> rows) {
  Recipes recipes;
  for (const Row& row : rows) recipes.push_back(row.recipe());
  return recipes;
}

}  // namespace

std::string Recipe::call() const {
  return is_name() ? form + "~(" + places(signature.arguments.size()) + ')' : form;
}

Use Recipe::use(const Bindings& bindings) const {
  Use use{call(), bindings.apply(signature)};
  replace_all(use.form, "~", use.signature.effect == Effect::none ? "" : "!");
  return use;
}

// clang-format off
const Recipes& builtin_constructors() {
  static const Recipes recipes = table({
      { 4, "False~",              "-> Bool"},
      { 4, "True~",               "-> Bool"},
      { 6, "[]",                  "-> List(a)"},
      {40, "[@ | @]",             "a List(a) -> List(a)"},
      {10, "None~",               "-> Maybe(a)"},
      {40, "Some",                "a -> Maybe(a)"},
      {40, "Ok",                  "a -> Result(a b)"},
      {20, "Error",               "b -> Result(a b)"},
      {60, "(@, @)",              "a b -> Tuple(a b)"},
      {60, "(@, @, @)",           "a b c -> Tuple(a b c)"},
      {60, "(@, @, @, @, @, @)",  "a b c d e f -> Tuple(a b c d e f)"},
  });
  return recipes;
}

const Recipes& library_recipes() {
  static const Recipes recipes = table({
      {30, "(@ + @)",                           "Int Int -> Int"},
      {20, "(@ - @)",                           "Int Int -> Int"},
      {12, "(@ * @)",                           "Int Int -> Int"},
      { 6, "(@ - @ * @ + @)",                   "Int Int Int Int -> Int"},
      { 5, "(-@)",                              "Int -> Int"},
      { 4, "(@ / Int.bit_or(@, 1))",            "Int Int -> Int"},
      { 4, "(@ % Int.bit_or(@, 2))",            "Int Int -> Int"},
      { 3, "(@ / 2)",                           "Int -> Int"},
      { 2, "(@ / -1)",                          "Int -> Int"},
      { 2, "(@ / 1000003)",                     "Int -> Int"},
      { 3, "(@ % 8)",                           "Int -> Int"},
      { 3, "(@ % -7)",                          "Int -> Int"},
      { 2, "Builtin.int_add",                   "Int Int -> Int"},
      { 2, "Builtin.int_and",                   "Int Int -> Int"},
      { 2, "Builtin.int_xor",                   "Int Int -> Int"},
      { 2, "Builtin.int_comp",                  "Int -> Int"},
      { 2, "Builtin.int_lshift",                "Int Int -> Int"},
      { 2, "Builtin.int_rshift",                "Int Int -> Int"},
      { 2, "Int.shift_right",                   "Int Int -> Int"},
      { 2, "Int.min",                           "Int Int -> Int"},
      { 2, "Int.abs",                           "Int -> Int"},
      { 2, "Float.to_int",                      "Float -> Int"},
      { 2, "codepoint_to_number",               "CodePoint -> Int"},
      { 2, "String.length",                     "String -> Int"},
      { 8, "hash",                              "k -> Int"},
      { 5, "compare",                           "k k -> Int"},

      {20, "(@ + @)",                           "Float Float -> Float"},
      {10, "(@ - @)",                           "Float Float -> Float"},
      {10, "(@ * @ + @)",                       "Float Float Float -> Float"},
      {10, "(@ / @)",                           "Float Float -> Float"},
      { 5, "(-@)",                              "Float -> Float"},
      {15, "Float.from_int",                    "Int -> Float"},
      { 3, "Float.sqrt",                        "Float -> Float"},
      { 3, "Float.abs",                         "Float -> Float"},
      { 3, "Float.floor",                       "Float -> Float"},
      { 3, "Float.round",                       "Float -> Float"},
      { 3, "Float.max",                         "Float Float -> Float"},

      {15, "(@ < @)",                           "Int Int -> Bool"},
      { 8, "(@ <= @)",                          "Int Int -> Bool"},
      { 8, "(@ > @)",                           "Int Int -> Bool"},
      { 8, "(@ >= @)",                          "Int Int -> Bool"},
      { 8, "(@ == @)",                          "Int Int -> Bool"},
      { 8, "(@ != @)",                          "Int Int -> Bool"},
      {15, "(@ % 2 == 0)",                      "Int -> Bool"},
      { 8, "(@ == @)",                          "k k -> Bool"},
      { 4, "(@ != @)",                          "k k -> Bool"},
      { 4, "(@ < @)",                           "k k -> Bool"},
      { 2, "(@ <= @)",                          "k k -> Bool"},
      { 2, "(@ > @)",                           "k k -> Bool"},
      { 4, "(@ >= @)",                          "k k -> Bool"},
      {10, "(@ and @)",                         "Bool Bool -> Bool"},
      {10, "(@ or @)",                          "Bool Bool -> Bool"},
      { 4, "(@ or @ and not @)",                "Bool Bool Bool -> Bool"},
      { 8, "(not @)",                           "Bool -> Bool"},
      { 2, "Builtin.bool_and",                  "Bool Bool -> Bool"},
      { 2, "Builtin.bool_or",                   "Bool Bool -> Bool"},

      {30, "(@ ++ @)",                          "String String -> String"},
      { 8, "(@ ++ @ ++ @)",                     "String String String -> String"},
      {20, "show",                              "k -> String"},
      {15, "$\"<{@} {@}>\"",                    "k String -> String"},
      { 8, "int_to_string",                     "Int -> String"},
      { 4, "codepoint_to_string",               "CodePoint -> String"},
      { 4, "String.take",                       "String Int -> String"},
      { 4, "String.drop",                       "String Int -> String"},
      { 3, "String.join",                       "List(String) String -> String"},
      { 2, "String.repeat(@, @ % 40)",          "String Int -> String"},
      {20, "String.code_points",                "String -> List(CodePoint)"},
      {20, "strpos_prev(string_end(@))",        "String -> Maybe(CodePoint)"},
      {20, "Builtin.int_to_codepoint(1000 + @ % 900)", "Int -> CodePoint"},
      { 1, "String.fold",                       "String a [a CodePoint -> a any] -> a any"},

      {25, "[@, @, @]",                         "a a a -> List(a)"},
      { 8, "[@]",                               "a -> List(a)"},
      { 8, "[@, @ | @]",                        "a a List(a) -> List(a)"},
      {20, "List.range(@ % 3, 5 + @ % 9)",      "Int Int -> List(Int)"},
      { 4, "List.range(1, @ % 200)",            "Int -> List(Int)"},
      {12, "List.map",                          "List(a) [a -> b any] -> List(b) any"},
      { 6, "List.filter",                       "List(a) [a -> Bool any] -> List(a) any"},
      { 3, "List.filter_map",                   "List(a) [a -> Maybe(b) any] -> List(b) any"},
      { 3, "List.concat_map",                   "List(a) [a -> List(b) any] -> List(b) any"},
      { 6, "List.append",                       "List(a) List(a) -> List(a)"},
      { 3, "reverse",                           "List(a) -> List(a)"},
      { 3, "List.take",                         "List(a) Int -> List(a)"},
      { 6, "Array.to_list(Array.map~(Array.from_list(@), @))", "List(a) [a -> b any] -> List(b) any"},
      { 3, "List.sort",                         "List(k) -> List(k)"},
      { 9, "List.zip",                          "List(a) List(b) -> List(Tuple(a b))"},
      { 5, "List.partition",                    "List(a) [a -> Bool any] -> List(a) List(a) any"},
      { 4, "List.fold",                         "List(a) b [b a -> b any] -> b any"},
      {10, "List.each",                         "List(a) [a -> any] -> any"},
      { 8, "List.all~(List.map(@, @), @)",      "List(a) [a -> Int] [Int -> Bool any] -> Bool any"},
      { 8, "List.take(List.map(@, @), 2)",      "List(Int) [Int -> a] -> List(a)"},
      { 3, "List.any",                          "List(a) [a -> Bool any] -> Bool any"},
      { 4, "List.length",                       "List(a) -> Int"},
      { 4, "List.sum(List.map(@, @))",          "List(a) [a -> Int] -> Int"},
      { 4, "List.sum",                          "List(Int) -> Int"},
      { 8, "List.first",                        "List(a) -> Maybe(a)"},
      { 5, "List.find",                         "List(a) [a -> Bool any] -> Maybe(a) any"},

      {30, "[: @, @, @ :]",                     "a a a -> Array(a)"},
      {10, "Array.from_list",                   "List(a) -> Array(a)"},
      {10, "Array.build~(Int.modulo(@, 9), @)", "Int [Int -> a any] -> Array(a) any"},
      { 2, "Array.repeat(@, Int.modulo(@, 300))", "a Int -> Array(a)"},
      { 8, "Array.map",                         "Array(a) [a -> b any] -> Array(b) any"},
      { 8, "Array.append",                      "Array(a) Array(a) -> Array(a)"},
      { 3, "Array.sort",                        "Array(k) -> Array(k)"},
      { 5, "Array.append([: @ :], @)[2..-1]",   "a Array(a) -> Array(a)"},
      { 4, "Array.to_list",                     "Array(a) -> List(a)"},
      { 6, "Array.get(@, @ % 4)",               "Array(a) Int -> Maybe(a)"},
      { 3, "Array.length",                      "Array(a) -> Int"},
      { 2, "Array.fold",                        "Array(a) b [b a -> b any] -> b any"},
      { 3, "[: @, @ :][1 + Int.modulo(@, 2)]",  "a a Int -> a"},
      { 2, "Array.append([: @ :], @)[-1]",      "a Array(a) -> a"},

      {40, "Map.insert",                        "Map.Map(k a) k a -> Map.Map(k a)"},
      {30, "Map.from_list",                     "List(Tuple(k a)) -> Map.Map(k a)"},
      {10, "Map.remove",                        "Map.Map(k a) k -> Map.Map(k a)"},
      { 1, "Map.get",                           "Map.Map(k a) k -> Maybe(a)"},

      { 3, "Maybe.or_default",                  "Maybe(a) a -> a"},
      { 6, "Maybe.map",                         "Maybe(a) [a -> b any] -> Maybe(b) any"},
      {15, "Maybe.to_result",                   "Maybe(a) b -> Result(a b)"},
      { 2, "@.first",                           "Tuple(a b) -> a"},
      { 2, "@.second",                          "Tuple(a b) -> b"},
      { 6, "(@ with (second = @))",             "Tuple(a b) b -> Tuple(a b)"},
      { 3, "@~(@)",                             "[a -> b any] a -> b any"},
      {60, "print~(show(@) ++ \"\\n\")",        "k -> io"},
      { 5, "print",                             "String -> io"},
  });
  return recipes;
}

const Recipes& risky_recipes() {
  static const Recipes recipes = table({
      { 6, "(@ / @)",                           "Int Int -> Int"},
      { 6, "(@ % @)",                           "Int Int -> Int"},
      {25, "(60 / (@ % 7 - 3))",                "Int -> Int"},
      { 1, "[: @, @, @ :][@ % 4]",              "a a a Int -> a"},
      { 1, "@[1]",                              "Array(a) -> a"},
      { 1, "@[-2]",                             "Array(a) -> a"},
      { 6, "@[2..@ % 5]",                       "Array(a) Int -> Array(a)"},
      { 6, "Array.set(@, @ % 4, @)",            "Array(a) Int a -> Array(a)"},
      { 1, "Maybe.expect",                      "Maybe(a) String -> a"},
      { 1, "(if @ % 5 == 4 then die(@) else @)", "Int String a -> a"},
  });
  return recipes;
}

const Recipes& reductions() {
  static const Recipes recipes = table({
      { 1, "list of @",                         "a -> List(a)"},
      { 1, "array of @",                        "a -> Array(a)"},
      { 1, "concat_list of @",                  "List(a) -> List(a)"},
      { 1, "sum of @",                          "Int -> Int"},
      { 1, "sum of 0.5 * @",                    "Float -> Float"},
      { 1, "product of @",                      "Int -> Int"},
      { 1, "min of @",                          "k -> Maybe(k)"},
      { 1, "max of @",                          "k -> Maybe(k)"},
  });
  return recipes;
}

const std::vector<Store>& stores() {
  static const std::vector<Store> all{
      {Row{1, "Mutable.from_array~([: @, @, @ :])", "a a a -> a writes"}.recipe(), table({
          {40, "Mutable.get~(#, 1 + Int.modulo(@, 3))",        "Int -> a reads"},
          {20, "Mutable.get~(#, 1)",                           "-> a reads"},
          {40, "Mutable.to_array~(#)",                         "-> Array(a) reads"},
          {60, "Mutable.set~(#, 1 + Int.modulo(@, 3), @)",     "Int a -> writes"},
          {40, "Mutable.update~(#, 1, @)",                     "[a -> a] -> writes"},
          {10, "Mutable.swap~(#, 1, 3)",                       "-> writes"},
          {10, "Mutable.copy~(#, 2, #, 1, 2)",                 "-> writes"},
      })},
      {Row{1, "Table.make~()", "-> k a writes"}.recipe(), table({
          {60, "Table.get~(#, @)",                             "k -> Maybe(a) reads"},
          {20, "Table.size~(#)",                               "-> Int reads"},
          {90, "Table.insert~(#, @, @)",                       "k a -> writes"},
          {20, "Table.remove~(#, @)",                          "k -> writes"},
      })},
  };
  return all;
}
// clang-format on

}  // namespace plasma::generator

#include <catch2/catch.hpp>

#include "precore/symbols/symbol_table.h"

namespace plasma::precore {
namespace {

const Name x("x");

Id<Entry> enter_variable(SymbolTable& table, SpaceId space, std::uint32_t number) {
  return table.enter(space, Namespace::value, x, VarId{number}, {});
}

std::vector<std::uint32_t> variables_found(const SymbolTable& table, SpaceId space) {
  std::vector<std::uint32_t> numbers;
  for (const Entry* entry : table.search(space, Namespace::value, x)) {
    numbers.push_back(as<VarId>(entry->referent)->index);
  }
  std::ranges::sort(numbers);
  return numbers;
}

TEST_CASE("A search takes parents by priority, and those of equal priority together") {
  SymbolTable table;
  const auto space = [&] { return table.add_space("block", SearchRule::nearest); };
  const SpaceId inner = space();
  const std::array parents{space(), space(), space()};
  table.add_parent(inner, {nullptr, parents[0]}, 1);
  table.add_parent(inner, {nullptr, parents[1]}, 2);
  table.add_parent(inner, {nullptr, parents[2]}, 2);
  CHECK(variables_found(table, inner).empty());

  enter_variable(table, parents[0], 0);
  CHECK(variables_found(table, inner) == std::vector<std::uint32_t>{0});
  enter_variable(table, parents[1], 1);
  CHECK(variables_found(table, inner) == std::vector<std::uint32_t>{1});
  enter_variable(table, parents[2], 2);
  CHECK(variables_found(table, inner) == std::vector<std::uint32_t>{1, 2});
  enter_variable(table, inner, 3);
  CHECK(variables_found(table, inner) == std::vector<std::uint32_t>{3});
  CHECK(table.search(inner, Namespace::type, x).empty());
}

TEST_CASE("A parent may lie in another table") {
  SymbolTable published;
  const SpaceId exports = published.add_space("exports", SearchRule::nearest);
  enter_variable(published, exports, 7);
  SymbolTable table;
  const SpaceId scope = table.add_space("module", SearchRule::nearest);
  table.add_parent(scope, {&published, exports}, 0);
  CHECK(variables_found(table, scope) == std::vector<std::uint32_t>{7});
  CHECK_FALSE(table.find_here(scope, Namespace::value, x));
}

TEST_CASE("Under the gathering rule, constructors overload those further out") {
  const Symbol near{.kind = SymbolKind::constructor};
  const Symbol far{.kind = SymbolKind::constructor};
  const auto rule = GENERATE(SearchRule::nearest, SearchRule::gather);
  SymbolTable table;
  const SpaceId outer = table.add_space("builtins", rule);
  const SpaceId inner = table.add_space("module", rule);
  table.add_parent(inner, {nullptr, outer}, 0);
  table.enter(outer, Namespace::value, x, &far, {});
  table.enter(inner, Namespace::value, x, &near, {});
  const Found found = table.search(inner, Namespace::value, x);
  REQUIRE(found.size() == (rule == SearchRule::gather ? 2 : 1));
  CHECK(found[0]->symbol() == &near);
}

TEST_CASE("A position maps to its innermost scope") {
  SymbolTable table;
  const SpaceId module = table.add_space("module", SearchRule::nearest, {0, 100});
  const SpaceId function = table.add_space("function", SearchRule::nearest, {10, 50});
  const SpaceId block = table.add_space("block", SearchRule::nearest, {20, 30});
  CHECK(table.space_at(5) == module);
  CHECK(table.space_at(25) == block);
  CHECK(table.space_at(40) == function);
}

}  // namespace
}  // namespace plasma::precore

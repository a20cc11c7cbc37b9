#include "ast/base/archive.h"

#include <catch2/catch.hpp>

#include "core/ir/module.h"

namespace plasma {
namespace {

core::Module sample_module() {
  core::Module unit;
  unit.name = Name("Sample");
  core::Function function{.name = Name("Sample.f"), .definition = core::Foreign{Name("Sample")}};
  function.body.add(core::Let{.operation = core::IntLiteral{INT64_MIN}});
  unit.add(function);
  return unit;
}

TEST_CASE("a module survives encoding") {
  const core::Module unit = decode<core::Module>(encode(sample_module())).value();
  const core::Function& function = unit[core::FuncId{0}];
  CHECK(unit.name.text() == "Sample");
  CHECK(as<core::Foreign>(function.definition)->symbol == unit.name);
  CHECK(!function.parent);
  CHECK(as<core::IntLiteral>(function.body.all<core::Let>()[0].operation)->value == INT64_MIN);
}

TEST_CASE("bytes that are cut short or run on are refused") {
  const std::string bytes = encode(sample_module());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK(!decode<core::Module>(bytes.substr(0, size)));
  }
  CHECK(!decode<core::Module>(bytes + '\0'));
}

}  // namespace
}  // namespace plasma

#include <catch2/catch.hpp>

#include "driver/pipeline/passes.h"
#include "driver/pipeline/work.h"
#include "driver/system/failure.h"

namespace plasma::driver {
namespace {

TEST_CASE("a pass whose result does not verify is named") {
  const Pass faulty{"faulty", "Gives a program with no entry", Phase::program,
                    [](Work& work) { work.program.emplace(); }};
  Work work;
  CHECK_NOTHROW(run_pass(faulty, work, {.verifies = false}));
  try {
    run_pass(faulty, work, {.verifies = true});
    FAIL("it was let through");
  } catch (const Failure& failure) {
    CHECK(failure.diagnostics.begin()->code == "E0910");
    CHECK_THAT(failure.diagnostics.begin()->message, Catch::Contains("`faulty`"));
  }
}

}  // namespace
}  // namespace plasma::driver

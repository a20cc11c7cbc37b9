// `plasma fmt`
#include "ast/format/format.h"

#include <algorithm>

#include "driver/commands/commands.h"
#include "driver/commands/console.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/workers.h"
#include "driver/tools/common/sources.h"
#include "driver/tools/messages.h"

namespace plasma::tools {
namespace {

// Gives the new text, unless only a check is wanted.
Outcome<std::string> format_or_check(const Source& source, bool only_checks) {
  Outcome<std::string> outcome = ast::format(source);
  if (!only_checks || outcome.value == source.text) return outcome;
  const auto same = std::ranges::mismatch(source.text, outcome.value).in1 - source.text.begin();
  const auto offset = static_cast<std::uint32_t>(same);
  outcome.diagnostics.report({offset, offset}, messages::not_formatted).hint("run `plasma fmt`");
  return {source.text, std::move(outcome.diagnostics)};
}

struct Result {
  Source source;
  Diagnostics diagnostics;
};

Result format_file(const std::string& path, bool only_checks) try {
  Source source{path, driver::read_file(path)};
  auto [text, diagnostics] = format_or_check(source, only_checks);
  if (text != source.text) rewrite(path, text);
  return diagnostics.empty() ? Result() : Result{std::move(source), std::move(diagnostics)};
} catch (driver::Failure& failure) {
  return {{}, std::move(failure.diagnostics)};
}

}  // namespace

int format(driver::CommandLine& line) {
  bool only_checks = false;
  line.option("--check", "Change nothing, and fail if a file is not formatted", only_checks);
  const std::vector<std::string> operands = line.parse("[FILE|FOLDER|-...]");

  if (operands.size() == 1 && operands[0] == "-") {
    const Source source{"<stdin>", driver::read_standard_input()};
    const auto [text, diagnostics] = format_or_check(source, only_checks);
    // An editor replaces its buffer with this, even after an error.
    if (!only_checks) driver::write_standard_output(text);
    driver::require_success(diagnostics, source);
    return 0;
  }

  const std::vector<std::string> paths = sources_named(operands);
  std::vector<Result> results(paths.size());
  driver::Workers(driver::available_cores()).parallel_for()(paths.size(), [&](std::size_t index) {
    results[index] = format_file(paths[index], only_checks);
  });
  bool failed = false;
  for (const auto& [source, diagnostics] : results) {
    driver::print_diagnostics(diagnostics, source);
    failed |= diagnostics.has_errors();
  }
  return failed ? 1 : 0;
}

}  // namespace plasma::tools

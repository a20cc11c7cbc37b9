// Differential testing, after Yang and others, "Finding and Understanding Bugs in C Compilers".
// docs/testing.md is the guide.
#include <map>

#include "driver/commands/command_line.h"
#include "driver/commands/console.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/interruption.h"
#include "driver/system/workers.h"
#include "test/differential/generator/generate.h"
#include "test/differential/generator/random.h"
#include "test/differential/trial.h"

namespace plasma::differential {
namespace {

using driver::write_standard_output;

std::string headline(const std::string& verdict) { return verdict.substr(0, verdict.find('\n')); }

void report(const generator::Draft& draft, const Plan& plan, const std::string& fault) {
  const std::string small = generator::text_of(generator::shrink(
      draft, [&](const std::string& text) { return headline(verdict_on(text, plan)) == fault; }));
  write_standard_output(verdict_on(small, plan) + '\n' + small + '\n');
}

int run(driver::CommandLine line) try {
  std::string first = "1";
  std::string count = "100";
  std::string natively = "0";
  std::string verifying = "4";
  bool emulates = false;
  bool prints = false;
  bool keeps_going = false;
  line.option("--seed N", "The seed of the first program", first);
  line.option("--count N", "How many programs to try", count);
  line.option("--native N", "Also build every Nth program natively", natively);
  line.option("--aarch64", "Build those for AArch64, and run them in QEMU", emulates);
  line.option("--verify N", "Verify every Nth program after each pass", verifying);
  line.option("--print", "Print the programs, and do not try them", prints);
  line.option("--keep-going", "List every fault, and shrink none", keeps_going);
  line.parse("");

  const driver::TemporaryFolder cache;
  std::map<std::string, int> tally;
  bool is_sound = true;
  const std::uint64_t end = std::stoull(first) + std::stoull(count);
  for (std::uint64_t seed = std::stoull(first); seed < end && (is_sound || keeps_going); ++seed) {
    const generator::Draft draft = generator::generate(seed);
    if (prints) {
      write_standard_output(generator::text_of(draft));
      continue;
    }
    const auto is_due = [&](const std::string& period) {
      return std::stoull(period) != 0 && seed % std::stoull(period) == 0;
    };
    const Plan plan{generator::Random(seed).bits(), is_due(natively), is_due(verifying), emulates,
                    emulates ? cache.path() : ""};
    const std::string verdict = verdict_on(generator::text_of(draft), plan);
    const std::string outcome = headline(verdict);
    ++tally[outcome + (plan.is_native && outcome.starts_with("agreed") ? ", natively too" : "")];
    if (outcome == finished || outcome == stopped || outcome == too_long) continue;
    is_sound = false;
    write_standard_output(fmt::format("Seed {}: {}\n", seed, verdict));
    if (!keeps_going) report(draft, plan, outcome);
  }
  for (const auto& [outcome, times] : tally) {
    write_standard_output(fmt::format("{:7} {}\n", times, outcome));
  }
  return is_sound ? 0 : 1;
} catch (const driver::Exit& exit) {
  return exit.code;
} catch (const driver::Failure& failure) {
  driver::print_diagnostics(failure.diagnostics);
  return 1;
}

}  // namespace
}  // namespace plasma::differential

int main(int count, char** words) {
  int code = 0;
  plasma::driver::with_deep_stack([&] {
    code = plasma::differential::run({"differential",
                                      "Compare the engines with a reference, on random programs",
                                      {words + 1, words + count}});
  });
  return code;
}

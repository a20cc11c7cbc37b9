#include "test/differential/trial.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <deque>

#include <sys/resource.h>
#include <unistd.h>

#include "ast/diagnostics/render.h"
#include "codegen/interpreter/interpreter.h"
#include "codegen/pz/file.h"
#include "codegen/pz/text.h"
#include "driver/coordinator/coordinator.h"
#include "driver/native/native.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/interruption.h"
#include "driver/system/process.h"
#include "test/differential/generator/draft.h"
#include "test/differential/reference/evaluate.h"

namespace plasma::differential {
namespace {

using namespace driver;

constexpr std::size_t steps_per_byte = 20;  // Of source.
constexpr rlimit most_seconds{20, 21};

struct Verdict {
  std::string text;
};

void require(const Diagnostics& diagnostics, const Source& source = {}) {
  const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  if (error == diagnostics.end()) return;
  const std::string all = render_text(diagnostics, source, false);
  throw Verdict{fmt::format("refused with {}\n{}", error->code, all)};
}

template <class T>
T take(Outcome<T>&& outcome) {
  require(outcome.diagnostics);
  return std::move(outcome.value);
}

class Trial {
 public:
  explicit Trial(const Plan& plan) : plan_(plan), instruments_{.verifies = plan.verifies} {}

  std::string_view run(const std::string& program) {
    const core::Module specialised = compile(program);
    for (const core::Level level : {core::Level::o0, core::Level::o1, core::Level::o2}) {
      const int number = static_cast<int>(level);
      const pz::Program code = finish(specialised, level);
      compare(fmt::format("the interpreter at -O{}", number), plan_.seed + number,
              [&] { return take(interpret(code, {})); });
      // Half of them are at -O2.
      if (plan_.is_native && number == std::min<int>(static_cast<int>(plan_.seed % 4), 2)) {
        compare_natively(code, number);
      }
    }
    return expected_.has_failed ? stopped : finished;
  }

 private:
  // Goes as far as all the levels have in common, and consults the reference on the way.
  core::Module compile(const std::string& program) {
    std::deque<core::Module> typed;
    Settings settings{.passes = pipeline(core::Level::o0), .instruments = instruments_};
    settings.passes.pop_back();
    shared_passes_ = settings.passes.size();
    // Generated programs are full of unused things, and it takes time to say so.
    std::erase_if(settings.passes, [](const Pass& pass) { return pass.name == "unused"; });
    settings.instruments.observer = [&](const Pass& pass, const Work& work) {
      if (pass.name == "types") typed.push_back(*work.core);
    };
    for (auto& [name, text] : generator::files_of(program)) {
      settings.overlays[join_path(folder, name)] = std::move(text);
    }
    Coordinator coordinator(std::move(settings));
    const auto require_no_errors = [&] {
      for (const Report& report : coordinator.reports()) require(report.diagnostics, report.source);
    };
    coordinator.run(std::array{Input{join_path(folder, "main.p")}});
    require_no_errors();

    std::vector<const core::Module*> modules;
    for (const Unit* unit : coordinator.units()) {
      if (unit->is_library) modules.push_back(&*unit->work.core);
    }
    for (const core::Module& module : typed) modules.push_back(&module);
    const auto behaviour = reference::evaluate(modules, steps_per_byte * program.size() + 50'000);
    if (!behaviour) throw Verdict{std::string(too_long)};
    expected_ = *behaviour;

    std::optional<Work> linked = coordinator.link();
    require_no_errors();
    return *std::move(linked->core);
  }

  pz::Program finish(const core::Module& specialised, core::Level level) const {
    Work work{.core = specialised};
    const std::vector<Pass> passes = pipeline(level);
    for (const Pass& pass : std::span(passes).subspan(shared_passes_)) {
      run_pass(pass, work, instruments_);
    }
    if (!plan_.verifies || level != core::Level::o1) return *std::move(work.program);
    return take(pz::read_file(pz::write_file(take(pz::parse(pz::print(*work.program))))));
  }

  void compare_natively(const pz::Program& code, int level) const {
    const TemporaryFolder scratch;
    const std::string path = join_path(scratch.path(), "program");
    const std::string target = plan_.emulates ? "aarch64-linux-gnu" : "";
    require(native::build_executable(
        code, path, {.level = level, .target = target, .cache = plan_.cache}, sequential_for));
    for (const std::uint64_t variant : {0, 1}) {
      compare(fmt::format("native code at -O{}", level), variant, [&] {
        if (!plan_.emulates) return execl(path.c_str(), "program", nullptr);
        return execlp("qemu-aarch64", "qemu", "-L", "/usr/aarch64-linux-gnu", path.c_str(),
                      nullptr);
      });
    }
  }

  // The odd variants collect very often, and check the heap each time.
  void compare(const std::string& engine, std::uint64_t variant,
               const std::function<int()>& run_program) const {
    const char* interval = variant % 2 == 0 ? "0" : "taper";
    const Finished seen = run_apart([&] {
      setenv("PLASMA_GC_STRESS", interval, 1);
      setenv("PLASMA_HEAP_LIMIT", "64M", 1);
      return run_program();
    });
    if (seen.exit_code == expected_.exit_code && seen.output == expected_.output) return;
    const auto [mine, theirs] = std::ranges::mismatch(expected_.output, seen.output);
    const std::size_t line =
        expected_.output.substr(0, mine - expected_.output.begin()).rfind('\n') + 1;
    throw Verdict{
        fmt::format("{} differs\nWith PLASMA_GC_STRESS={}, it exits with {} and prints:\n{}\n"
                    "The reference exits with {} and prints:\n{}\n",
                    engine, interval, seen.exit_code, seen.output.substr(line, 600),
                    expected_.exit_code, expected_.output.substr(line, 600))};
  }

  static constexpr std::string_view folder = "/generated";  // Only as overlays.

  Plan plan_;
  Instruments instruments_;
  std::size_t shared_passes_ = 0;
  reference::Behaviour expected_;
};

std::string hold_trial(const std::string& program, const Plan& plan) try {
  return std::string(Trial(plan).run(program));
} catch (const Verdict& verdict) {
  return verdict.text;
} catch (const Failure& failure) {
  return "the compiler failed\n" + render_text(failure.diagnostics, {}, false);
}

}  // namespace

std::string verdict_on(const std::string& program, const Plan& plan) {
  const Finished trial = run_apart([&] {
    setrlimit(RLIMIT_CPU, &most_seconds);
    write_standard_output(hold_trial(program, plan));
    return 0;
  });
  return trial.exit_code == 0 ? trial.output : "the compiler crashed\n" + trial.output;
}

}  // namespace plasma::differential

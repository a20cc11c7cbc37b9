// `plasma test`. Each module that has tests is compiled with one more function, an entrypoint that
// calls the test that its argument names. Each test then runs in a process of its own.
#include <algorithm>
#include <cstdlib>

#include "ast/source/unicode.h"
#include "codegen/interpreter/interpreter.h"
#include "driver/commands/commands.h"
#include "driver/commands/foreign_library.h"
#include "driver/commands/session.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/process.h"
#include "driver/tools/common/sources.h"
#include "driver/tools/messages.h"

namespace plasma::tools {
namespace {

using semantic::Element;
using semantic::Module;

constexpr std::string_view runner_name = "_run_the_test_named";
constexpr std::string_view stay_name = "_stay_in_the_trace";

struct Test {
  Name name;
  const Element* function;
};

// A function that only looks like a test is an error, unless it may be a helper of the others.
Outcome<std::vector<Test>> find_tests(const Module& module, std::string_view filter) {
  Outcome<std::vector<Test>> found;
  for (const semantic::Entity& entity : module.declarations()) {
    if (entity.kind != semantic::EntityKind::function || !entity.name.text().starts_with("test_"))
      continue;
    if (module.name().dot(entity.name).text().find(filter) == std::string_view::npos) continue;
    const Element& function = module.declaration(entity);
    const bool has_parameters = function.child("params") != nullptr;
    if (!has_parameters && function.child("results") == nullptr) {
      found.value.push_back({entity.name, &function});
    } else if (!entity.is_exported &&
               std::ranges::count(module.mentions(), entity, &semantic::Mention::entity) == 1) {
      found.diagnostics
          .report(entity.span, messages::not_a_test, entity.name,
                  has_parameters ? "parameters" : "a result")
          .hint("a test takes and returns nothing, and checks values with `Std.Test`");
    }
  }
  return found;
}

bool holds_return(const Element& element) {
  return element.kind == ast::Return::kind ||
         std::ranges::any_of(element.children, [](const Element* child) {
           return child->kind != ast::Function::kind && child->kind != ast::Lambda::kind &&
                  holds_return(*child);
         });
}

// Every line keeps its number.
std::string with_runner(const Module& module, std::span<const Test> tests) {
  const Source& source = module.source();
  std::string text;
  std::string cases;
  std::uint32_t done = 0;
  for (const auto& [name, function] : tests) {
    cases += fmt::format("[{}] -> {{ {}{}() }}\n", quote(name.text()), name,
                         function->child("effects") != nullptr ? "!" : "");
    // A last assertion would be a tail call, which leaves no frame to give its line.
    const Element* body = function->child("body");
    if (body == nullptr || holds_return(*body)) continue;
    text += source[{done, body->span.end - 1}];
    text += fmt::format(" {}() ", stay_name);
    done = body->span.end - 1;
  }
  return text.append(source.text, done) + fmt::format(R"(
func {}() {{}}
entrypoint func {}(_words : Builtin.List(Builtin.String)) uses Builtin.IO -> Builtin.Int {{
  match _words {{ {} _ -> {{}} }}
  return 0
}}
)",
                                                      stay_name, runner_name, cases);
}

// The run-time error that ended a test, and what the test printed before it.
struct Ending {
  std::string_view output;
  std::vector<std::string_view> frames;  // Innermost first, up to the runner's.
};

Ending read_ending(std::string_view text) {
  Ending ending;
  while (text.size() > 1) {
    const std::size_t start = text.rfind('\n', text.size() - 2) + 1;
    const std::string_view line = text.substr(start, text.size() - start - 1);
    if (!line.starts_with("  in ") && line != "  ...") break;
    if (line.find(runner_name) == std::string_view::npos)
      ending.frames.insert(ending.frames.begin(), line);
    text = text.substr(0, start);
  }
  ending.output = text;
  return ending;
}

// The innermost line of the module's own source that was running.
std::uint32_t failing_line(const Module& module, const Test& test, const Ending& ending) {
  const std::string marker = fmt::format(" at {}:", driver::name_of(module.source().path));
  for (const std::string_view frame : ending.frames) {
    const std::size_t found = frame.rfind(marker);
    if (found == std::string_view::npos) continue;
    const auto line = std::strtoul(frame.data() + found + marker.size(), nullptr, 10);
    if (line > 0 && line <= module.locator().line_count()) return line;
  }
  return module.locator().line_at(test.function->span.begin);
}

std::string show_failure(const Module& module, const Test& test, const driver::Finished& process) {
  const Ending ending = read_ending(process.output);
  const std::uint32_t line = failing_line(module, test, ending);
  std::string text =
      fmt::format("{}:{}: {} failed\n{:>5} | {}\n", module.source().path, line, test.name, line,
                  module.source()[module.locator().line_span(line)]);
  for (const std::string& printed : driver::split(ending.output, '\n')) {
    text += fmt::format("  {}\n", printed.starts_with("Die: ") ? printed.substr(5) : printed);
  }
  for (const std::string_view frame : ending.frames) text += fmt::format("  {}\n", frame);
  return text + '\n';
}

class Runner {
 public:
  Runner(driver::Session& session, std::vector<std::string> c_sources)
      : session_(session), c_sources_(std::move(c_sources)) {}

  void run(const Module& module, std::string_view filter) {
    const auto [tests, faults] = find_tests(module, filter);
    driver::print_diagnostics(faults, module.source());
    not_run_ += faults.size();
    if (tests.empty()) return;
    const pz::Program program = compile(module, tests);
    for (const Test& test : tests) {
      options_.arguments = {std::string(test.name.text())};
      const driver::Finished process = driver::run_apart([&] {
        setenv("PLASMA_BACKTRACE", "1", 1);
        const auto [code, diagnostics] = interpret(program, options_);
        driver::print_diagnostics(diagnostics);
        return diagnostics.has_errors() ? 1 : code;
      });
      const bool succeeded = process.exit_code == 0;
      ++(succeeded ? passed_ : failed_);
      if (!succeeded) failures_ += show_failure(module, test, process);
      driver::write_standard_output(
          fmt::format("{:<4}  {}.{}\n", succeeded ? "ok" : "FAIL", module.name(), test.name));
    }
  }

  int finish() const {
    if (passed_ + failed_ + not_run_ == 0) throw driver::Failure(messages::no_tests);
    driver::write_standard_output(
        fmt::format("\n{}{} passed, {} failed{}\n", failures_, passed_, failed_,
                    not_run_ > 0 ? fmt::format(", {} could not be run", not_run_) : ""));
    return failed_ + not_run_ == 0 ? 0 : 1;
  }

 private:
  // The compiler's threads are gone before any test starts.
  pz::Program compile(const Module& module, std::span<const Test> tests) {
    driver::Settings settings = session_.settings(core::Level::o0);
    settings.warnings_are_errors = false;  // The source has been judged without its runner.
    settings.overlays[module.real_path()] = with_runner(module, tests);
    std::vector<driver::Input> inputs;
    for (const Module* needed : needed_by(module)) inputs.push_back({needed->source().path});
    driver::Coordinator coordinator(std::move(settings));
    coordinator.run(inputs);
    std::optional<driver::Work> linked = coordinator.link(module.name().dot(Name(runner_name)));
    if (!linked) {
      session_.report(coordinator);
      throw driver::Exit{1};
    }
    if (linked->program->count<pz::Foreign>() > 0) {
      const auto sources = c_sources_.empty() ? c_sources_in_project(coordinator) : c_sources_;
      driver::fit_foreign_functions(*linked->program, sources, native::Undeclared::is_an_error);
      if (std::exchange(loaded_sources_, sources) != sources)
        options_.libraries = driver::foreign_libraries(sources);
    }
    return *std::move(linked->program);
  }

  // They are named, since a test's imports may lie in any folder of the project.
  static std::vector<const Module*> needed_by(const Module& module) {
    std::vector<const Module*> needed{&module};
    HashSet<const Module*> seen{&module};
    for (std::size_t next = 0; next < needed.size(); ++next) {
      for (const Module* import : needed[next]->imports()) {
        if (!import->is_library() && seen.insert(import).second) needed.push_back(import);
      }
    }
    return needed;
  }

  driver::Session& session_;
  std::vector<std::string> c_sources_;       // From the command line.
  std::vector<std::string> loaded_sources_;  // Those of the libraries in `options_`.
  RunOptions options_;
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
  std::size_t not_run_ = 0;
  std::string failures_;
};

}  // namespace

int test(driver::CommandLine& line) {
  std::string filter;
  std::vector<std::string> c_sources;
  line.option("--filter TEXT", "Run only the tests whose full names hold this", filter);
  line.option("--c-source FILE", "Take foreign functions from this C or C++ file", c_sources);
  driver::Session session(line);
  const std::vector<std::string> paths = sources_named(line.parse("[FILE|FOLDER...]"));

  // With one thread, since no other may be busy when a test is forked.
  semantic::Project project({session.modules.search_path()});
  project.open(paths);
  if (!report(project, session.flags.warnings_are_errors)) return 1;

  Runner runner(session, std::move(c_sources));
  for (const auto& module : project.modules()) {
    if (module->is_input()) runner.run(*module, filter);
  }
  return runner.finish();
}

}  // namespace plasma::tools

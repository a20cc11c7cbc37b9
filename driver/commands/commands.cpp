#include "driver/commands/commands.h"

#include <algorithm>
#include <new>
#include <span>

#include "driver/commands/console.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/system/workers.h"
#include "precore/names/spelling.h"

namespace plasma::driver {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(CommandLine&);
};

constexpr Command subcommands[] = {
    {"run", "Run a program in the interpreter", run},
    {"build", "Build programs, as bytecode or as native code", build},
    {"check", "Report errors, and build nothing", check},
    {"dump", "Print a program as a stage or a pass of the compiler leaves it", dump},
    {"opt", "Run chosen passes over core text", opt},
    {"new", "Start a project", tools::new_project},
    {"test", "Run the functions whose names start with `test_`", tools::test},
    {"fmt", "Format sources in the standard style", tools::format},
    {"doc", "Make reference pages from doc comments", tools::doc},
    {"rename", "Rename a declaration and all its mentions", tools::rename},
    {"query", "Ask what a program means, and get JSON", tools::query},
    {"lsp", "Serve an editor by the Language Server Protocol", tools::language_server},
    {"explain", "Explain a diagnostic, or list them all", tools::explain},
};

// Links to this executable, which has the commands of Plasma's Mercury implementation too.
constexpr Command other_names[] = {
    {"plzbuild", "Build the programs of BUILD.plz", build},
    {"plzc", "Compile one module to a .pzo file", plzc},
    {"plzlnk", "Link compiled modules into a program or a library", plzlnk},
    {"plzrun", "Run a program in the interpreter", plzrun},
    {"plzasm", "Assemble PZ text into a program", plzasm},
    {"plzdisasm", "Print a compiled file as text", plzdisasm},
};

const Command* find_command(std::span<const Command> commands, std::string_view name) {
  const auto found = std::ranges::find(commands, name, &Command::name);
  return found == commands.end() ? nullptr : &*found;
}

std::string overview() {
  std::string text = "The compiler and tools for the Plasma language\n\nCommands:";
  for (const Command& command : subcommands) {
    text += fmt::format("\n  {:<8}  {}", command.name, command.summary);
  }
  return text + "\n\nEach has its own `--help`";
}

std::string guess_at_command(const std::string& word) {
  if (word.ends_with(".p") || word.ends_with(".pz")) {
    return fmt::format(" (did you mean `plasma run {}`?)", word);
  }
  std::vector<Name> names;
  for (const Command& command : subcommands) names.emplace_back(command.name);
  const Name meant = precore::likely_meant(Name(word), names);
  return meant.empty() ? "" : fmt::format(" (did you mean `{}`?)", meant);
}

int dispatch(std::vector<std::string> words) {
  std::string name(name_of(words.front()));
  words.erase(words.begin());
  const Command* command = find_command(other_names, name);
  if (command == nullptr) {
    if (words.empty() || words[0] == "help") {
      words = {words.size() > 1 ? words[1] : "--help", "--help"};
    }
    command = find_command(subcommands, words[0]);
    if (command == nullptr) {
      const std::string summary = overview();
      CommandLine line("plasma", summary, std::move(words));
      line.stop_at_first_operand();
      const std::string word = line.parse("COMMAND [ARGUMENT...]")[0];
      line.refuse(fmt::format("there is no command `{}`{}", word, guess_at_command(word)));
    }
    name = "plasma " + words[0];
    words.erase(words.begin());
  }
  CommandLine line(name, command->summary, std::move(words));
  return command->run(line);
}

}  // namespace

int run_command(std::vector<std::string> words) {
  try {
    int code = 0;
    with_deep_stack([&] { code = dispatch(std::move(words)); });
    return code;
  } catch (const Exit& exit) {
    return exit.code;
  } catch (const Failure& failure) {
    print_diagnostics(failure.diagnostics);
  } catch (const std::bad_alloc&) {
    print_diagnostics(Failure(messages::out_of_memory).diagnostics);
  }
  return 1;
}

}  // namespace plasma::driver

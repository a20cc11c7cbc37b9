// `plasma new`
#include <algorithm>
#include <cctype>

#include "ast/syntax/lexer.h"
#include "driver/commands/commands.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/tools/messages.h"

namespace plasma::tools {
namespace {

constexpr char build_file[] = R"([{program}]
type = program
modules = [{module}, {module}.Greeting]
)";

constexpr char main_module[] = R"(module {module}

import {module}.Greeting as Greeting

entrypoint
func main() uses IO -> Int {{
    print!(Greeting.greet("world") ++ "\n")
    return 0
}}
)";

constexpr char greeting_module[] = R"(// Words of welcome.
module {module}.Greeting

import Std.Test as Test

// What to say to someone called `name`.
export func greet(name : String) -> String {{
    return $"Hello, {{name}}!"
}}

func test_greet() {{
    Test.equal(greet("Ada"), "Hello, Ada!")
}}
)";

constexpr char ignored_files[] = "/_build/\n/{program}\n/{program}.pz\n";

// `word_count` gives `WordCount`.
std::string module_name_for(std::string_view program) {
  std::string name;
  bool starts_word = true;
  for (const char c : program) {
    const bool is_gap = c == '_';
    if (!is_gap)
      name += starts_word ? static_cast<char>(std::toupper(static_cast<unsigned char>(c))) : c;
    starts_word = is_gap;
  }
  return name;
}

}  // namespace

int new_project(driver::CommandLine& line) {
  std::string folder = line.parse("FOLDER")[0];
  while (folder.size() > 1 && folder.ends_with('/')) folder.pop_back();
  const std::string_view given = driver::name_of(folder);
  std::string program(given);
  std::ranges::replace(program, '-', '_');
  const std::string module = module_name_for(program);
  const auto refuse = [&](std::string_view reason) {
    throw driver::Failure(messages::bad_project_name, std::string(given), reason);
  };
  if (!ast::is_identifier(module)) refuse("use a letter, then letters, digits, `_` and `-`");
  if (!ast::is_identifier(program)) refuse("it is a keyword");
  if (module == "Builtin" || module == "Std") refuse("the library has that name");
  if (driver::exists(folder)) throw driver::Failure(messages::project_exists, folder);

  driver::make_folders(folder);
  const auto write = [&](const std::string& name, std::string_view pattern) {
    driver::write_atomically(driver::join_path(folder, name),
                             fmt::format(fmt::runtime(pattern), fmt::arg("program", program),
                                         fmt::arg("module", module)));
  };
  write("BUILD.plz", build_file);
  write(program + ".p", main_module);
  write(program + ".greeting.p", greeting_module);
  write(".gitignore", ignored_files);
  driver::write_standard_output(fmt::format(
      "Made {0}. In that folder:\n  plasma run {1}.p\n  plasma test\n  plasma build --native\n",
      folder, program));
  return 0;
}

}  // namespace plasma::tools

// Faults in what a command is asked to do.
#pragma once

#include <string>
#include <string_view>

#include "ast/diagnostics/diagnostic.h"

namespace plasma::driver::messages {

// `plasma --help` lists the commands, and `plasma COMMAND --help` what each one takes.
inline constexpr Message<std::string_view, std::string> bad_command_line{"E0940",
                                                                         "{}; see `{} --help`"};

// A file joins the pipeline at the stage that it holds: a `.pz` has no syntax tree, for example,
// and some optimisations run only at the higher levels.
inline constexpr Message<std::string, std::string> stage_not_reached{
    "E0941", "`{}` does not go through `{}`"};

// `--function` takes a function's name, with or without its module. After `link`, only the
// functions that the entrypoint reaches are left, and the optimiser may have inlined those.
inline constexpr Message<std::string, std::string> no_such_function{
    "E0942", "there is no function `{}` after `{}`"};

// `plasma opt` runs passes from core to core or PZ, and each needs what the ones before it give.
// `plasma dump` of the pass before prints suitable input.
inline constexpr Message<std::string_view, std::string> pass_cannot_take{
    "E0943", "the pass `{}` cannot take this input:\n{}"};

// Writing the output there would destroy a source or an input. Choose another name with `-o`.
inline constexpr Message<std::string> output_is_input{"E0944", "the output would replace `{}`"};

// Compiled modules are kept in the build folder to make the next build quicker. This build goes on
// without them. Choose another folder with `--build-dir`.
inline constexpr Message<std::string> no_build_folder{
    "W0945", "cannot write in the build folder `{}`, so nothing is kept for the next build"};

}  // namespace plasma::driver::messages

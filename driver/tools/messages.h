// What the tools refuse, and why.
#pragma once

#include <string>
#include <string_view>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::tools::messages {

// A place is written `FILE:LINE:COLUMN`, as diagnostics show it. Lines and columns count from 1,
// and a column counts code points.
inline constexpr Message<std::string> no_such_place{"E0970", "there is no place `{}`"};

// The tools work on Plasma source, whose files end in `.p`. Name such files, or a folder of them.
inline constexpr Message<std::string> no_sources{"E0971", "`{}` holds no Plasma source"};

// The place must lie on the name of something that is declared, such as a function or a variable.
inline constexpr Message<> nothing_named{"E0972", "nothing that is declared is named here"};

// Only the project's own declarations can be renamed. The project is the folder that holds
// `BUILD.plz`, or else the file's own folder, together with the `-I` folders. A module's name is
// tied to its file, so it is renamed by hand.
inline constexpr Message<Name, std::string_view> cannot_rename{"E0973", "cannot rename `{}`: {}"};

// A name starts with a letter or `_`, goes on with letters, digits and `_`, and is not a keyword.
inline constexpr Message<std::string> not_a_name{"E0974", "`{}` is not a valid name"};

// With the new name, two declarations would clash, or a mention would come to mean something else.
// Nothing has been changed. Choose another name, or first rename the other declaration.
inline constexpr Message<Name, std::string, std::string> rename_changes_meaning{
    "E0975", "cannot rename `{}` to `{}`: {}"};

// `plasma fmt --check` changes nothing, and names the files that `plasma fmt` would change. The
// mark is at the first difference.
inline constexpr Message<> not_formatted{"E0976", "this file is not formatted"};

// `plasma new` makes a new folder, and never writes over a file. Choose another name.
inline constexpr Message<std::string> project_exists{"E0977", "`{}` already exists"};

// A project's name becomes that of its program and its main module. It starts with a letter, and
// goes on with letters, digits, `_` and `-`. It is not a keyword, `std` or `builtin`.
inline constexpr Message<std::string, std::string_view> bad_project_name{
    "E0978", "`{}` cannot name a project: {}"};

// A code is a letter and four digits, as in `error[E0101]`. `plasma explain` alone lists them all.
inline constexpr Message<std::string> unknown_code{"E0979", "there is no diagnostic `{}`"};

// A test is a top-level function whose name starts with `test_`, with no parameters and no results.
// It fails by calling `die`, as the assertions of `Std.Test` do.
inline constexpr Message<> no_tests{"E0980", "there are no tests to run"};

// Nothing calls this function, and `plasma test` runs only those with no parameters and no results.
// Check its values with the assertions of `Std.Test`, or give it another name.
inline constexpr Message<Name, std::string_view> not_a_test{
    "E0981", "`{}` cannot be run as a test, because it has {}"};

// A language server reads messages that each start with a `Content-Length` header, of at most 1
// GiB. An editor starts `plasma lsp`; it is not for use by hand.
inline constexpr Message<> broken_stream{
    "E0982", "standard input does not hold the Language Server Protocol"};

// Each module has one page, named after it. Document the two files in separate runs.
inline constexpr Message<Name, std::string, std::string> documented_twice{
    "E0983", "the module `{}` is in both `{}` and `{}`"};

}  // namespace plasma::tools::messages

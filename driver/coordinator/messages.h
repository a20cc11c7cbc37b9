// Faults in finding modules and in reading compiled files.
#pragma once

#include <string>
#include <string_view>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"

namespace plasma::driver::messages {

// A module is looked for beside the file that imports it, then in the folders of `-I` and
// `PLASMA_PATH`, then beside the nearest `BUILD.plz`, then in the standard library. Its file is
// named after it, ignoring case, `-`, `_` and dots, and ends in `.p` or `.pzo`.
inline constexpr Message<Name> module_not_found{"E0920", "cannot find the module `{}`"};

// A program in `BUILD.plz` may import only the modules that it lists, the standard library, and
// modules in the folders of `-I` and `PLASMA_PATH`. Add this one to its `modules`.
inline constexpr Message<Name> module_not_listed{
    "E0921", "the module `{}` is not among the `modules` of this program"};

// File names match module names loosely, but the `module` line and the import must be spelt alike.
inline constexpr Message<std::string, Name, Name> import_misnamed{
    "E0922", "`{}` holds the module `{}`, not `{}`"};

// The `module` line must spell the name exactly as `BUILD.plz` does.
inline constexpr Message<Name, Name> listed_module_misnamed{
    "E0923", "this module is called `{}`, but the build file lists it as `{}`"};

// File names are compared ignoring case, `-`, `_` and dots, so both of these files could hold the
// module. Rename or remove one.
inline constexpr Message<Name, std::string, std::string> ambiguous_module{
    "E0924", "the module `{}` could be in `{}` or in `{}`"};

// Modules are linked by name, so a program can hold only one of each name.
inline constexpr Message<Name, std::string, std::string> duplicate_module{
    "E0925", "the module `{}` is in both `{}` and `{}`"};

// A file's extension says what it holds: `.p` source, `.core` core text, `.pzs` PZ text, `.pzo` a
// compiled module, or `.pz` a program or library.
inline constexpr Message<> unknown_file_type{
    "E0926", "this is not a `.p`, `.core`, `.pzs`, `.pzo` or `.pz` file"};

// The Mercury implementation of Plasma has its own bytecode, `.pzt`, `.pi` and `.typeres` files.
// This compiler reads none of them. Build again from the sources.
inline constexpr Message<> upstream_file{
    "E0927", "this file was made by, or for, the Mercury implementation of Plasma"};

// The file is cut short, has been altered, or is not what its name says. Build it again.
inline constexpr Message<std::string_view> damaged_file{"E0928",
                                                        "this file is damaged, or is not {}"};

// Compiled modules and libraries hold core, which only the compiler that wrote them can read.
// Compile them again from their sources. Fully linked programs have no such limit.
inline constexpr Message<std::string, std::string> other_version{
    "E0929", "this file was compiled by Plasma {}, and this is Plasma {}"};

// A compiled module relies on the declarations that its imports had when it was compiled. Compile
// it again from its source, or go back to the earlier version of the import.
inline constexpr Message<Name> stale_object{
    "E0930", "this file is stale: the interface of `{}` has changed since it was compiled"};

// A fully linked program, PZ text and specialised core each stand alone. Link `.pzo` files or
// libraries instead.
inline constexpr Message<> already_linked{
    "E0931", "this is a whole program, and cannot be linked with other files"};

}  // namespace plasma::driver::messages

// Files and folders. Unless they say otherwise, these throw a `Failure` when they cannot go on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plasma::driver {

// For `a/b.c`: `a`, `b.c`, `b` and `.c`. The folder of a bare name is empty.
std::string_view folder_of(std::string_view path);
std::string_view name_of(std::string_view path);
std::string_view stem_of(std::string_view path);
std::string_view extension_of(std::string_view path);
std::string with_extension(std::string_view path, std::string_view extension);
std::string join_path(std::string_view folder, std::string_view name);
// From the root and through any links, as far as the path exists.
std::string real_path(std::string_view path);

bool exists(const std::string& path);
bool is_folder(const std::string& path);
// Such as /dev/null or a pipe, which must be written to and not replaced.
bool is_special(const std::string& path);
// Whether one of `paths` leads to the same file as `path`, through links of either kind.
bool is_among(const std::string& path, std::span<const std::string> paths);
// Sorted. A folder that cannot be read is empty.
std::vector<std::string> names_in(const std::string& folder);

std::string read_file(const std::string& path);
std::optional<std::string> read_file_if_possible(const std::string& path);
std::string read_standard_input();

enum class FileMode : std::uint8_t { data, executable };

// Whoever reads the path, even if this process is killed, finds the old file or the whole new one.
// A link is written through, and data keeps the owner and permissions of the file that it replaces.
void write_atomically(const std::string& path, std::string_view bytes,
                      FileMode mode = FileMode::data);
void make_folders(const std::string& path);
// Never throws. Says whether there is now a folder there that may be written in.
bool make_writable_folder(const std::string& path);

void write_standard_output(std::string_view text);
void write_standard_error(std::string_view text);  // Never throws.

}  // namespace plasma::driver

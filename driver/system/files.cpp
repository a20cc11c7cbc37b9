#include "driver/system/files.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/system/descriptor.h"
#include "driver/system/failure.h"
#include "driver/system/interruption.h"
#include "driver/system/messages.h"

namespace plasma::driver {
namespace {

namespace fs = std::filesystem;

bool write_and_close(Descriptor& file, std::string_view bytes) {
  return file.is_open() && write_whole(file.number(), bytes) && file.close();
}

// As far as this user may: only root can give a file away, but a member can give it to a group.
void copy_access(const struct stat& older, const Descriptor& file) {
  constexpr auto same_owner = static_cast<uid_t>(-1);
  for (const uid_t owner : {older.st_uid, same_owner}) {
    if (fchown(file.number(), owner, older.st_gid) == 0) break;
  }
  fchmod(file.number(), older.st_mode);
}

// Makes a file in the folder of `path`, under a name that nothing else has.
int create_beside(const std::string& path, FileMode mode, std::string& name) {
  static const pid_t process = getpid();
  static std::atomic<unsigned> serial;
  while (true) {
    name = join_path(folder_of(path), fmt::format(".plasma-{}-{}.tmp", process, serial++));
    const int file = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          mode == FileMode::executable ? 0777 : 0666);
    if (file >= 0 || errno != EEXIST) return file;
  }
}

}  // namespace

std::string_view folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view stem_of(std::string_view path) {
  const std::string_view name = name_of(path);
  return name.substr(0, name.rfind('.'));
}

std::string_view extension_of(std::string_view path) {
  return name_of(path).substr(stem_of(path).size());
}

std::string with_extension(std::string_view path, std::string_view extension) {
  path.remove_suffix(extension_of(path).size());
  return std::string(path).append(extension);
}

std::string join_path(std::string_view folder, std::string_view name) {
  if (folder.empty() || name.starts_with('/')) return std::string(name);
  return fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", name);
}

std::string real_path(std::string_view path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, error), error);
  return error ? std::string(path) : real.string();
}

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_special(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

bool is_among(const std::string& path, std::span<const std::string> paths) {
  struct stat wanted{};
  if (stat(path.c_str(), &wanted) != 0) return false;
  return std::ranges::any_of(paths, [&](const std::string& candidate) {
    struct stat status{};
    return stat(candidate.c_str(), &status) == 0 && status.st_dev == wanted.st_dev &&
           status.st_ino == wanted.st_ino;
  });
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    names.emplace_back(name_of(entry->path().native()));
  }
  std::ranges::sort(names);
  return names;
}

std::optional<std::string> read_file_if_possible(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file.is_open() ? read_to_end(file.number()) : std::nullopt;
}

std::string read_file(const std::string& path) {
  std::optional<std::string> bytes = read_file_if_possible(path);
  if (!bytes) throw Failure(messages::cannot_read, path, last_system_error());
  return *std::move(bytes);
}

std::string read_standard_input() {
  std::optional<std::string> bytes = read_to_end(STDIN_FILENO);
  if (!bytes) throw Failure(messages::cannot_read, "standard input", last_system_error());
  return *std::move(bytes);
}

void write_atomically(const std::string& path, std::string_view bytes, FileMode mode) {
  struct stat older{};
  const bool replaces = stat(path.c_str(), &older) == 0;
  if (replaces && !S_ISREG(older.st_mode)) {
    Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (write_and_close(file, bytes)) return;
    throw Failure(messages::cannot_write, path, last_system_error());
  }
  const std::string target = replaces ? real_path(path) : path;
  const Uninterrupted until_renamed;
  std::string temporary;
  Descriptor file(create_beside(target, mode, temporary));
  if (replaces && mode == FileMode::data && file.is_open()) copy_access(older, file);
  if (write_and_close(file, bytes) && rename(temporary.c_str(), target.c_str()) == 0) return;
  const std::string reason = last_system_error();
  unlink(temporary.c_str());
  throw Failure(messages::cannot_write, path, reason);
}

void make_folders(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw Failure(messages::cannot_write, path, error.message());
}

bool make_writable_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  return !error && access(path.c_str(), W_OK | X_OK) == 0;
}

void write_standard_output(std::string_view text) {
  if (!write_whole(STDOUT_FILENO, text)) {
    throw Failure(messages::cannot_write, "standard output", last_system_error());
  }
}

void write_standard_error(std::string_view text) { write_whole(STDERR_FILENO, text); }

}  // namespace plasma::driver

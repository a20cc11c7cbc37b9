// Files, folders and the environment. A failure here is the program's to handle.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "codegen/runtime/arithmetic.h"
#include "codegen/runtime/buffer.h"
#include "codegen/runtime/text.h"

namespace plasma::runtime {
namespace {

int last_error = 0;

// Sets `last_error`, and passes its argument on.
bool record(bool succeeded) {
  last_error = succeeded ? 0 : errno;
  return succeeded;
}

// A string for the system, which would take one with a NUL in it for a shorter one.
class CString {
 public:
  explicit CString(Ref text)
      : text_(plasma_to_c_string(text)), is_whole_(strlen(text_) == length_of(text)) {}
  CString(const CString&) = delete;
  CString& operator=(const CString&) = delete;
  ~CString() { free(text_); }

  operator const char*() const { return text_; }

  // Sets `errno` if it is not.
  bool is_valid() const {
    if (!is_whole_) errno = EINVAL;
    return is_whole_;
  }

 private:
  char* text_;
  bool is_whole_;
};

FILE* open_file(Ref path, const char* mode) {
  const CString name(path);
  FILE* file = name.is_valid() ? fopen(name, mode) : nullptr;
  record(file != nullptr);
  return file;
}

int is_not_dots(const dirent* entry) {
  return static_cast<int>(strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0);
}

int compare_names(const dirent** a, const dirent** b) { return strcmp((*a)->d_name, (*b)->d_name); }

}  // namespace

Ref plasma_file_read(Ref path) {
  FILE* file = open_file(path, "rbe");
  if (file == nullptr) return allocate_string(0);
  Buffer<char> contents;
  constexpr size_t chunk = 256 * kilobyte;
  for (size_t count = chunk; count == chunk;) {
    count = fread(contents.room(chunk), 1, chunk, file);
    contents.resize(contents.size() + count);
    check_room_for_text(contents.size());
  }
  const Bytes bytes = without_byte_order_mark({contents.begin(), contents.size()});
  // Mending the text would lose bytes for a program that writes it back.
  if (record(ferror(file) == 0) && !is_utf8(bytes)) last_error = EILSEQ;
  fclose(file);
  return last_error == 0 ? make_string(bytes) : allocate_string(0);
}

void plasma_file_write(Ref path, Ref text, Small should_append) {
  // Flattening may run out of memory, so it comes before the file is emptied.
  const Bytes bytes = bytes_of(text);
  FILE* file = open_file(path, should_append != 0 ? "abe" : "wbe");
  if (file == nullptr) return;
  const bool was_written = record(fwrite(bytes.data, 1, bytes.size, file) == bytes.size);
  const bool was_closed = fclose(file) == 0;
  if (was_written) record(was_closed);
}

void plasma_file_remove(Ref path) {
  const CString name(path);
  record(name.is_valid() && remove(name) == 0);
}

void plasma_file_rename(Ref from, Ref to) {
  const CString before(from);
  const CString after(to);
  record(before.is_valid() && after.is_valid() && rename(before, after) == 0);
}

Small plasma_file_is_folder(Ref path) {
  const CString name(path);
  struct stat status{};
  return static_cast<Small>(record(name.is_valid() && stat(name, &status) == 0) &&
                            S_ISDIR(status.st_mode));
}

void plasma_folder_make(Ref path) {
  const CString name(path);
  record(name.is_valid() && mkdir(name, 0777) == 0);
}

Ref plasma_folder_list(Ref path) {
  const CString name(path);
  dirent** entries = nullptr;
  const int count = name.is_valid() ? scandir(name, &entries, is_not_dots, compare_names) : -1;
  if (!record(count >= 0)) return empty_array;
  Ref names = plasma_array_make(count, null, header_of(Extent::ref_array));
  const Rooted root(&names);
  for (int index = 0; index < count; ++index) {
    const Ref entry = plasma_from_c_string(entries[index]->d_name);
    store_reference(names + contents_cell + index, entry);
    free(entries[index]);
  }
  free(static_cast<void*>(entries));
  return names;
}

Ref plasma_environment_get(Ref name) {
  const CString key(name);
  const char* value = key.is_valid() ? getenv(key) : nullptr;
  last_error = value == nullptr ? ENOENT : 0;
  return plasma_from_c_string(value);
}

void plasma_environment_set(Ref name, Ref value) {
  const CString key(name);
  const CString text(value);
  record(key.is_valid() && text.is_valid() && setenv(key, text, 1) == 0);
}

Word plasma_last_error() { return last_error; }

Ref plasma_error_text(Word error) {
  return plasma_from_c_string(error == EILSEQ ? "Not UTF-8 text"
                                              : strerror(static_cast<int>(error)));
}

}  // namespace plasma::runtime

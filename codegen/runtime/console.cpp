// Standard input, output and error. Output goes through the C library, as that of foreign functions
// does, so the two stay in order.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "codegen/runtime/arithmetic.h"
#include "codegen/runtime/buffer.h"
#include "codegen/runtime/text.h"

namespace plasma::runtime {
namespace {

[[noreturn]] void fail_to_write() {
  // A reader that has had enough, such as `head`, is nothing to complain of.
  if (errno == EPIPE) _exit(1);
  fail("cannot write to standard output: %s", strerror(errno));
}

class Input {
 public:
  Bytes waiting() const { return {buffer_.begin() + taken_, buffer_.size() - taken_}; }

  bool has_text() const { return text_of(waiting()).size > 0; }

  // Adds to what is waiting, or gives false at the end of the input.
  bool read_more() {
    if (has_ended_) return false;
    // The program is about to wait, so its prompt must be seen.
    plasma_output_flush();
    if (taken_ > 0) {
      const Bytes rest = waiting();
      memmove(buffer_.begin(), rest.data, rest.size);
      buffer_.resize(rest.size);
      taken_ = 0;
    }
    check_room_for_text(buffer_.size());
    constexpr size_t chunk = 64 * kilobyte;
    ssize_t count = 0;
    do {
      count = read(STDIN_FILENO, buffer_.room(chunk), chunk);
    } while (count < 0 && errno == EINTR);
    if (count < 0) fail("cannot read standard input: %s", strerror(errno));
    buffer_.resize(buffer_.size() + count);
    has_ended_ = count == 0;
    return !has_ended_;
  }

  // Takes `size` bytes as a string, and then drops `ending` more.
  Ref take(size_t size, size_t ending) {
    const Bytes text = text_of({waiting().data, size});
    is_at_start_ = false;
    taken_ += size + ending;
    return make_checked_string(text);
  }

 private:
  Bytes text_of(Bytes first) const { return is_at_start_ ? without_byte_order_mark(first) : first; }

  Buffer<char> buffer_;
  size_t taken_ = 0;
  bool is_at_start_ = true;
  bool has_ended_ = false;
};

Input input;

}  // namespace

void plasma_print(Ref text) {
  const Bytes bytes = bytes_of(text);
  if (fwrite_unlocked(bytes.data, 1, bytes.size, stdout) != bytes.size) fail_to_write();
}

void plasma_print_error(Ref text) {
  plasma_output_flush();
  const Bytes bytes = bytes_of(text);
  fwrite(bytes.data, 1, bytes.size, stderr);
}

void plasma_output_flush() {
  if (fflush(stdout) != 0) fail_to_write();
}

Small plasma_input_ended() {
  while (!input.has_text()) {
    if (!input.read_more()) return 1;
  }
  return 0;
}

Ref plasma_input_line() {
  size_t searched = 0;
  do {
    const Bytes bytes = input.waiting();
    if (searched == bytes.size) continue;
    if (const void* found = memchr(bytes.data + searched, '\n', bytes.size - searched)) {
      const size_t size = static_cast<const char*>(found) - bytes.data;
      const bool is_crlf = size > 0 && bytes.data[size - 1] == '\r';
      return is_crlf ? input.take(size - 1, 2) : input.take(size, 1);
    }
    searched = bytes.size;
  } while (input.read_more());
  return input.take(searched, 0);
}

Ref plasma_input_rest() {
  while (input.read_more()) {
  }
  return input.take(input.waiting().size, 0);
}

}  // namespace plasma::runtime

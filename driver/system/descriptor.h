#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plasma::driver {

// An open file, closed when it goes out of scope. After any failure here, `errno` says why.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }
  bool close();

 private:
  int number_;
};

inline constexpr int largest_file = 1 << 30;

std::optional<std::string> read_to_end(int descriptor);
bool write_whole(int descriptor, std::string_view bytes);

// What `errno` means.
std::string last_system_error();

}  // namespace plasma::driver

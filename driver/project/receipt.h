// The record of a finished build: the content of all that it read and wrote. If none of that has
// changed, there is nothing to do, and no module need be loaded to see so.
#pragma once

#include <string>
#include <string_view>

#include "driver/coordinator/coordinator.h"

namespace plasma::driver {

class Receipt {
 public:
  // `request` says all that bears on the output, other than files and the compiler's version.
  // With no `build_folder`, nothing is written and nothing holds.
  Receipt(const std::string& build_folder, std::string output, std::string_view request);

  bool still_holds() const;
  void write(const Coordinator& coordinator, std::string_view output_bytes) const;

 private:
  std::string path_;
  std::string output_;
  std::string request_;
};

}  // namespace plasma::driver

// Compiles one program, and compares each engine and level with the reference.
#pragma once

#include <cstdint>
#include <string>

namespace plasma::differential {

struct Plan {
  std::uint64_t seed = 0;  // Chooses among the ways of compiling and running.
  bool is_native = false;  // As well as interpreted.
  bool verifies = false;   // After each pass, and that PZ can be printed and parsed.
  bool emulates = false;   // Native code is for AArch64.
  std::string cache;       // A folder, so that the runtime is compiled for that only once.
};

// The first line of a verdict says what happened, in words that stay the same as the program
// shrinks. All but these three are faults.
inline constexpr std::string_view finished = "agreed and finished";
inline constexpr std::string_view stopped = "agreed on a run-time error";
inline constexpr std::string_view too_long = "set aside as too long";

// It all happens in other processes, so a crash or a hang is a verdict too. Use it on a deep stack.
std::string verdict_on(const std::string& program, const Plan& plan);

}  // namespace plasma::differential

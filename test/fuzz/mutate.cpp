// Changing bytes seldom gives text that gets past the parser, so some changes are to whole words
// and lines.
#include <algorithm>
#include <cctype>
#include <cstddef>
#include <random>
#include <string>
#include <string_view>

namespace {

struct Piece {
  std::size_t start;
  std::size_t size;
};

bool is_in_word(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }
bool is_in_line(unsigned char letter) { return letter != '\n'; }

// The one that holds `at`, or else the next.
Piece piece_at(std::string_view text, std::size_t at, bool (*belongs)(unsigned char)) {
  const auto* middle = std::find_if(text.begin() + at, text.end(), belongs);
  const auto* start = std::find_if_not(std::reverse_iterator(middle), text.rend(), belongs).base();
  const auto* end = std::find_if_not(middle, text.end(), belongs);
  return {static_cast<std::size_t>(start - text.begin()), static_cast<std::size_t>(end - start)};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  std::mt19937 random(seed);
  if (size == 0 || random() % 3 == 0) return LLVMFuzzerMutate(bytes, size, room);
  std::string text(bytes, size);
  const auto belongs = random() % 4 == 0 ? is_in_line : is_in_word;
  const Piece from = piece_at(text, random() % size, belongs);
  const Piece to = piece_at(text, random() % size, belongs);
  return text.replace(to.start, to.size, text.substr(from.start, from.size)).copy(bytes, room);
}
// NOLINTEND(readability-identifier-naming)

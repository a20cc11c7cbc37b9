#include "codegen/interpreter/moves.h"

#include <algorithm>
#include <optional>

namespace plasma::interpreter {

SmallVector<Move> in_sequence(std::span<const Move> moves, Slot spare) {
  const auto is_read = [&](const Move& move) {
    return std::ranges::count(moves, move.to, &Move::from) > 0;
  };
  if (moves.size() <= 8 && std::ranges::none_of(moves, is_read))
    return {moves.begin(), moves.end()};

  struct Use {
    std::uint32_t readers = 0;
    const Move* writer = nullptr;  // Until it is done.
  };
  HashMap<std::uint32_t, Use> uses;
  for (const Move& move : moves) {
    ++uses[move.from.index].readers;
    uses[move.to.index].writer = &move;
  }

  SmallVector<Move> sequence;
  // Doing a move may free its source to be written in turn.
  const auto write_chain = [&](Slot to, std::optional<Slot> saved) {
    for (Use* use = &uses[to.index]; use->readers == 0 && use->writer != nullptr;) {
      const Move move = *std::exchange(use->writer, nullptr);
      sequence.push_back({move.to, move.from == saved ? spare : move.from});
      use = &uses[move.from.index];
      --use->readers;
    }
  };
  for (const Move& move : moves) write_chain(move.to, {});
  // Only cycles are left.
  for (const Move& move : moves) {
    if (uses[move.to.index].writer == nullptr) continue;
    sequence.push_back({spare, move.to});
    uses[move.to.index].readers = 0;
    write_chain(move.to, move.to);
  }
  return sequence;
}

}  // namespace plasma::interpreter

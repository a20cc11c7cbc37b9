#include "codegen/interpreter/assembler.h"

#include <algorithm>

namespace plasma::interpreter {

// A superinstruction replaces only the handler of its first part. The others stay as they are, so a
// jump may still land on them.
void Assembler::emit(Handler handler, std::span<const std::byte> operands) {
  std::erase_if(runs_, [&](Offset start) {
    const Handler* both =
        find(superinstructions_, std::pair(read_at<Handler>(&bytes_[start]), handler));
    if (both != nullptr) write_at(&bytes_[start], *both);
    return both == nullptr;
  });
  const Offset start = end();
  runs_.push_back(start);
  bytes_.resize(start + instruction_size(operands.size()));
  write_at(&bytes_[start], handler);
  std::ranges::copy(operands, &bytes_[start] + sizeof handler);
}

void Assembler::emit_offsets(std::span<const Label> labels) {
  for (const Label label : labels) {
    references_.push_back({end(), label});
    bytes_.resize(end() + sizeof(Offset));
  }
  bytes_.resize(runtime::round_up(end(), sizeof(Handler)));
}

Range<LabelTag> Assembler::add_labels(std::uint32_t count) {
  const auto first = static_cast<std::uint32_t>(labels_.size());
  labels_.grow(first + count);
  return {first, count};
}

std::vector<std::byte> Assembler::finish() {
  for (const auto [position, label] : references_) write_at(&bytes_[position], labels_[label]);
  return std::move(bytes_);
}

}  // namespace plasma::interpreter

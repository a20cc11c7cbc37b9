// Gathers instructions into code, resolves labels, and forms superinstructions.
#pragma once

#include <span>
#include <vector>

#include "ast/base/containers.h"
#include "ast/base/store.h"
#include "codegen/interpreter/machine.h"

namespace plasma::interpreter {

using Label = Id<struct LabelTag>;

// For the handler of a run and the handler of the instruction after it, one that does both.
using Superinstructions = HashMap<std::pair<Handler, Handler>, Handler>;
Superinstructions superinstructions();

class Assembler {
 public:
  template <class Operands>
  void emit(const Operands& operands) {
    emit(handle<Operands>, std::as_bytes(std::span(&operands, 1)).first(size_of<Operands>));
  }
  // The first operand is to be the offset of `label`, if there is one.
  template <class Operands>
  void emit(Label label, const Operands& operands) {
    if (label) references_.push_back({static_cast<Offset>(end() + sizeof(Handler)), label});
    emit(operands);
  }
  void emit(Handler handler, std::span<const std::byte> operands);
  void emit_offsets(std::span<const Label> labels);

  Range<LabelTag> add_labels(std::uint32_t count);
  void bind(Label label) { labels_[label] = end(); }
  Offset offset_of(Label label) const { return labels_[label]; }
  Offset end() const { return static_cast<Offset>(bytes_.size()); }

  std::vector<std::byte> finish();

 private:
  struct Reference {
    Offset position;
    Label label;
  };

  std::vector<std::byte> bytes_;
  IdMap<LabelTag, Offset> labels_;
  std::vector<Reference> references_;
  Superinstructions superinstructions_ = superinstructions();
  std::vector<Offset> runs_;  // The instructions whose handlers go on to the end of the code.
};

}  // namespace plasma::interpreter

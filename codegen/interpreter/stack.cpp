// A frame that has waited since the last collection holds only old objects. To tell which those
// are, a collection diverts the return of one frame in every few hundred through a marker, which
// removes itself (Cheng, Harper and Lee, "Generational Stack Collection and Profile-Driven
// Pretenuring"). A minor collection stops at the first marker, however deep the stack is.
#include "codegen/interpreter/stack.h"

#include <algorithm>
#include <deque>
#include <string>

#include "ast/base/containers.h"
#include "codegen/pz/text.h"

namespace plasma::interpreter {
namespace {

constexpr std::size_t frames_between_markers = 256;

// It is laid out like the end of a call, and then an instruction.
struct Marker {
  Continuation continuation;
  Handler handler;
  const std::byte* return_address;

  const std::byte* address() const { return reinterpret_cast<const std::byte*>(&handler); }
};

Sites* stack_sites = nullptr;
Bits* stack_base = nullptr;
std::deque<Marker> markers;  // From the outermost.

struct PassMarker {
  const std::byte* return_address;

  Flow run(Machine& m) const {
    markers.pop_back();
    m.pc = return_address;
    return Flow::jumped;
  }
};

void add_marker(Bits* frame) {
  const auto* return_address = std::bit_cast<const std::byte*>(frame[-1]);
  markers.push_back({Machine{return_address}.continuation(), handle<PassMarker>, return_address});
  frame[-1] = std::bit_cast<Bits>(markers.back().address());
}

// Goes through the frames from the innermost outward.
class Walk {
 public:
  bool is_done() const { return machine_.frame == stack_base; }
  bool has_passed_marker() const { return next_marker_ != markers.rbegin(); }
  Bits* frame() const { return machine_.frame; }
  Offset site() const { return static_cast<Offset>(machine_.pc - machine_.code); }

  void advance() {
    machine_.leave_frame();
    if (next_marker_ != markers.rend() && machine_.pc == next_marker_->address()) {
      machine_.pc = next_marker_++->return_address;
    }
  }

 private:
  Machine machine_ = paused;
  std::deque<Marker>::reverse_iterator next_marker_ = markers.rbegin();
};

}  // namespace

Bits* start_stack(Sites& sites, std::uint32_t largest_frame) {
  const std::size_t slots = runtime::limits().stack / sizeof(Bits);
  stack_sites = &sites;
  stack_base =
      reinterpret_cast<Bits*>(runtime::reserve_stack((slots + largest_frame) * sizeof(Bits)));
  stack_limit = stack_base + slots;
  return stack_base;
}

std::size_t visit_stack_roots(runtime::VisitRoots visit, runtime::Wanted wanted) {
  const bool is_minor = wanted == runtime::Wanted::young;
  SmallVector<Bits*> to_mark;
  Walk walk;
  for (std::size_t depth = 1; !walk.is_done() && !(is_minor && walk.has_passed_marker()); ++depth) {
    for (const Slot slot : stack_sites->references_at(walk.site())) {
      auto reference = from_bits<Ref>(walk.frame()[slot.index]);
      visit(&reference, 1);
      walk.frame()[slot.index] = reference;
    }
    Bits* frame = walk.frame();
    walk.advance();
    if (depth % frames_between_markers == 0 && !walk.has_passed_marker()) to_mark.push_back(frame);
  }
  std::for_each(to_mark.rbegin(), to_mark.rend(), add_marker);
  return (paused.frame - walk.frame()) * sizeof(Bits) / sizeof(Cell);
}

void visit_stack_frames(runtime::VisitFrame visit) {
  for (Walk walk; !walk.is_done(); walk.advance()) {
    const auto& [procedure, place, references] = stack_sites->at(walk.site());
    const std::string function(pz::function_at(*procedure, *place));
    if (!visit(function.c_str(), std::string(place->file.text()).c_str(), place->line)) return;
  }
}

}  // namespace plasma::interpreter

// Where the live references of a procedure are, at one point in its code.
//
// The collector moves objects, and knows only of the references in the slots of a
// `runtime::RootFrame`. A reference is stored at the first call that it must outlive, stays in its
// slot through later ones, and is loaded when it is next wanted. So a path without calls never
// touches the frame.
#pragma once

#include <span>
#include <vector>

#include "codegen/llvm/text.h"
#include "codegen/pz/program.h"

namespace plasma::llvm {

class Roots {
 public:
  // A reference that is in one of LLVM's values. It may have a slot too.
  struct Held {
    pz::RegId id;
    Value value;
  };
  // How late each register is last used. The longest lived get the lowest slots, to leave few gaps.
  using Lifetimes = IdMap<pz::Register, std::uint32_t>;

  // Keeps the first slots for pinned references, which are stored when set and loaded at each use.
  void reserve_pinned(Code& code, std::size_t count);
  static void store_pinned(Code& code, std::size_t index, const Value& value);
  static Value load_pinned(Code& code, std::size_t index);

  std::span<Held> held() { return held_; }
  void hold(pz::RegId id, Value value) { held_.push_back({id, std::move(value)}); }
  Held& fetch(Code& code, pz::RegId id);
  void forget(pz::RegId id);
  // `live` is in order.
  void forget_all_but(std::span<const pz::RegId> live);

  // Gives every reference a slot, and leaves none held.
  void save(Code& code, const Lifetimes& lifetimes);
  // The same for the earliest ones, to leave at most `most` held.
  void save_excess(Code& code, std::size_t most);
  // Makes the frame fit for the collector, and gives what a callee must be passed. Nothing may be
  // held.
  Value seal(Code& code);
  // The same, for a callee that takes this procedure's place.
  Value caller(Code& code) const;
  // Puts the caller's frame in this one, so that no register has to keep it.
  void link(Code& code);
  bool is_linked() const { return is_linked_; }
  // Lets go of the values of those that have slots.
  void release_saved();

  // Makes this a state that both it and `other` can reach without a store.
  void meet(const Roots& other);
  // Moves references so that they lie as in `goal`, and gives the values of those that it holds.
  std::vector<Value> conform(Code& code, const Roots& goal);
  // Stops relying on the gaps in the frame, which a loop's body may use.
  void spoil_gaps();

 private:
  // A slot without a reference holds null, or else something that the collector must not see.
  static constexpr pz::RegId spoiled{};
  static constexpr pz::RegId cleared{pz::RegId::none - 1};
  static bool is_gap(pz::RegId slot) { return slot == spoiled || slot == cleared; }

  bool has_slot(pz::RegId id) const;
  void store(Code& code, const Held& reference);

  std::vector<Held> held_;
  std::size_t pinned_ = 0;
  std::vector<pz::RegId> slots_;  // Those after the pinned ones.
  bool is_linked_ = false;
};

}  // namespace plasma::llvm

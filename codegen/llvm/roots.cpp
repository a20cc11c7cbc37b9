#include "codegen/llvm/roots.h"

#include <algorithm>
#include <cstddef>

#include "codegen/runtime/native/frame.h"

namespace plasma::llvm {
namespace {

using runtime::RootFrame;

constexpr std::size_t slot_offset(std::size_t slot) {
  return offsetof(RootFrame, slots) + slot * sizeof(runtime::Ref);
}

Value frame_address(Code& code, std::size_t offset) {
  code.frame_size = std::max(code.frame_size, offset + sizeof(runtime::Ref));
  return code.let("getelementptr inbounds i8, ptr %frame, i64 {}", offset);
}

Value slot_address(Code& code, std::size_t slot) { return frame_address(code, slot_offset(slot)); }

void store_in_slot(Code& code, std::size_t slot, const Value& value) {
  code.line("store i32 {}, ptr {}", value, slot_address(code, slot));
}

Value load_from_slot(Code& code, std::size_t slot) {
  return code.let("load i32, ptr {}", slot_address(code, slot));
}

}  // namespace

void Roots::reserve_pinned(Code& code, std::size_t count) {
  pinned_ = count;
  for (std::size_t index = 0; index < count; ++index) store_in_slot(code, index, "0");
  if (count > 0) link(code);
}

void Roots::store_pinned(Code& code, std::size_t index, const Value& value) {
  store_in_slot(code, index, value);
}

Value Roots::load_pinned(Code& code, std::size_t index) { return load_from_slot(code, index); }

bool Roots::has_slot(pz::RegId id) const { return std::ranges::find(slots_, id) != slots_.end(); }

Roots::Held& Roots::fetch(Code& code, pz::RegId id) {
  const auto found = std::find_if(held_.rbegin(), held_.rend(),
                                  [&](const Held& reference) { return reference.id == id; });
  if (found != held_.rend()) return *found;
  const auto slot = std::ranges::find(slots_, id) - slots_.begin();
  hold(id, load_from_slot(code, pinned_ + slot));
  return held_.back();
}

void Roots::forget(pz::RegId id) {
  std::erase_if(held_, [&](const Held& reference) { return reference.id == id; });
  std::ranges::replace(slots_, id, spoiled);
}

void Roots::forget_all_but(std::span<const pz::RegId> live) {
  const auto is_dead = [&](pz::RegId id) {
    return !is_gap(id) && !std::ranges::binary_search(live, id);
  };
  std::erase_if(held_, [&](const Held& reference) { return is_dead(reference.id); });
  std::ranges::replace_if(slots_, is_dead, spoiled);
}

void Roots::store(Code& code, const Held& reference) {
  if (has_slot(reference.id)) return;
  const std::size_t slot = std::ranges::find_if(slots_, is_gap) - slots_.begin();
  if (slot == slots_.size()) slots_.emplace_back();
  slots_[slot] = reference.id;
  store_in_slot(code, pinned_ + slot, reference.value);
}

void Roots::save(Code& code, const Lifetimes& lifetimes) {
  std::ranges::stable_sort(held_, std::greater(),
                           [&](const Held& reference) { return lifetimes[reference.id]; });
  save_excess(code, 0);
}

void Roots::save_excess(Code& code, std::size_t most) {
  if (held_.size() <= most) return;
  const auto kept = held_.end() - static_cast<std::ptrdiff_t>(most);
  std::for_each(held_.begin(), kept, [&](const Held& reference) { store(code, reference); });
  held_.erase(held_.begin(), kept);
}

Value Roots::seal(Code& code) {
  while (!slots_.empty() && is_gap(slots_.back())) slots_.pop_back();
  if (slots_.empty() && !is_linked_) return "%caller";
  link(code);
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot] != spoiled) continue;
    store_in_slot(code, pinned_ + slot, "0");
    slots_[slot] = cleared;
  }
  code.line("store i32 {}, ptr {}", pinned_ + slots_.size(),
            frame_address(code, offsetof(RootFrame, count)));
  return "%frame";
}

Value Roots::caller(Code& code) const {
  return is_linked_ ? code.let("load ptr, ptr %frame") : "%caller";
}

void Roots::link(Code& code) {
  if (std::exchange(is_linked_, true)) return;
  code.frame_size = std::max(code.frame_size, slot_offset(0));
  code.line("store ptr %caller, ptr %frame");
}

void Roots::release_saved() {
  std::erase_if(held_, [&](const Held& reference) { return has_slot(reference.id); });
}

void Roots::meet(const Roots& other) {
  is_linked_ |= other.is_linked_;
  std::erase_if(held_, [&](const Held& reference) {
    return std::ranges::find(other.held_, reference.id, &Held::id) == other.held_.end() &&
           has_slot(reference.id);
  });
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (slot < other.slots_.size() && other.slots_[slot] == slots_[slot]) continue;
    const pz::RegId id = std::exchange(slots_[slot], spoiled);
    if (!is_gap(id) && std::ranges::find(held_, id, &Held::id) == held_.end()) hold(id, {});
  }
}

std::vector<Value> Roots::conform(Code& code, const Roots& goal) {
  if (goal.is_linked_) link(code);
  // Every load comes before any store, which might be to the same slot.
  std::vector<Value> values;
  values.reserve(goal.held_.size());
  for (const Held& reference : goal.held_) values.push_back(fetch(code, reference.id).value);
  std::vector<std::pair<std::size_t, Value>> stores;
  for (std::size_t slot = 0; slot < goal.slots_.size(); ++slot) {
    const pz::RegId id = goal.slots_[slot];
    if (is_gap(id) || (slot < slots_.size() && slots_[slot] == id)) continue;
    stores.emplace_back(slot, fetch(code, id).value);
  }
  for (const auto& [slot, value] : stores) store_in_slot(code, pinned_ + slot, value);
  return values;
}

void Roots::spoil_gaps() { std::ranges::replace(slots_, cleared, spoiled); }

}  // namespace plasma::llvm

#include "codegen/interpreter/frame.h"

#include <algorithm>

namespace plasma::interpreter {
namespace {

constexpr std::uint32_t word_bits = 64;

std::uint64_t bit_of(Slot slot) { return std::uint64_t{1} << slot.index % word_bits; }

}  // namespace

void Frame::begin_procedure(const pz::Body& body) {
  body_ = &body;
  slots_.reset(body.count<pz::Register>());
  wishes_.reset(body.count<pz::Register>());
  std::uint32_t next = 0;
  for (const pz::RegId param : body[pz::entry_block].params) assign(param, {next++});
  for (const pz::RegId id : liveness_.pinned()) {
    if (!slots_[id]) assign(id, {next++});
    take(id);
  }
  for (const pz::Block& block : body.all<pz::Block>()) make_wishes(block.tail);
}

void Frame::make_wishes(const pz::Tail& tail) {
  const std::span<const pz::RegId> operands = (*body_)[tail.operands];
  if (is<pz::Switch>(tail.transfer) || (is<pz::Return>(tail.transfer) && operands.size() == 1)) {
    return;
  }
  const auto* jump = as<pz::Jump>(tail.transfer);
  for (std::uint32_t index = 0; index < operands.size(); ++index) {
    wishes_[operands[index]] =
        jump != nullptr ? Wish{{}, (*body_)[jump->target].params[index]} : Wish{Slot{index}, {}};
  }
}

void Frame::begin_block(pz::BlockId id) {
  for (const pz::RegId live : liveness_.into(id)) occupy(live);
  for (const pz::RegId param : (*body_)[id].params) occupy(param);
}

void Frame::end_block() {
  for (const pz::RegId id : of_block_) {
    if (!is_free(slot_of(id))) vacate(slot_of(id));
  }
  of_block_.clear();
}

void Frame::end_procedure() {
  while (!occupied_.empty()) vacate({top() - 1});
}

void Frame::release(pz::Operands operands) {
  for (const Id<pz::RegId> operand : operands) {
    if (liveness_.is_last_use(operand)) vacate(slot_of((*body_)[operand]));
  }
}

Slot Frame::choose(pz::RegId id, std::optional<Slot> second_choice) {
  if (liveness_.is_pinned(id)) return slot_of(id);
  const Wish& wish = wishes_[id];
  std::optional<Slot> wanted = wish.param ? slots_[wish.param] : wish.slot;
  if (!wanted || !is_free(*wanted)) wanted = second_choice;
  assign(id, wanted && is_free(*wanted) ? *wanted : lowest_free());
  return slot_of(id);
}

void Frame::assign(pz::RegId id, Slot slot) {
  slots_[id] = slot;
  touch(slot.index + 1);
}

void Frame::occupy(pz::RegId id) {
  if (liveness_.use_count(id) == 0 || liveness_.is_pinned(id)) return;
  take(id);
  of_block_.push_back(id);
}

void Frame::take(pz::RegId id) {
  const Slot slot = slot_of(id);
  if (slot.index >= occupants_.size()) occupants_.resize(slot.index + 1);
  if (slot.index / word_bits >= occupied_.size()) occupied_.resize(slot.index / word_bits + 1);
  occupants_[slot.index] = {id, sites_.count()};
  occupied_[slot.index / word_bits] |= bit_of(slot);
}

void Frame::prepare_jump(const pz::Tail& tail, pz::BlockId target) {
  const Range<pz::Register> params = (*body_)[target].params;
  release(tail.operands);
  // First those that can stay where their arguments are.
  for (std::uint32_t index = 0; index < params.size(); ++index) {
    const std::optional<Slot> argument = slots_[(*body_)[tail.operands[index]]];
    if (slots_[params[index]] || !argument || !is_free(*argument)) continue;
    assign(params[index], *argument);
    occupy(params[index]);
  }
  for (const pz::RegId param : params) {
    if (slots_[param]) continue;
    choose(param);
    occupy(param);
  }
}

std::uint32_t Frame::top() const {
  return occupied_.empty() ? 0 : occupied_.size() * word_bits - std::countl_zero(occupied_.back());
}

bool Frame::is_free(Slot slot) const {
  const std::uint32_t word = slot.index / word_bits;
  return word >= occupied_.size() || (occupied_[word] & bit_of(slot)) == 0;
}

Slot Frame::lowest_free() const {
  const auto word = std::ranges::find_if(occupied_, [](std::uint64_t bits) { return ~bits != 0; });
  const auto before = static_cast<std::uint32_t>(word - occupied_.begin()) * word_bits;
  return {before + (word == occupied_.end() ? 0 : std::countr_one(*word))};
}

void Frame::vacate(Slot slot) {
  const auto [id, first_site] = occupants_[slot.index];
  if ((*body_)[id].kind == pz::Kind::ref) sites_.add_stay(slot, first_site);
  occupied_[slot.index / word_bits] &= ~bit_of(slot);
  while (!occupied_.empty() && occupied_.back() == 0) occupied_.pop_back();
}

}  // namespace plasma::interpreter

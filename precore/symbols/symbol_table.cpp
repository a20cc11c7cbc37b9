#include "precore/symbols/symbol_table.h"

#include <algorithm>

namespace plasma::precore {
namespace {

std::uint64_t name_bit(Name name) { return std::uint64_t{1} << hash_value(name) % 64; }
bool may_hold(const Space& space, Name name) { return (space.name_bits & name_bit(name)) != 0; }

bool is_not_constructor(const Entry* entry) { return !entry->is_constructor(); }

// Takes in what one step of a search found, which is `found` from `step` on and is not empty. Says
// whether the search, whose results start at `start`, is over.
bool settle(SearchRule rule, Found& found, std::size_t start, std::size_t step) {
  if (rule == SearchRule::nearest) return true;
  const auto first = found.begin() + static_cast<std::ptrdiff_t>(step);
  if (std::none_of(first, found.end(), is_not_constructor)) return false;
  if (step > start)
    found.erase(std::remove_if(first, found.end(), is_not_constructor), found.end());
  return true;
}

}  // namespace

SpaceId SymbolTable::add_space(std::string_view role, SearchRule rule, Span extent) {
  return add(Space{role, rule, extent});
}

void SymbolTable::add_parent(SpaceId space, SpaceRef parent, int priority) {
  const Id<Parent> added = add(Parent{parent, priority});
  Id<Parent>* link = &(*this)[space].parents;
  while (*link && (*this)[*link].priority > priority) link = &(*this)[*link].next;
  (*this)[added].next = std::exchange(*link, added);
}

Id<Entry> SymbolTable::enter(SpaceId space, Namespace name_space, Name name, Referent referent,
                             Span span) {
  Space& holder = (*this)[space];
  Id<Entry>& slot = entries_[{space, name_space, name}];
  slot = add(Entry{name, name_space, referent, span, slot, holder.latest});
  holder.latest = slot;
  holder.name_bits |= name_bit(name);
  return slot;
}

Id<Entry> SymbolTable::find_here(SpaceId space, Namespace name_space, Name name) const {
  if (!may_hold((*this)[space], name)) return {};
  const Id<Entry>* entry = find(entries_, Key{space, name_space, name});
  return entry != nullptr ? *entry : Id<Entry>{};
}

Found SymbolTable::search(SpaceId space, Namespace name_space, Name name) const {
  Found found;
  search({space, name_space, name}, found);
  return found;
}

void SymbolTable::search(Key key, Found& found) const {
  // A scope that lacks the name, and only lies within another, has no bearing on the result.
  while (!may_hold((*this)[key.space], key.name)) {
    const Id<Parent> link = (*this)[key.space].parents;
    if (!link) return;
    const Parent& parent = (*this)[link];
    if (parent.next || parent.target.table != nullptr) break;
    key.space = parent.target.space;
  }

  const Space& space = (*this)[key.space];
  const std::size_t start = found.size();
  if (Id<Entry> entry = find_here(key.space, key.name_space, key.name)) {
    for (; entry; entry = (*this)[entry].overload) found.push_back(&(*this)[entry]);
    std::reverse(found.begin() + static_cast<std::ptrdiff_t>(start), found.end());
    if (settle(space.rule, found, start, start)) return;
  }

  for (Id<Parent> link = space.parents; link;) {
    const std::size_t step = found.size();
    const int priority = (*this)[link].priority;
    for (; link && (*this)[link].priority == priority; link = (*this)[link].next) {
      const SpaceRef parent = (*this)[link].target;
      table_of(parent).search({parent.space, key.name_space, key.name}, found);
    }
    if (found.size() > step && settle(space.rule, found, start, step)) return;
  }
}

std::vector<const Entry*> SymbolTable::visible(SpaceId space, Namespace name_space) const {
  std::vector<const Entry*> entries;
  std::vector<SpaceRef> pending{{this, space}};
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const SymbolTable& table = *pending[next].table;
    const Space& holder = table[pending[next].space];
    for (Id<Entry> entry = holder.latest; entry; entry = table[entry].earlier) {
      if (table[entry].name_space == name_space) entries.push_back(&table[entry]);
    }
    for (Id<Parent> link = holder.parents; link; link = table[link].next) {
      pending.push_back({&table.table_of(table[link].target), table[link].target.space});
    }
  }
  return entries;
}

SpaceId SymbolTable::space_at(std::uint32_t offset) const {
  // Scopes nest, so the innermost is the shortest.
  SpaceId innermost{0};
  std::uint32_t shortest = UINT32_MAX;
  for (const SpaceId space : ids<Space>()) {
    const Span extent = (*this)[space].extent;
    if (extent.contains(offset) && extent.end - extent.begin <= shortest) {
      innermost = space;
      shortest = extent.end - extent.begin;
    }
  }
  return innermost;
}

std::vector<Mention> SymbolTable::mentions_of(const Referent& referent) const {
  std::vector<Mention> mentions;
  for (const Mention& mention : all<Mention>()) {
    if (mention.referent == referent) mentions.push_back(mention);
  }
  std::ranges::sort(mentions, {}, [](const Mention& mention) { return mention.span.begin; });
  return mentions;
}

}  // namespace plasma::precore

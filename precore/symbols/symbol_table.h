// Symbol spaces, after the DMS toolkit: the compiler's one way to look up a name.
//
// A space maps names to entries and has parents, each with a priority. A search looks in the space
// and then in its parents, highest priority first. Parents of equal priority are searched together,
// so a name in two of them is found twice: an ambiguity.
//
// Each module has its own table, written by one thread. A parent may lie in another module's table,
// which by then is published and never changes, so the tables link up into one without any lock.
#pragma once

#include <vector>

#include "ast/base/containers.h"
#include "ast/base/store.h"
#include "ast/base/variant.h"
#include "precore/symbols/symbol.h"

namespace plasma::precore {

class SymbolTable;
struct Declarations;
struct Space;
struct Variable;
using SpaceId = Id<Space>;
using VarId = Id<Variable>;

// A type, a value and a module may all be called `Set`.
enum class Namespace : std::uint8_t {
  value,
  field,
  type,
  type_variable,
  resource,
  resource_variable,
  module
};

// A name whose declaration has been reported as wrong. Its uses are not reported again.
struct Broken {
  bool operator==(const Broken&) const = default;
};

// A type variable or a resource variable.
struct TypeParameter {
  std::uint32_t index;
  SpaceId space;  // That of the declaration that it belongs to.

  bool operator==(const TypeParameter&) const = default;
};

// A node in the tree of dotted module names.
struct ModuleName {
  SpaceId below;                         // Holds `B`, if this is `A` and `A.B` is imported.
  const Declarations* module = nullptr;  // Null if it is only a prefix, or was not found.
  bool is_imported = false;

  bool operator==(const ModuleName&) const = default;
};

// What a name stands for.
using Referent = Variant<Broken, const Symbol*, VarId, TypeParameter, ModuleName>;

struct Entry {
  Name name;
  Namespace name_space;
  Referent referent;
  Span span;           // The declaration or import that made it, in its own module's source.
  Id<Entry> overload;  // The entry of this name before it in its space.
  Id<Entry> earlier;   // The entry before it in its space.

  const Symbol* symbol() const {
    const auto* held = as<const Symbol*>(referent);
    return held != nullptr ? *held : nullptr;
  }
  bool is_constructor() const {
    return symbol() != nullptr && symbol()->kind == SymbolKind::constructor;
  }
};

enum class SearchRule : std::uint8_t {
  nearest,  // What is found first hides all the rest.
  gather,   // The same, except that constructors overload those found later.
};

struct SpaceRef {
  const SymbolTable* table;  // Null for the table that holds the reference.
  SpaceId space;
};

struct Parent {
  SpaceRef target;
  int priority;
  Id<Parent> next;  // In falling order of priority.
};

struct Space {
  std::string_view role;  // For dumps: "module", "function", "arm" and so on.
  SearchRule rule;
  Span extent;  // The text that has it as its scope, if any.
  Id<Parent> parents;
  Id<Entry> latest;
  std::uint64_t name_bits = 0;  // A Bloom filter, since most searches pass through most spaces.
};

struct Mention {
  Referent referent;
  Span span;
  bool is_declaration;
};

// Nearest first. Valid until an entry is added.
using Found = SmallVector<const Entry*, 2>;

class SymbolTable : public Store<Space, Entry, Parent, Mention> {
 public:
  SpaceId add_space(std::string_view role, SearchRule rule, Span extent = {});
  void add_parent(SpaceId space, SpaceRef parent, int priority);
  // If the name is there already, the new entry overloads it.
  Id<Entry> enter(SpaceId space, Namespace name_space, Name name, Referent referent, Span span);

  // Looks in `space` alone.
  Id<Entry> find_here(SpaceId space, Namespace name_space, Name name) const;
  Found search(SpaceId space, Namespace name_space, Name name) const;
  // Every entry that a search from `space` might find, hidden ones too, nearest first.
  std::vector<const Entry*> visible(SpaceId space, Namespace name_space) const;

  // The innermost scope that holds a position in the source.
  SpaceId space_at(std::uint32_t offset) const;
  // The mentions in this module's source, in order.
  std::vector<Mention> mentions_of(const Referent& referent) const;

 private:
  struct Key {
    SpaceId space;
    Namespace name_space;
    Name name;

    bool operator==(const Key&) const = default;
    friend std::size_t hash_value(const Key& key) {
      return hash_value(key.name) << 32 ^ (key.space.index << 3 | static_cast<int>(key.name_space));
    }
  };

  const SymbolTable& table_of(SpaceRef space) const { return space.table ? *space.table : *this; }
  void search(Key key, Found& found) const;

  HashMap<Key, Id<Entry>> entries_;
};

}  // namespace plasma::precore

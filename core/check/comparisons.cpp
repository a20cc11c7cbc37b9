#include "core/check/comparisons.h"

#include <algorithm>
#include <array>

#include "core/check/messages.h"
#include "core/ir/editor.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

// What in a type bears on comparing it. The builtin types bear on it only by their arguments.
struct Ingredients {
  SmallVector<Name, 2> types;
  SmallVector<std::uint32_t, 2> variables;
};

class FactFinder {
 public:
  explicit FactFinder(const Module& unit) : unit_(unit), types_(unit.types) {}

  ComparisonFacts find() && {
    facts_.module = unit_.name;
    for (const DataType& type : unit_.all<DataType>()) {
      if (type.name.qualifier() == unit_.name && unit_.name != builtin::module_name) add(type);
    }
    for (const Function& function : unit_.all<Function>()) {
      for (const Let& let : function.body.all<Let>()) {
        const TypeList* arguments = type_arguments_in(let.operation);
        if (arguments != nullptr && !arguments->empty()) add(function, let, *arguments);
      }
    }
    return std::move(facts_);
  }

 private:
  void add(const DataType& type) {
    HashSet<Name> held;
    for (const Function& constructor : unit_[type.constructors]) {
      if (constructor.signature == TypeTable::unknown) continue;
      for (const TypeId field : types_[types_.function(constructor.signature).params]) {
        for (const Name inner : ingredients(field).types) {
          if (inner != type.name && held.insert(inner).second) facts_.add(Holds{type.name, inner});
        }
      }
    }
    if (!type.representation.empty()) facts_.add(Holds{type.name, type.name});
  }

  void add(const Function& caller, const Let& let, TypeList arguments) {
    const Function& callee = unit_[*function_in(let.operation)];
    if (is<Constructor>(callee.definition)) return;
    for (std::uint32_t index = 0; index < arguments.size(); ++index) {
      const TypeSlot slot{callee.name, index};
      const Ingredients& found = ingredients(types_[arguments[index]]);
      for (const Name type : found.types) facts_.add(Supplies{slot, type, let.span});
      for (const std::uint32_t own : found.variables)
        facts_.add(PassesOn{slot, {caller.name, own}});
    }
  }

  const Ingredients& ingredients(TypeId type) {
    if (const Ingredients* known = plasma::find(ingredients_, type)) return *known;
    Ingredients found;
    const auto include = [](auto& items, auto item) {
      if (std::ranges::count(items, item) == 0) items.push_back(item);
    };
    match(
        types_[type].form, [](UnknownType) {}, [&](FunctionType) { found.types.emplace_back(); },
        [&](TypeVariable variable) { found.variables.push_back(variable.index); },
        [&](NamedType named) {
          if (named.name.qualifier() != builtin::module_name) found.types.push_back(named.name);
          for (const TypeId argument : types_[named.arguments]) {
            const Ingredients& part = ingredients(argument);
            for (const Name name : part.types) include(found.types, name);
            for (const std::uint32_t index : part.variables) include(found.variables, index);
          }
        });
    return ingredients_[type] = std::move(found);
  }

  const Module& unit_;
  const TypeTable& types_;
  ComparisonFacts facts_;
  HashMap<TypeId, Ingredients> ingredients_;
};

// Gives each node that can be reached from one in `marks` the mark of the one that reached it.
template <class Node, class Mark>
void spread(std::vector<Node> pending, HashMap<Node, Mark>& marks,
            const HashMap<Node, SmallVector<Node, 2>>& edges) {
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const Mark mark = marks[pending[next]];
    const auto* targets = find(edges, pending[next]);
    for (const Node& target : targets != nullptr ? view(*targets) : std::span<const Node>()) {
      if (marks.try_emplace(target, mark).second) pending.push_back(target);
    }
  }
}

using SlotKey = std::pair<Name, std::uint32_t>;
SlotKey key_of(TypeSlot slot) { return {slot.function, slot.index}; }

// For each type that cannot be compared, what it holds that is the reason.
HashMap<Name, Name> find_incomparable(std::span<const ComparisonFacts* const> modules) {
  std::vector<Name> causes{Name()};
  HashMap<Name, SmallVector<Name, 2>> holders;
  for (const ComparisonFacts* facts : modules) {
    for (const auto [outer, inner] : facts->all<Holds>()) {
      outer == inner ? causes.push_back(outer) : holders[inner].push_back(outer);
    }
  }
  HashMap<Name, Name> reasons;
  for (const Name cause : causes) reasons[cause] = cause;
  spread(std::move(causes), reasons, holders);
  return reasons;
}

// For each type parameter whose values are compared, hashed or shown, which of those it is.
HashMap<SlotKey, std::string_view> find_demands(std::span<const ComparisonFacts* const> modules) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> operations{
      {{"equal", "compared"}, {"compare", "compared"}, {"hash", "hashed"}, {"show", "shown"}}};
  std::vector<SlotKey> roots;
  HashMap<SlotKey, std::string_view> demands;
  for (const auto& [name, done] : operations) {
    demands[roots.emplace_back(builtin::module_name.dot(Name(name)), 0)] = done;
  }
  HashMap<SlotKey, SmallVector<SlotKey, 2>> callers;
  for (const ComparisonFacts* facts : modules) {
    for (const auto [slot, from] : facts->all<PassesOn>())
      callers[key_of(slot)].push_back(key_of(from));
  }
  spread(std::move(roots), demands, callers);
  return demands;
}

void report(Diagnostics& diagnostics, Name viewer, const Supplies& site, std::string_view done,
            Name cause) {
  const auto describe = [&](Name type) {
    return type.empty() ? std::string("a function") : fmt::format("`{}`", show_name(type, viewer));
  };
  Diagnostic& fault =
      diagnostics.report(site.span, messages::not_comparable, describe(site.type), done);
  if (site.slot.function.qualifier() != builtin::module_name) {
    const std::string_view callee = show_name(site.slot.function, viewer);
    fault.here(fmt::format("it would be {} within `{}`", done, callee.substr(0, callee.find('#'))));
  }
  if (cause != site.type) fault.hint(fmt::format("it holds {}", describe(cause)));
  if (!cause.empty()) fault.hint(fmt::format("{} can change", describe(cause)));
}

}  // namespace

ComparisonFacts find_comparison_facts(const Module& unit) { return FactFinder(unit).find(); }

std::string dump_comparison_facts(const ComparisonFacts& facts) {
  const auto type = [](Name name) { return name.empty() ? "a function" : name.text(); };
  const auto slot = [](TypeSlot it) { return fmt::format("{}[{}]", it.function, it.index); };
  std::string text = fmt::format("module {}\n", facts.module);
  for (const auto [outer, inner] : facts.all<Holds>()) {
    text += fmt::format("{} holds {}\n", outer, type(inner));
  }
  for (const Supplies& site : facts.all<Supplies>()) {
    text += fmt::format("{} is given {}\n", slot(site.slot), type(site.type));
  }
  for (const auto [to, from] : facts.all<PassesOn>()) {
    text += fmt::format("{} is given {}\n", slot(to), slot(from));
  }
  return text;
}

std::vector<Diagnostics> check_comparisons(std::span<const ComparisonFacts* const> modules) {
  const HashMap<Name, Name> incomparable = find_incomparable(modules);
  const HashMap<SlotKey, std::string_view> demands = find_demands(modules);
  std::vector<Diagnostics> faults(modules.size());
  for (std::size_t index = 0; index < modules.size(); ++index) {
    Span reported;
    for (const Supplies& site : modules[index]->all<Supplies>()) {
      const Name* cause = find(incomparable, site.type);
      const auto* done = cause != nullptr ? find(demands, key_of(site.slot)) : nullptr;
      if (done == nullptr || site.span == reported) continue;
      report(faults[index], modules[index]->module, site, *done, *cause);
      reported = site.span;
    }
  }
  return faults;
}

}  // namespace plasma::core

#include "precore/types/builtin_names.h"
#include "precore/types/type_table.h"

namespace plasma {
namespace {

constexpr std::size_t longest_shown = 400;

class TypeWriter {
 public:
  TypeWriter(const TypeTable& types, Name viewer) : types_(types), viewer_(viewer) {}

  void write(TypeId type) {
    if (text.size() > longest_shown) {
      text += "…";
      return;
    }
    match(
        types_[type].form, [&](UnknownType) { text += '_'; },
        [&](TypeVariable variable) { text.append("'").append(variable.name.text()); },
        [&](NamedType named) {
          if (named.arguments.size() < 2 || !builtin::is_tuple_type(named.name))
            text += show_name(named.name, viewer_);
          if (!named.arguments.empty()) write_list(named.arguments);
        },
        [&](FunctionType function) {
          text += "func";
          write_list(function.params);
          text += show_effects(types_, function.effects, viewer_);
          if (function.results.empty()) return;
          text += " -> ";
          const auto* first = as<NamedType>(types_[types_[function.results[0]]].form);
          const bool is_tuple = first != nullptr && builtin::is_tuple_type(first->name);
          if (function.results.size() == 1 && !is_tuple) {
            write(types_[function.results[0]]);
          } else {
            write_list(function.results);
          }
        });
  }

  std::string text;

 private:
  void write_list(TypeList list) {
    text += '(';
    for (const auto item : list) {
      if (item != list[0]) text += ", ";
      write(types_[item]);
    }
    text += ')';
  }

  const TypeTable& types_;
  Name viewer_;
};

}  // namespace

std::string_view show_name(Name full_name, Name viewer) {
  const Name owner = full_name.qualifier();
  const bool is_near = owner == viewer || owner == builtin::module_name;
  return is_near ? full_name.last_part() : full_name.text();
}

std::string show_effects(const TypeTable& types, EffectSet effects, Name viewer) {
  std::string text;
  for (const Access access : {Access::uses, Access::observes}) {
    std::string names;
    int count = 0;
    for (const Effect effect : types[effects]) {
      if (effect.access != access) continue;
      names.append(count++ == 0 ? "" : ", ").append(show_name(effect.resource, viewer));
    }
    if (count == 0) continue;
    text += access == Access::uses ? " uses " : " observes ";
    text += count == 1 ? names : "(" + names + ")";
  }
  return text;
}

std::string show_type(const TypeTable& types, TypeId type, Name viewer) {
  TypeWriter writer(types, viewer);
  writer.write(type);
  return std::move(writer.text);
}

}  // namespace plasma

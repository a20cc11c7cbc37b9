#include "core/specialise/shapes.h"

#include <algorithm>

namespace plasma::core {
namespace {

// Of flattened types within each other. It bounds the recursion that finds a shape.
constexpr int most_layers = 64;

// Gives each register of each constructor a slot, and says whether they all fit.
bool flatten(Layout& layout) {
  Shape& shape = layout.shape;
  const std::uint8_t first_free = layout.has_tag() ? 1 : 0;
  shape = layout.has_tag() ? Shape::of(Kind::small) : Shape{};
  for (Placement& constructor : layout.constructors) {
    std::array<bool, most_registers> is_taken{};
    for (const Kind kind : constructor.kinds) {
      std::uint8_t slot = first_free;
      while (slot < shape.size && (is_taken[slot] || shape.kinds[slot] != kind)) ++slot;
      if (slot == most_registers) return false;
      if (slot == shape.size) shape.kinds[shape.size++] = kind;
      is_taken[slot] = true;
      constructor.slots.push_back(slot);
    }
  }
  return true;
}

}  // namespace

std::size_t hash_value(const Shape& shape) {
  std::size_t hash = 0;
  for (const Kind kind : shape) hash = hash * 8 + type_of(kind).index;
  return hash;
}

bool is_enumeration(const Module& program, const DataType& type) {
  return std::ranges::all_of(program[type.constructors], [&](const Function& constructor) {
    return program.types.function(constructor.signature).params.empty();
  });
}

Shapes::Shapes(const Module& program)
    : program_(program),
      is_boxed_(program.count<DataType>()),
      closed_shapes_(program.types.ids().size()),
      environments_(1) {
  for (const DataId id : program.ids<DataType>()) data_types_[program[id].name] = id;
  Heights heights;
  for (const DataId id : program.ids<DataType>()) choose_boxed(id, 0, heights);
}

// Boxes enough types that flattening the others neither goes round in a circle nor goes on long.
int Shapes::choose_boxed(DataId type, int depth, Heights& heights) {
  if (const std::optional<int>* known = find(heights.of_data, type)) {
    if (!known->has_value()) is_boxed_[type] = true;  // It contains itself.
  } else if (depth > most_layers && !is_enumeration(program_, program_[type])) {
    is_boxed_[type] = true;
  } else {
    heights.of_data[type] = std::nullopt;
    int height = 0;
    for (const Function& constructor : program_[program_[type].constructors]) {
      for (const TypeId field :
           program_.types[program_.types.function(constructor.signature).params]) {
        height = std::max(height, choose_boxed(field, depth + 1, heights));
      }
    }
    heights.of_data[type] = height + 1;
    if (height >= most_layers) is_boxed_[type] = true;
  }
  return is_boxed_[type] ? 0 : *heights.of_data[type];
}

int Shapes::choose_boxed(TypeId type, int depth, Heights& heights) {
  const auto* named = as<NamedType>(program_.types[type].form);
  const DataId* data = named != nullptr ? find(data_types_, named->name) : nullptr;
  if (data == nullptr || program_[*data].constructors.empty()) return 0;
  if (const int* known = find(heights.of_types, type)) return *known;
  int height = choose_boxed(*data, depth, heights);
  if (is_boxed_[*data]) return 0;
  for (const TypeId argument : program_.types[named->arguments]) {
    height = std::max(height, choose_boxed(argument, depth, heights));
  }
  return heights.of_types[type] = height;
}

Shape Shapes::find_shape(TypeId type, EnvironmentId within) {
  Environment& environment = environments_[within.index];
  if (const Shape* known = find(environment.known_shapes, type)) return *known;
  const Shape shape = match(
      // No value ever has a type that nothing determines.
      program_.types[type].form, [](UnknownType) { return Shape::of(Kind::word); },
      [](FunctionType) { return Shape::of(Kind::ref); },
      [&](TypeVariable variable) {
        return variable.index < environment.shapes.size() ? environment.shapes[variable.index]
                                                          : Shape::of(Kind::word);
      },
      [&](NamedType named) {
        const DataId* data = find(data_types_, named.name);
        if (data == nullptr || is_boxed_[*data]) return Shape::of(Kind::ref);
        if (!program_[*data].constructors.empty()) return layout(type, within).shape;
        return Shape::of(kind_named(program_[*data].representation.text()).value_or(Kind::ref));
      });
  (program_.types[type].has_variable ? environment.known_shapes[type] : closed_shapes_[type]) =
      shape;
  return shape;
}

EnvironmentId Shapes::environment(TypeList arguments, EnvironmentId within) {
  if (arguments.empty()) return empty;
  std::vector<Shape> shapes;
  for (const TypeId argument : program_.types[arguments]) shapes.push_back(shape(argument, within));
  const auto [slot, is_new] = environment_ids_.try_emplace(shapes);
  if (is_new) {
    slot->second = {static_cast<std::uint32_t>(environments_.size())};
    environments_.push_back({{shapes.begin(), shapes.end()}});
  }
  return slot->second;
}

Layout& Shapes::layout(TypeId type, EnvironmentId within) {
  auto& known = environments_[program_.types[type].has_variable ? within.index : 0].known_layouts;
  if (Layout* const* found = find(known, type)) return **found;
  const NamedType named = *as<NamedType>(program_.types[type].form);
  const std::pair key(data_types_.at(named.name), environment(named.arguments, within));
  Layout* layout = layout_ids_[key];
  if (layout == nullptr) {
    layout = layout_ids_[key] = &layouts_.emplace_back(Layout{key.first, key.second});
    place_fields(*layout);
  }
  return *(known[type] = layout);
}

void Shapes::place_fields(Layout& layout) {
  for (const Function& constructor : program_[program_[layout.type].constructors]) {
    Placement placement{.field_starts = {0}};
    for (const TypeId field :
         program_.types[program_.types.function(constructor.signature).params]) {
      for (const Kind kind : shape(field, layout.arguments)) placement.kinds.push_back(kind);
      placement.field_starts.push_back(placement.kinds.size());
    }
    layout.constructors.push_back(std::move(placement));
  }
  layout.is_flat = !is_boxed_[layout.type];
  if (layout.is_flat && flatten(layout)) return;
  layout.is_flat = false;
  layout.shape = Shape::of(Kind::ref);
}

std::string Shapes::show(const Shape& shape) {
  std::string text;
  for (const Kind kind : shape) text.append(text.empty() ? "" : "+").append(name_of(kind));
  return text;
}

Name Shapes::instance_name(Name name, EnvironmentId environment) const {
  if (environment == empty) return name;
  std::string text(name.text());
  char separator = '<';
  for (const Shape& shape : environments_[environment.index].shapes) {
    text.append(1, std::exchange(separator, ',')).append(show(shape));
  }
  return Name(text + '>');
}

}  // namespace plasma::core

// How values are held in registers.
//
// A type's shape is the sequence of registers that holds one of its values. A data type that does
// not contain itself, and fits in a few registers, is flattened into them: a `small` that says
// which constructor a value has, if there are several, and then registers that the constructors
// share for their fields. Any other data type is a `ref` to an object, whose fields are flattened
// in turn.
//
// So a type's shape depends only on the shapes of its arguments.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/ir/module.h"
#include "core/specialise/kinds.h"

namespace plasma::core {

inline constexpr std::size_t most_registers = 4;

struct Shape {
  std::array<Kind, most_registers> kinds{};
  std::uint8_t size = 0;

  static Shape of(Kind kind) { return {{kind}, 1}; }
  const Kind* begin() const { return kinds.data(); }
  const Kind* end() const { return kinds.data() + size; }
  bool has_ref() const { return std::find(begin(), end(), Kind::ref) != end(); }
  bool operator==(const Shape&) const = default;
  friend std::size_t hash_value(const Shape& shape);
};

// Whether no constructor has a field. A value is then always a `small`: its constructor's index.
bool is_enumeration(const Module& program, const DataType& type);

// Where a constructor keeps its fields' registers, all in a row.
struct Placement {
  SmallVector<std::uint32_t> field_starts;  // Each field's position in `kinds`, and then the end.
  SmallVector<Kind> kinds;
  SmallVector<std::uint8_t> slots;  // If the type is flattened: their positions in its shape.
};

// A data type, at some shapes of its arguments.
struct Layout {
  DataId type;
  Id<struct Environment> arguments;
  Shape shape;
  bool is_flat = false;
  std::vector<Placement> constructors;
  DataId instance;  // If it is not flat: for `specialise` to note its copy of the type.

  bool has_tag() const {
    return is_flat && (constructors.size() != 1 || constructors[0].kinds.empty());
  }
};

// The shapes that the type variables of some generic function or type stand for.
struct Environment {
  SmallVector<Shape, 4> shapes;
  HashMap<TypeId, Shape> known_shapes;
  HashMap<TypeId, Layout*> known_layouts;
};
using EnvironmentId = Id<Environment>;

// Remembers all that it works out. Asking again only reads, so threads may do that together.
class Shapes {
 public:
  static constexpr EnvironmentId empty{0};

  explicit Shapes(const Module& program);

  Shape shape(TypeId type, EnvironmentId within) {
    const Shape known = closed_shapes_[type];
    return known.size > 0 ? known : find_shape(type, within);
  }
  // `type` must be a data type with constructors.
  Layout& layout(TypeId type, EnvironmentId within);
  EnvironmentId environment(TypeList arguments, EnvironmentId within);

  // `name<word,small+ref>`, or just `name` if the environment is empty.
  Name instance_name(Name name, EnvironmentId environment) const;
  static std::string show(const Shape& shape);

 private:
  // How many layers of flattening each type has.
  struct Heights {
    HashMap<DataId, std::optional<int>> of_data;  // None while it is being found.
    HashMap<TypeId, int> of_types;
  };
  int choose_boxed(DataId type, int depth, Heights& heights);
  int choose_boxed(TypeId type, int depth, Heights& heights);
  Shape find_shape(TypeId type, EnvironmentId within);
  void place_fields(Layout& layout);

  const Module& program_;
  HashMap<Name, DataId> data_types_;
  IdMap<DataType, bool> is_boxed_;
  IdMap<Type, Shape> closed_shapes_;  // Of the types without variables. Empty until it is known.
  std::deque<Environment> environments_;
  HashMap<std::vector<Shape>, EnvironmentId> environment_ids_;
  std::deque<Layout> layouts_;
  HashMap<std::pair<DataId, EnvironmentId>, Layout*> layout_ids_;
};

}  // namespace plasma::core

#include "core/lower/accessors.h"

#include "core/ir/editor.h"

namespace plasma::core {

Body accessor_body(std::span<const FieldPlace> places, bool changes) {
  Body body;
  Editor code(body);
  const VarId record = code.variable(TypeTable::unknown, Name("record"));
  const VarId value = changes ? code.variable(TypeTable::unknown, Name("value")) : VarId{};
  code.start(code.block(body.ids<Variable>()));
  code.end(Match{{0, static_cast<std::uint32_t>(places.size())}}, {record});

  for (const FieldPlace& place : places) {
    const std::uint32_t first_binding = body.count<Variable>();
    const std::uint32_t first_field = body.count<Pattern>();
    SmallVector<VarId> fields;
    for (std::uint32_t index = 0; index < place.fields; ++index) {
      const bool is_needed = (index == place.index) != changes;
      const VarId binding = is_needed ? code.variable(TypeTable::unknown) : VarId{};
      body.add(Pattern{AnyPattern{binding}});
      fields.push_back(is_needed ? binding : value);
    }
    const ConstructorPattern pattern{Range<FuncId>::of(body.add(place.constructor)),
                                     body.since<Pattern>(first_field)};
    const BlockId target = code.block();
    body.add(Arm{body.add(Pattern{pattern}), target, body.since<Variable>(first_binding)});
    code.start(target);
    code.end(Return{}, {changes ? code.value(TypeTable::unknown, Call{place.constructor}, fields)
                                : fields[place.index]});
  }
  return body;
}

}  // namespace plasma::core

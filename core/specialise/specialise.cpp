#include "core/specialise/specialise.h"

#include <map>

#include "core/ir/editor.h"
#include "core/ir/prefetch.h"
#include "core/optimise/batches.h"
#include "core/optimise/summarise.h"
#include "core/optimise/tidy.h"
#include "core/specialise/instances.h"

namespace plasma::core {
namespace {

// Writes the bodies of instances. Each block of the source keeps its number in the draft.
class Translator {
 public:
  explicit Translator(Instances& instances) : instances_(instances), code_(draft_) {}

  Body translate(const Instance& instance) {
    source_ = instance.source;
    environment_ = instance.environment;
    next_callee_ = instance.callees[0];
    registers_.grow(std::max<std::size_t>(registers_.size(), source_->count<Variable>()));
    draft_.clear();
    for (const Block& block : source_->all<Block>()) code_.block(bind(block.params));
    for (const BlockId id : source_->ids<Block>()) {
      const Block& block = (*source_)[id];
      code_.start(id);
      for (const Let& let : (*source_)[block.lets]) translate(let);
      translate(block.tail);
    }
    return tidier_.tidy(draft_);
  }

 private:
  using Registers = std::array<VarId, most_registers>;  // Those past the last are none.

  Shape shape_of(VarId id) { return instances_.shapes.shape((*source_)[id].type, environment_); }
  const Layout& layout_of(VarId id) {
    return instances_.shapes.layout((*source_)[id].type, environment_);
  }
  std::uint32_t index_of(FuncId constructor) const {
    return as<Constructor>(instances_.definitions[constructor])->index;
  }
  FuncId copy_of(const Layout& layout, FuncId constructor) const {
    return instances_.program[layout.instance].constructors[index_of(constructor)];
  }
  FuncId next_callee() { return instances_.callees[Id<FuncId>{next_callee_.index++}]; }

  // Gives the source's variables new registers.
  Range<Variable> bind(Range<Variable> ids) {
    const std::uint32_t first = draft_.count<Variable>();
    for (const VarId id : ids) {
      Registers& registers = registers_[id] = {};
      std::size_t next = 0;
      for (const Kind kind : shape_of(id)) {
        registers[next++] = code_.variable(type_of(kind), (*source_)[id].name);
      }
    }
    return draft_.since<Variable>(first);
  }
  SmallVector<VarId> use(Operands operands) const {
    SmallVector<VarId> all;
    for (const VarId id : (*source_)[operands]) {
      for (const VarId part : registers_[id]) {
        if (part) all.push_back(part);
      }
    }
    return all;
  }

  void translate(const Let& let) {
    code_.span = let.span;
    const auto as_is = [&](const Operation& operation) {
      code_.let(bind(let.results), operation, use(let.operands));
    };
    if (const auto* call = as<Call>(let.operation)) {
      if (const auto primitive = instances_.primitives[call->callee]) {
        compute(let, *primitive);
      } else if (is<Constructor>(instances_.definitions[call->callee])) {
        construct(let, call->callee);
      } else {
        as_is(Call{next_callee()});
      }
    } else if (const auto* field = as<Field>(let.operation)) {
      read_field(let, *field);
    } else if (is<Copy>(let.operation)) {
      registers_[let.results[0]] = registers_[(*source_)[let.operands[0]]];
    } else if (is<Closure>(let.operation)) {
      as_is(Closure{next_callee()});
    } else {
      as_is(is<Apply>(let.operation) ? Apply{} : let.operation);
    }
  }

  void compute(const Let& let, PrimitiveId primitive) {
    SmallVector<VarId> operands = use(let.operands);
    const VarId element = element_in(*source_, let, primitive);
    const std::uint32_t size = element ? shape_of(element).size : 1;
    if (size == 1) {
      code_.let(bind(let.results), Compute{primitive}, operands);
    } else if (!shape_of(element).has_ref()) {
      compute_in_parts(let, primitive, element, operands);
    } else if (let.results.contains(element)) {
      load(let.results, code_.value(type_of(Kind::ref), Compute{primitive}, operands),
           next_callee(), 0);
    } else {
      // An element is the last operand.
      const VarId box =
          code_.value(type_of(Kind::ref), Construct{next_callee()}, view(operands).last(size));
      operands.resize(operands.size() - size);
      operands.push_back(box);
      code_.let(bind(let.results), Compute{primitive}, operands);
    }
  }

  // Such an element lies in its array with no box, each register widened to a word or a float.
  void compute_in_parts(const Let& let, PrimitiveId primitive, VarId element, Variables operands) {
    using enum PrimitiveId;
    const Shape shape = shape_of(element);
    const auto number = [&](std::int64_t n) {
      return code_.value(type_of(Kind::word), IntLiteral{n});
    };
    if (let.results.contains(element)) registers_[element] = {};
    const VarId parts = number(shape.size);
    const VarId pattern = primitive == array_make
                              ? code_.value(type_of(Kind::ref), Compute{array_make}, {parts, parts})
                              : VarId{};
    for (std::uint32_t part = 0; part < shape.size; ++part) {
      const bool is_small = shape.kinds[part] == Kind::small;
      const TypeId wide = type_of(is_small ? Kind::word : shape.kinds[part]);
      VarId& own = registers_[element][part];
      if (let.results.contains(element)) {
        own = code_.value(wide, Compute{primitive == array_get ? array_get_part : array_read_part},
                          {operands[0], operands[1], parts, number(part)});
        if (is_small) own = code_.value(type_of(Kind::small), Compute{int_to_small}, {own});
        continue;
      }
      const VarId value = is_small ? code_.value(wide, Compute{small_to_int}, {own}) : own;
      if (pattern) {
        code_.let({}, Compute{array_write}, {pattern, number(part + 1), value});
      } else {
        code_.let({}, Compute{array_write_part},
                  {operands[0], operands[1], parts, number(part), value});
      }
    }
    if (pattern) code_.let(bind(let.results), Compute{array_repeat}, {operands[0], pattern});
  }

  void construct(const Let& let, FuncId constructor) {
    const Layout& layout = layout_of(let.results[0]);
    const SmallVector<VarId> fields = use(let.operands);
    if (!layout.is_flat) {
      code_.let(bind(let.results), Construct{copy_of(layout, constructor)}, fields);
      return;
    }
    const std::uint32_t index = index_of(constructor);
    Registers& registers = registers_[let.results[0]] = {};
    if (layout.has_tag()) registers[0] = code_.value(type_of(Kind::small), IntLiteral{index});
    for (std::size_t part = 0; part < fields.size(); ++part) {
      registers[layout.constructors[index].slots[part]] = fields[part];
    }
    for (std::size_t slot = 0; slot < layout.shape.size; ++slot) {
      if (!registers[slot])
        registers[slot] = code_.value(type_of(layout.shape.kinds[slot]), Hole{});
    }
  }

  void read_field(const Let& let, Field field) {
    const VarId whole = (*source_)[let.operands[0]];
    const Layout& layout = layout_of(whole);
    const Placement& placement = layout.constructors[index_of(field.constructor)];
    const std::uint32_t first = placement.field_starts[field.index];
    if (!layout.is_flat) {
      load(let.results, registers_[whole][0], copy_of(layout, field.constructor), first);
      return;
    }
    Registers& registers = registers_[let.results[0]] = {};
    for (std::uint32_t part = first; part < placement.field_starts[field.index + 1]; ++part) {
      registers[part - first] = registers_[whole][placement.slots[part]];
    }
  }

  void load(Range<Variable> results, VarId object, FuncId constructor, std::uint32_t field) {
    for (const VarId part : bind(results)) {
      code_.let(Range<Variable>::of(part), Field{constructor, field++}, {object});
    }
  }

  void translate(const Tail& tail) {
    code_.span = tail.span;
    const auto* test = as<Switch>(tail.transfer);
    if (test == nullptr) return code_.end(tail.transfer, use(tail.operands));
    const std::span<const Case> cases = (*source_)[test->cases];
    if (cases.empty()) return code_.end(Jump{test->otherwise});

    const VarId tested = (*source_)[tail.operands[0]];
    const VarId tag = registers_[tested][0];
    if (is<StringLiteral>(cases[0].label)) return switch_on_string(tag, cases, test->otherwise);
    const Layout* layout = is<FuncId>(cases[0].label) ? &layout_of(tested) : nullptr;
    if (layout != nullptr && layout->constructors.size() == 1)
      return code_.end(Jump{cases[0].target});
    if (layout == nullptr) return code_.end(Switch{draft_.add_all(cases), test->otherwise}, {tag});
    switch_on_constructor(*layout, tag, cases, test->otherwise);
  }

  void switch_on_constructor(const Layout& layout, VarId tag, std::span<const Case> cases,
                             BlockId otherwise) {
    SmallVector<std::pair<std::uint32_t, BlockId>> arms;
    for (const Case& item : cases)
      arms.emplace_back(index_of(*as<FuncId>(item.label)), item.target);
    const std::uint32_t count = layout.constructors.size();
    // The last constructor gets its label, so that its arm knows what it has.
    if (otherwise && arms.size() + 1 == count) {
      std::uint64_t missing = std::uint64_t{count} * (count - 1) / 2;
      for (const auto& [index, target] : arms) missing -= index;
      arms.emplace_back(missing, std::exchange(otherwise, {}));
    }
    if (layout.is_flat && count == 2 && arms.size() == 2) {
      if (arms[0].first == 0) std::swap(arms[0], arms[1]);
      return code_.end(If{arms[0].second, arms[1].second}, {tag});
    }
    const std::uint32_t first = draft_.count<Case>();
    for (const auto& [index, target] : arms) {
      draft_.add(layout.is_flat
                     ? Case{IntLiteral{index}, target}
                     : Case{instances_.program[layout.instance].constructors[index], target});
    }
    code_.end(Switch{draft_.since<Case>(first), otherwise}, {tag});
  }

  // Where there are many, the string's size picks out the few that it may equal.
  void switch_on_string(VarId string, std::span<const Case> cases, BlockId otherwise) {
    if (cases.size() < 4) return compare_strings(string, cases, otherwise);
    std::map<std::int64_t, std::vector<Case>> by_size;
    for (const Case& item : cases) {
      by_size[static_cast<std::int64_t>(as<StringLiteral>(item.label)->text.text().size())]
          .push_back(item);
    }
    const std::uint32_t first = draft_.count<Case>();
    for (const auto& group : by_size) draft_.add(Case{IntLiteral{group.first}, code_.block()});
    const Switch test{draft_.since<Case>(first), code_.block()};
    code_.end(test,
              {code_.value(type_of(Kind::word), Compute{PrimitiveId::string_size}, {string})});
    for (const Case& item : draft_[test.cases]) {
      code_.start(item.target);
      compare_strings(string, by_size[as<IntLiteral>(item.label)->value], otherwise);
    }
    code_.start(test.otherwise);
    compare_strings(string, {}, otherwise);
  }

  void compare_strings(VarId string, std::span<const Case> cases, BlockId otherwise) {
    for (const Case& item : cases) {
      const VarId label = code_.value(type_of(Kind::ref), *as<StringLiteral>(item.label));
      const VarId is_equal =
          code_.value(type_of(Kind::small), Compute{PrimitiveId::string_equals}, {string, label});
      const BlockId next = code_.block();
      code_.end(If{item.target, next}, {is_equal});
      code_.start(next);
    }
    code_.end(otherwise ? Transfer(Jump{otherwise}) : Unreachable{});
  }

  Instances& instances_;
  Body draft_;
  Editor code_;
  Tidier tidier_;

  const Body* source_ = nullptr;
  EnvironmentId environment_;
  Id<FuncId> next_callee_;
  IdMap<Variable, Registers> registers_;
};

}  // namespace

Outcome<Module> specialise(Module program, const ParallelFor& parallel) {
  Instances instances(program);
  find_instances(program, instances);
  if (instances.diagnostics.has_errors()) return {{}, std::move(instances.diagnostics)};
  instances.program.summaries.reset(instances.program.count<Function>());
  in_batches(parallel, instances.all, [&](std::span<const Instance> batch) {
    Translator translator(instances);
    for (const Instance& instance : batch) {
      if (&instance != &batch.back()) prefetch(*(&instance + 1)->source);
      set_body(instances.program, instance.id, translator.translate(instance));
      // The next copy can have the memory of a body that has only this one.
      if (instance.environment == Shapes::empty) *instance.source = {};
    }
  });
  instances.program.all<SourceFile>() = std::move(program.all<SourceFile>());
  return {std::move(instances.program), {}};
}

}  // namespace plasma::core

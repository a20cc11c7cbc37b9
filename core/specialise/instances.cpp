#include "core/specialise/instances.h"

#include "core/ir/editor.h"
#include "core/ir/prefetch.h"
#include "core/specialise/messages.h"
#include "core/specialise/specialise.h"

namespace plasma::core {
namespace {

class Finder {
 public:
  Finder(Module& source, Instances& found)
      : source_(source),
        found_(found),
        shapes_(found.shapes),
        out_(found.program),
        only_copies_(source.count<Function>()),
        copy_counts_(source.count<Function>()) {}

  void run() {
    out_.name = source_.name;
    out_.is_specialised = true;
    out_.types = table_of_kinds();
    out_.all<Function>().reserve(source_.all<Function>().size() * 2);
    found_.primitives.reset(source_.count<Function>());
    found_.definitions.reset(source_.count<Function>());
    for (const FuncId id : source_.ids<Function>()) {
      const Function& function = source_[id];
      found_.definitions[id] = function.definition;
      if (const auto* primitive = as<Primitive>(function.definition)) {
        found_.primitives[id] = find_primitive(primitive->name.text());
      } else if (is<Code>(function.definition) && function.type_params.empty()) {
        copy_of(id, Shapes::empty);
      }
    }
    for (std::size_t next = 0; next < found_.all.size() && found_.diagnostics.empty(); ++next) {
      const std::uint32_t first = found_.callees.count<FuncId>();
      if (next + 2 < found_.all.size()) prefetch(*found_.all[next + 2].source);
      scan(*found_.all[next].source, found_.all[next].environment);
      found_.all[next].callees = found_.callees.since<FuncId>(first);
    }
  }

 private:
  void scan(const Body& body, EnvironmentId environment) {
    for (const Variable& variable : body.all<Variable>()) shapes_.shape(variable.type, environment);
    const auto needs_layout = [&](VarId id) {
      declare(shapes_.layout(body[id].type, environment));
    };
    for (const Block& block : body.all<Block>()) {
      for (const Let& let : body[block.lets]) {
        if (const auto* closure = as<Closure>(let.operation)) {
          const EnvironmentId inner = shapes_.environment(closure->type_arguments, environment);
          found_.callees.add(copy_of(closure->callee, inner));
        } else if (is<Field>(let.operation)) {
          needs_layout(body[let.operands[0]]);
        } else if (const auto* call = as<Call>(let.operation)) {
          const Definition& definition = found_.definitions[call->callee];
          if (is<Constructor>(definition)) {
            needs_layout(let.results[0]);
          } else if (is<Primitive>(definition)) {
            scan_primitive(body, let, call->callee, environment);
          } else if (is<Foreign>(definition)) {
            found_.callees.add(foreign(call->callee));
          } else {
            const EnvironmentId inner = shapes_.environment(call->type_arguments, environment);
            found_.callees.add(copy_of(call->callee, inner));
          }
        }
      }
      const auto* test = as<Switch>(block.tail.transfer);
      if (test != nullptr && !test->cases.empty() && is<FuncId>(body[test->cases[0]].label)) {
        needs_layout(body[block.tail.operands[0]]);
      }
    }
  }

  void scan_primitive(const Body& body, const Let& let, FuncId callee, EnvironmentId environment) {
    const auto primitive = found_.primitives[callee];
    if (!primitive || info(*primitive).params().size() != let.operands.size() ||
        info(*primitive).results().size() != let.results.size()) {
      found_.diagnostics.report({}, unknown_primitive, source_[callee].name);
    } else if (const VarId element = element_in(body, let, *primitive)) {
      const Shape shape = shapes_.shape(body[element].type, environment);
      if (shape.size > 1 && shape.has_ref()) found_.callees.add(box(shape));
    }
  }

  FuncId copy_of(FuncId id, EnvironmentId environment) {
    FuncId& copy = environment == Shapes::empty ? only_copies_[id] : copies_[{id, environment}];
    if (copy) return copy;
    const Function& function = source_[id];
    if (++copy_counts_[id] == most_instances + 1) {
      found_.diagnostics.report({}, too_many_instances, function.name, most_instances);
    }
    copy = out_.add(Function{.name = shapes_.instance_name(function.name, environment),
                             .signature = signature(function, environment),
                             .definition = Code{},
                             .span = function.span,
                             .is_exported = function.is_exported,
                             .is_entrypoint = function.is_entrypoint,
                             .is_constant = function.is_constant});
    found_.all.push_back(
        {copy, is<Code>(function.definition) ? &source_[id].body : &wrapper(id), environment});
    return copy;
  }

  FuncId foreign(FuncId id) {
    FuncId& copy = foreign_copies_[id];
    if (copy) return copy;
    return copy = out_.add(Function{.name = source_[id].name,
                                    .signature = signature(source_[id], Shapes::empty),
                                    .definition = source_[id].definition});
  }

  Body& wrapper(FuncId callee) {
    const FunctionType signature = source_.types.function(source_[callee].signature);
    Editor code(found_.wrappers.emplace_back());
    const Range<Variable> params = code.variables(source_.types[signature.params]);
    const Range<Variable> results = code.variables(source_.types[signature.results]);
    code.start(code.block(params));
    code.let(results, Call{callee}, list_of(params));
    code.end(Return{}, list_of(results));
    return code.body();
  }

  TypeId signature(const Function& function, EnvironmentId environment) {
    TypeId& known = signatures_[{function.signature, environment}];
    if (known) return known;
    const auto registers = [&](TypeList types) {
      SmallVector<TypeId> kinds;
      for (const TypeId type : source_.types[types]) {
        for (const Kind kind : shapes_.shape(type, environment)) kinds.push_back(type_of(kind));
      }
      return out_.types.list(view(kinds));
    };
    const FunctionType original = source_.types.function(function.signature);
    return known = out_.types.add(
               FunctionType{registers(original.params), registers(original.results), {}});
  }

  void declare(Layout& layout) {
    if (layout.is_flat || layout.instance) return;
    const DataType& original = source_[layout.type];
    layout.instance = add_type(shapes_.instance_name(original.name, layout.arguments));
    for (std::size_t index = 0; index < layout.constructors.size(); ++index) {
      const Name name = source_[original.constructors[index]].name;
      add_constructor(layout.instance, shapes_.instance_name(name, layout.arguments),
                      view(layout.constructors[index].kinds));
    }
  }

  FuncId box(const Shape& shape) {
    FuncId& constructor = boxes_[shape];
    if (constructor) return constructor;
    const Name name(fmt::format("Builtin.Element<{}>", Shapes::show(shape)));
    return constructor = add_constructor(add_type(name), name, {shape.begin(), shape.end()});
  }

  DataId add_type(Name name) {
    return out_.add(DataType{.name = name, .constructors = {out_.count<Function>(), 0}});
  }

  FuncId add_constructor(DataId type, Name name, std::span<const Kind> kinds) {
    SmallVector<TypeId> fields;
    for (const Kind kind : kinds) fields.push_back(type_of(kind));
    const TypeId ref = type_of(Kind::ref);
    const FunctionType signature{out_.types.list(view(fields)), out_.types.list({&ref, 1}), {}};
    return out_.add(Function{.name = name,
                             .signature = out_.types.add(signature),
                             .definition = Constructor{type, out_[type].constructors.count++}});
  }

  Module& source_;
  Instances& found_;
  Shapes& shapes_;
  Module& out_;
  IdMap<Function, FuncId> only_copies_;  // Of the functions that are not generic.
  HashMap<std::pair<FuncId, EnvironmentId>, FuncId> copies_;
  IdMap<Function, std::uint32_t> copy_counts_;
  HashMap<FuncId, FuncId> foreign_copies_;
  HashMap<Shape, FuncId> boxes_;
  HashMap<std::pair<TypeId, EnvironmentId>, TypeId> signatures_;
};

}  // namespace

void find_instances(Module& program, Instances& found) { Finder(program, found).run(); }

VarId element_in(const Body& body, const Let& let, PrimitiveId primitive) {
  const std::string_view signature = info(primitive).signature;
  const std::size_t position = signature.find('e');
  if (position == std::string_view::npos) return {};
  return position < let.operands.size() ? body[let.operands[position]] : let.results[0];
}

}  // namespace plasma::core

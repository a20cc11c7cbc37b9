#include "test/differential/reference/evaluate.h"

#include <algorithm>
#include <stdexcept>

#include "ast/source/unicode.h"
#include "precore/types/builtin_names.h"
#include "test/differential/reference/value.h"

namespace plasma::reference {
namespace {

using namespace core;

const Constructor& constructor_of(Callee callee) {
  return boost::variant2::get<Constructor>(callee.function->definition);
}

const Object& object(const Value& value) { return *get<Object*>(value); }
Int index_of(const Value& value) { return constructor_of(object(value).head).index; }

Name type_of(const Value& value) {
  return match(
      value, [](Int) { return builtin::int_type; }, [](double) { return builtin::float_type; },
      [](char32_t) { return builtin::code_point_type; },
      [](const std::string*) { return builtin::string_type; },
      [](const Object* data) {
        if (data->head.module == nullptr) return builtin::array_type;
        return (*data->head.module)[constructor_of(data->head).type].name;
      });
}

// One call of a function that has code.
class Frame {
 public:
  Frame(Callee callee, const Values& arguments)
      : module(*callee.module), body(callee.function->body), variables_(body.count<Variable>()) {
    set(body[entry_block].params, arguments);
  }

  Values read(Operands operands) const {
    Values values;
    for (const VarId variable : body[operands]) values.push_back(variables_[variable]);
    return values;
  }
  void set(Range<Variable> targets, const Values& values) {
    for (std::uint32_t index = 0; index < targets.size(); ++index) {
      variables_[targets[index]] = values.at(index);
    }
  }

  // Gives none at a `Return`.
  BlockId follow(const Tail& tail) {
    const Values operands = read(tail.operands);
    return match(
        tail.transfer, [](Unreachable) -> BlockId { throw std::logic_error("unreachable"); },
        [](Return) { return BlockId(); },
        [&](Jump jump) {
          set(body[jump.target].params, operands);
          return jump.target;
        },
        [&](If branch) { return index_of(operands[0]) == 1 ? branch.if_true : branch.if_false; },
        [&](Match choice) { return first_arm(choice.arms, operands[0]); },
        [&](Retry retry) {
          const auto [rest, subject] = retries_.at(retry.arm);
          return first_arm(rest, subject);
        },
        [&](Switch test) {
          for (const Case& item : body[test.cases]) {
            const auto fits = [&](auto label) { return has_label(operands[0], label); };
            if (match(item.label, fits)) return item.target;
          }
          return test.otherwise;
        });
  }

  const Module& module;
  const Body& body;

 private:
  static bool has_label(const Value& value, IntLiteral label) {
    return label.value == (is<Int>(value) ? get<Int>(value) : get<char32_t>(value));
  }
  static bool has_label(const Value& value, StringLiteral label) {
    if (is<char32_t>(value)) return label.text.text() == to_utf8(get<char32_t>(value));
    return label.text.text() == *get<const std::string*>(value);
  }
  bool has_label(const Value& value, FuncId label) const {
    return index_of(value) == constructor_of({&module, &module[label]}).index;
  }

  BlockId first_arm(Range<Arm> arms, const Value& subject) {
    for (std::uint32_t index = 0; index < arms.size(); ++index) {
      if (!fits(body[arms[index]].pattern, subject)) continue;
      retries_[arms[index]] = {arms.drop(index + 1), subject};
      return body[arms[index]].target;
    }
    throw std::logic_error("no arm fits");
  }

  bool fits(PatternId pattern, const Value& value) {
    const auto bind = [&](VarId variable) {
      if (variable) variables_[variable] = value;
      return true;
    };
    return match(
        body[pattern].form, [](Invalid) { return false; },
        [&](AnyPattern any) { return bind(any.binding); },
        [&](IntLiteral label) { return has_label(value, label); },
        [&](StringLiteral label) { return has_label(value, label); },
        [&](AsPattern named) { return fits(named.inner, value) && bind(named.binding); },
        [&](OrPattern choice) {
          for (const PatternId alternative : choice.alternatives) {
            if (fits(alternative, value)) return true;
          }
          return false;
        },
        [&](ConstructorPattern data) {
          bool all_fit = has_label(value, body[data.candidates[0]]);
          for (std::uint32_t index = 0; all_fit && index < data.fields.size(); ++index) {
            all_fit = fits(data.fields[index], object(value).parts[index]);
          }
          return all_fit;
        });
  }

  IdMap<Variable, Value> variables_;
  HashMap<Id<Arm>, std::pair<Range<Arm>, Value>> retries_;
};

class Evaluator {
 public:
  Evaluator(const std::vector<const Module*>& modules, std::size_t most_steps)
      : definitions_(definitions_in(modules)),
        world_(named("Builtin.False"), named("Builtin.True"), most_steps) {}

  Behaviour run() {
    try {
      const Values arguments = call(named("Builtin.arguments"), {});
      const Int code = get<Int>(call(definitions_.at(Name()), arguments)[0]);
      return {world_.output, static_cast<int>(code & 0xFF), false};
    } catch (const Stop& stop) {
      return {world_.output + stop.message + '\n', 1, true};
    }
  }

 private:
  // The entrypoint is there too, with no name.
  static HashMap<Name, Callee> definitions_in(const std::vector<const Module*>& modules) {
    HashMap<Name, Callee> found;
    for (const Module* module : modules) {
      for (const Function& function : module->all<Function>()) {
        if (!is<External>(function.definition)) found[function.name] = {module, &function};
        if (function.is_entrypoint) found[Name()] = {module, &function};
      }
    }
    return found;
  }

  Callee named(std::string_view name) const { return definitions_.at(Name(name)); }

  Values call(Callee callee, Values arguments) {
    if (is<External>(callee.function->definition)) callee = definitions_.at(callee.function->name);
    const Function& function = *callee.function;
    if (const auto* primitive = as<Primitive>(function.definition)) {
      static const HashSet<Name> generics{Name("equal"), Name("compare"), Name("hash"),
                                          Name("show")};
      if (!generics.contains(primitive->name)) return world_.compute(primitive->name, arguments);
      return {generic(primitive->name.text(), arguments)};
    }
    if (is<Constructor>(function.definition)) {
      if ((*callee.module)[constructor_of(callee).type].name == builtin::bool_type) {
        return {world_.make(constructor_of(callee).index == 1)};
      }
      return {world_.make(callee, std::move(arguments))};
    }
    if (const Values* known = find(constants_, &function)) return *known;

    // No call is a jump here, so this bounds the stack.
    constexpr int deepest = 5000;
    if (++depth_ > deepest) throw Exhausted();
    Values results = execute(Frame(callee, arguments));
    --depth_;
    if (function.is_constant) constants_[&function] = results;
    return results;
  }

  Values execute(Frame frame) {
    for (BlockId at = entry_block;;) {
      const Block& block = frame.body[at];
      world_.spend(block.lets.size() + 1);
      for (const Let& let : frame.body[block.lets]) frame.set(let.results, perform(let, frame));
      at = frame.follow(block.tail);
      if (!at) return frame.read(block.tail.operands);
    }
  }

  Values perform(const Let& let, const Frame& frame) {
    Values operands = frame.read(let.operands);
    const auto callee = [&](FuncId id) { return Callee{&frame.module, &frame.module[id]}; };
    return match(
        let.operation,
        [&](IntLiteral literal) -> Values {
          const Type& type = frame.module.types[frame.body[let.results[0]].type];
          if (as<NamedType>(type.form)->name == builtin::int_type) return {literal.value};
          return {static_cast<char32_t>(literal.value)};
        },
        [&](FloatLiteral literal) { return Values{literal.value}; },
        [&](StringLiteral literal) {
          return Values{world_.make(std::string(literal.text.text()))};
        },
        [&](Copy) { return operands; }, [](Define) { return Values(); },
        [&](Call known) { return call(callee(known.callee), std::move(operands)); },
        [&](Closure closure) { return Values{world_.make(callee(closure.callee), operands)}; },
        [&](Field field) { return Values{object(operands[0]).parts.at(field.index)}; },
        [&](Apply) {
          auto [function, arguments] = object(operands[0]);
          arguments.insert(arguments.end(), operands.begin() + 1, operands.end());
          return call(function, std::move(arguments));
        },
        [](auto) -> Values { throw std::logic_error("this is not typed core"); });
  }

  // The library's function for the value's type if it has one, or else by the constructors.
  Value generic(std::string_view operation, const Values& values) {
    world_.spend(4);
    const Name type = type_of(values[0]);
    const Name own(fmt::format("{}.{}_{}", type.qualifier(), operation, type.last_part()));
    if (const Callee* callee = find(definitions_, own)) return call(*callee, values)[0];
    if (operation == "hash") return hash(object(values[0]));
    if (operation == "show") return show(object(values[0]), builtin::is_tuple_type(type));

    const Value alike = operation == "equal" ? world_.make(true) : Value(Int{0});
    Value verdict = generic(operation, {index_of(values[0]), index_of(values[1])});
    const Values& fields = object(values[0]).parts;
    for (std::size_t index = 0; verdict == alike && index < fields.size(); ++index) {
      verdict = generic(operation, {fields[index], object(values[1]).parts[index]});
    }
    return verdict;
  }

  Value hash(const Object& data) {
    const Module& module = *data.head.module;
    const auto has_fields = [&](const Function& constructor) {
      return !module.types.function(constructor.signature).params.empty();
    };
    const auto& [type, index] = constructor_of(data.head);
    Value sum = Int{index};
    if (std::ranges::none_of(module[module[type].constructors], has_fields)) {
      return generic("hash", {sum});
    }
    for (const Value& field : data.parts) {
      const std::uint64_t part = get<Int>(generic("hash", {field}));
      sum = generic("hash", {static_cast<Int>(get<Int>(sum) * std::uint64_t{31} + part)});
    }
    return sum;
  }

  Value show(const Object& data, bool is_tuple) {
    std::string text(is_tuple ? "" : data.head.function->name.last_part());
    for (const Value& field : data.parts) {
      text += &field == data.parts.data() ? "(" : ", ";
      text += *get<const std::string*>(generic("show", {field}));
    }
    return world_.make(data.parts.empty() ? text : text + ')');
  }

  HashMap<Name, Callee> definitions_;
  World world_;
  HashMap<const Function*, Values> constants_;
  int depth_ = 0;
};

}  // namespace

std::optional<Behaviour> evaluate(const std::vector<const core::Module*>& modules,
                                  std::size_t most_steps) try {
  return Evaluator(modules, most_steps).run();
} catch (const Exhausted&) {
  return std::nullopt;
}

}  // namespace plasma::reference

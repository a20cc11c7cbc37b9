#include "core/derive/operations.h"

#include <algorithm>

#include "core/derive/derive.h"
#include "core/ir/editor.h"
#include "core/specialise/shapes.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {

// Writes one operation for one data type, from its constructors.
class Implementations::Writer {
 public:
  Writer(Implementations& all, Generic generic, const DataType& data)
      : all_(all),
        program_(all.program_),
        types_(program_.types),
        generic_(generic),
        data_(data),
        code_(function_.body),
        int_(named(builtin::int_type)),
        bool_(named(builtin::bool_type)),
        string_(named(builtin::string_type)) {}

  Function write(Name name) && {
    const Function& first = program_[data_.constructors[0]];
    const TypeId type = types_[types_.function(first.signature).results[0]];
    function_.name = name;
    function_.type_params = first.type_params;
    function_.definition = Code{};
    function_.signature = all_.signature(generic_, type);
    const FunctionType signature = types_.function(function_.signature);
    result_ = types_[signature.results[0]];
    params_ = code_.variables(types_[signature.params]);
    code_.start(code_.block(params_));

    if (is_enumeration(program_, data_) && generic_ != Generic::show) {
      by_tags();
    } else if (generic_ == Generic::equal || generic_ == Generic::compare) {
      by_pairs();
    } else {
      for_each_constructor(params_[0], [&](FuncId constructor) {
        code_.end(Return{}, {generic_ == Generic::hash ? hash(constructor) : show(constructor)});
      });
    }
    return std::move(function_);
  }

 private:
  TypeId named(Name name) { return types_.add(NamedType{name, {}}); }
  TypeId type_of(VarId id) const { return function_.body[id].type; }
  VarId number(std::int64_t value) { return code_.value(int_, IntLiteral{value}); }
  VarId text(std::string_view value) { return code_.value(string_, StringLiteral{Name(value)}); }
  VarId index_of(FuncId constructor) {
    return number(constructor.index - data_.constructors.first);
  }
  TypeList fields_of(FuncId constructor) const {
    return types_.function(program_[constructor].signature).params;
  }
  VarId field(VarId whole, FuncId constructor, std::uint32_t index) {
    return code_.value(types_[fields_of(constructor)[index]], Field{constructor, index}, {whole});
  }
  VarId truth(bool holds) {
    const DataType& type = program_[all_.data_types_.at(builtin::bool_type)];
    return code_.value(bool_, Call{type.constructors[holds ? 1 : 0]});
  }

  // The same operation, at the type of these values.
  VarId recurse(Variables operands) {
    const TypeId type = type_of(operands[0]);
    return code_.value(result_, Call{all_.declaration(generic_), types_.list({&type, 1})},
                       operands);
  }

  // Declares the primitive for operands of any one type.
  VarId compute(std::string_view primitive, TypeId result, Variables operands) {
    const Name name(fmt::format("Builtin.{}#derived", primitive));
    FuncId& id = all_.functions_[name];
    if (!id) {
      const SmallVector<TypeId> params(operands.size(), types_.add(TypeVariable{0, Name("t")}));
      id = program_.add(Function{.name = name,
                                 .type_params = Range<Name>::of(program_.add(Name("t"))),
                                 .signature = types_.add(FunctionType{
                                     types_.list(view(params)), types_.list({&result, 1}), {}}),
                                 .definition = Primitive{Name(primitive)}});
    }
    const TypeId type = type_of(operands[0]);
    return code_.value(result, Call{id, types_.list({&type, 1})}, operands);
  }

  // Calls `arm` for each, with a block open in which `value` has that constructor.
  template <class Arm>
  void for_each_constructor(VarId value, Arm arm) {
    std::vector<Case> cases;
    for (const FuncId constructor : data_.constructors)
      cases.push_back({constructor, code_.block()});
    code_.end(Switch{function_.body.add_all(cases), {}}, {value});
    for (const Case& item : cases) {
      code_.start(item.target);
      arm(*as<FuncId>(item.label));
    }
  }
  // Goes on only if `value` has the label, and gives the block that is left to write for if not.
  BlockId require(VarId value, const CaseLabel& label) {
    const BlockId if_so = code_.block();
    const BlockId if_not = code_.block();
    code_.end(Switch{Range<Case>::of(function_.body.add(Case{label, if_so})), if_not}, {value});
    code_.start(if_so);
    return if_not;
  }

  // A type without fields is held as the index of its constructor.
  void by_tags() {
    SmallVector<VarId> tags;
    for (const VarId param : params_) tags.push_back(compute("small_to_int", int_, {param}));
    code_.end(Return{}, {recurse(tags)});
  }

  void by_pairs() {
    std::vector<std::pair<BlockId, FuncId>> unlike;  // With the first value's constructor.
    for_each_constructor(params_[0], [&](FuncId constructor) {
      if (data_.constructors.size() > 1)
        unlike.emplace_back(require(params_[1], constructor), constructor);
      pair_fields(constructor);
    });
    if (unlike.empty()) return;
    const VarId first_index = code_.variable(int_);
    const BlockId join = code_.block(Range<Variable>::of(first_index));
    for (const auto& [block, constructor] : unlike) {
      code_.start(block);
      code_.end(Jump{join}, {index_of(constructor)});
    }
    code_.start(join);
    if (generic_ == Generic::equal) return code_.end(Return{}, {truth(false)});
    for_each_constructor(params_[1], [&](FuncId constructor) {
      code_.end(Return{}, {recurse({first_index, index_of(constructor)})});
    });
  }

  // The first fields that differ decide. The last are a tail call, so a long chain costs no stack.
  void pair_fields(FuncId constructor) {
    const bool is_equal = generic_ == Generic::equal;
    const std::uint32_t count = fields_of(constructor).size();
    if (count == 0) return code_.end(Return{}, {is_equal ? truth(true) : number(0)});
    for (std::uint32_t index = 0;; ++index) {
      const VarId verdict =
          recurse({field(params_[0], constructor, index), field(params_[1], constructor, index)});
      if (index + 1 == count) return code_.end(Return{}, {verdict});
      const BlockId alike = code_.block();
      const BlockId differ = code_.block();
      code_.end(is_equal ? Transfer(If{alike, differ})
                         : Switch{Range<Case>::of(function_.body.add(Case{IntLiteral{0}, alike})),
                                  differ},
                {verdict});
      code_.start(differ);
      code_.end(Return{}, {verdict});
      code_.start(alike);
    }
  }

  VarId hash(FuncId constructor) {
    VarId sum = index_of(constructor);
    for (std::uint32_t index = 0; index < fields_of(constructor).size(); ++index) {
      const VarId part = recurse({field(params_[0], constructor, index)});
      sum =
          recurse({compute("int_add", int_, {compute("int_mul", int_, {sum, number(31)}), part})});
    }
    return sum;
  }

  VarId show(FuncId constructor) {
    const bool is_tuple = builtin::is_tuple_type(data_.name);
    const std::string name(is_tuple ? "" : program_[constructor].name.last_part());
    const std::uint32_t count = fields_of(constructor).size();
    VarId shown = text(count == 0 ? name : name + '(');
    const auto append = [&](VarId more) {
      shown = compute("string_concat", string_, {shown, more});
    };
    for (std::uint32_t index = 0; index < count; ++index) {
      append(recurse({field(params_[0], constructor, index)}));
      append(text(index + 1 < count ? ", " : ")"));
    }
    return shown;
  }

  Implementations& all_;
  Module& program_;
  TypeTable& types_;
  Generic generic_;
  DataType data_;
  Function function_;
  Editor code_;
  TypeId int_, bool_, string_, result_;
  Range<Variable> params_;
};

Implementations::Implementations(Module& program) : program_(program) {
  for (const FuncId id : program.ids<Function>()) {
    const Function& function = program[id];
    const auto* primitive = as<Primitive>(function.definition);
    const auto* generic =
        std::ranges::find(generic_names, primitive != nullptr ? primitive->name.text() : "");
    if (generic != generic_names.end()) declarations_[generic - generic_names.begin()] = id;
    if (operation_implemented_by(function.name)) functions_[function.name] = id;
  }
  for (const DataId id : program.ids<DataType>()) data_types_[program[id].name] = id;
}

TypeId Implementations::signature(Generic generic, TypeId type) {
  TypeTable& types = program_.types;
  return types.substitute(program_[declaration(generic)].signature, types.list({&type, 1}));
}

FuncId Implementations::implementation(Generic generic, Name type) {
  if (const FuncId* known = find(chosen_, std::pair(generic, type))) return *known;
  const DataId* data = find(data_types_, type);
  if (data == nullptr) return {};
  const std::string name =
      fmt::format("{}.{}_{}", type.qualifier(), name_of(generic), type.last_part());
  const FuncId* by_hand = find(functions_, Name(name));
  FuncId id;
  if (by_hand != nullptr && can_implement(program_[*by_hand], generic, program_[*data])) {
    id = *by_hand;
  } else if (!program_[*data].constructors.empty()) {
    id = program_.add(Writer(*this, generic, program_[*data]).write(Name(name + "#derived")));
  }
  return chosen_[{generic, type}] = id;
}

// Anyone can name a module `Std.Mine`, so a function's name is not enough.
bool Implementations::can_implement(const Function& function, Generic generic,
                                    const DataType& data) {
  if (function.type_params.size() != data.params.size()) return false;
  TypeTable& types = program_.types;
  SmallVector<TypeId> params;
  for (const Name name : program_[function.type_params]) {
    params.push_back(types.add(TypeVariable{static_cast<std::uint32_t>(params.size()), name}));
  }
  const TypeId wanted =
      signature(generic, types.add(NamedType{data.name, types.list(view(params))}));
  return function.signature == wanted;
}

}  // namespace plasma::core

#include "core/text/parse.h"

#include <algorithm>

#include "core/ir/primitives.h"
#include "core/optimise/summarise.h"
#include "core/specialise/kinds.h"
#include "core/text/messages.h"
#include "core/text/scanner.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

constexpr int deepest_nesting = 500;

// Declarations are read first, and the bodies afterwards, since they may name any function.
class Parser {
 public:
  explicit Parser(const Source& source) : in_(source.text) {
    const std::string_view path = source.path;
    module_.add(SourceFile{.name = std::string(path.substr(path.rfind('/') + 1)),
                           .size = static_cast<std::uint32_t>(source.text.size()),
                           .lines = LineTable::of(source.text)});
  }

  Outcome<Module> parse() && {
    in_.expect_word("module");
    module_.name = Name(in_.word());
    module_.is_specialised = in_.accept_word("specialised");
    if (module_.is_specialised) module_.types = table_of_kinds();
    while (!in_.at_end()) declaration();
    for (const auto& [id, offset] : bodies_) {
      in_.seek(offset);
      if (!in_.has_failed()) body(id);
    }
    if (module_.is_specialised && !in_.has_failed()) summarise_all(module_);
    if (!in_.has_failed()) return {std::move(module_), {}};
    Outcome<Module> failed;
    failed.diagnostics.report(in_.failure_span(), malformed_core, in_.failure());
    return failed;
  }

 private:
  // Reads items separated by commas, up to `close`.
  template <class Each>
  void list(std::string_view close, Each each) {
    if (in_.accept(close)) return;
    do {
      each();
    } while (in_.accept(","));
    in_.expect(close);
  }
  // Reads several items in parentheses, or one without.
  template <class Each>
  void one_or_list(Each each) {
    in_.accept("(") ? list(")", each) : each();
  }
  std::string_view word_in_parentheses() {
    in_.expect("(");
    const std::string_view word = in_.word();
    in_.expect(")");
    return word;
  }
  std::uint32_t count() { return static_cast<std::uint32_t>(in_.integer()); }
  void fail_on(std::string_view word, std::string_view complaint) {
    const std::uint32_t end = in_.since(0).end;
    in_.fail({end - static_cast<std::uint32_t>(word.size()), end},
             fmt::format("`{}` {}", word, complaint));
  }
  bool is_too_deep(int depth) {
    if (depth > deepest_nesting) in_.fail_expecting("less nesting");
    return in_.has_failed();
  }

  // Names without a module belong to `Builtin`, and are printed so.
  Name full_name(std::string_view word) {
    if (word.starts_with('.') || word.ends_with('.') || word == "Builtin._" ||
        word == "Builtin.func") {
      fail_on(word, "is not a name");
    }
    const bool is_qualified = word.substr(0, word.find('<')).find('.') != word.npos;
    return is_qualified ? Name(word) : builtin::module_name.dot(Name(word));
  }

  TypeId type(int depth = 0) {
    if (is_too_deep(depth) || in_.accept_word("_")) return TypeTable::unknown;
    if (in_.accept("'")) {
      const Name name(in_.word());
      const auto params = module_[type_params_];
      const auto index =
          static_cast<std::uint32_t>(std::ranges::find(params, name) - params.begin());
      if (index == params.size()) fail_on(name.text(), "is not a type parameter");
      return module_.types.add(TypeVariable{index, name});
    }
    if (in_.accept_word("func")) {
      in_.expect("(");
      return function_type(types(")", depth + 1), depth + 1);
    }
    if (in_.accept("(")) {
      const TypeList items = types(")", depth + 1);
      return module_.types.add(NamedType{builtin::tuple_type(items.size()), items});
    }
    const bool has_arguments = in_.after_word() == '(';
    const std::string_view word = in_.word();
    if (module_.is_specialised) {
      const auto kind = kind_named(word);
      if (!kind) fail_on(word, "is not a kind of register");
      return type_of(kind.value_or(Kind::word));
    }
    const TypeList arguments =
        has_arguments && in_.accept("(") ? types(")", depth + 1) : TypeList{};
    return module_.types.add(NamedType{full_name(word), arguments});
  }
  TypeList types(std::string_view close, int depth = 0) {
    SmallVector<TypeId> items;
    list(close, [&] { items.push_back(type(depth)); });
    return module_.types.list(view(items));
  }
  TypeList type_arguments() { return in_.accept("[") ? types("]") : TypeList{}; }
  // Reads what follows the parameters.
  TypeId function_type(TypeList params, int depth = 0) {
    SmallVector<plasma::Effect> effects;
    for (const Access access : {Access::uses, Access::observes}) {
      if (!in_.accept_word(access == Access::uses ? "uses" : "observes")) continue;
      one_or_list([&] {
        const bool is_variable = in_.accept("'");
        const std::string_view word = in_.word();
        effects.push_back({is_variable ? Name(fmt::format("'{}", word)) : full_name(word), access});
      });
    }
    SmallVector<TypeId> results;
    if (in_.accept("->")) one_or_list([&] { results.push_back(type(depth)); });
    return module_.types.add(FunctionType{params, module_.types.list(view(results)),
                                          module_.types.effects(view(effects))});
  }

  void declaration() {
    if (in_.accept_word("resource")) {
      const Name name = full_name(in_.word());
      module_.add(Resource{name, in_.accept_word("from") ? full_name(in_.word()) : Name()});
    } else if (in_.accept_word("type")) {
      data_type();
    } else {
      function();
    }
  }

  void data_type() {
    DataType data{.name = full_name(in_.word())};
    const std::uint32_t first_param = module_.count<Variance>();
    if (in_.accept("[")) {
      list("]", [&] {
        const std::string_view word = in_.word();
        const Variance variance{word == "gives" || word == "both",
                                word == "takes" || word == "both"};
        if (variance == Variance{} && word != "neither") fail_on(word, "is not a variance");
        module_.add(variance);
      });
    }
    data.params = module_.since<Variance>(first_param);
    if (in_.accept_word("foreign")) data.representation = Name(word_in_parentheses());
    data.constructors.first = module_.count<Function>();
    while (in_.accept("|")) {
      Function constructor{.definition =
                               Constructor{{module_.count<DataType>()}, data.constructors.count++}};
      heading(constructor);
      const TypeList fields = types(")");
      SmallVector<TypeId> params;
      for (const Name name : module_[type_params_]) {
        params.push_back(
            module_.types.add(TypeVariable{static_cast<std::uint32_t>(params.size()), name}));
      }
      const TypeId result =
          module_.is_specialised
              ? type_of(Kind::ref)
              : module_.types.add(NamedType{data.name, module_.types.list(view(params))});
      constructor.signature =
          module_.types.add(FunctionType{fields, module_.types.list({&result, 1}), {}});
      declare(std::move(constructor));
    }
    module_.add(data);
  }

  // Reads a function's name and type parameters, and the parenthesis that follows.
  void heading(Function& function) {
    const std::uint32_t begin = in_.offset();
    function.name = full_name(in_.word());
    function.span = in_.since(begin);
    const std::uint32_t first = module_.count<Name>();
    if (in_.accept("[")) {
      list("]", [&] {
        in_.expect("'");
        module_.add(Name(in_.word()));
      });
    }
    function.type_params = type_params_ = module_.since<Name>(first);
    in_.expect("(");
  }

  FuncId declare(Function function) {
    const std::uint32_t twin = ++twins_[function.name];
    const Name label = twin == 1 ? function.name : Name(fmt::format("{}~{}", function.name, twin));
    return functions_[label] = module_.add(std::move(function));
  }

  void function() {
    Function function;
    function.is_exported = in_.accept_word("export");
    function.is_entrypoint = in_.accept_word("entrypoint");
    function.is_constant = in_.accept_word("constant");
    in_.expect_word("func");
    heading(function);
    const std::uint32_t params_offset = in_.offset();
    SmallVector<TypeId> params;
    list(")", [&] {
      if (in_.after_word() == ':') {
        in_.word();
        in_.expect(":");
      }
      params.push_back(type());
    });
    function.signature = function_type(module_.types.list(view(params)));
    if (in_.accept_word("in")) {
      function.parent = function_name();
      in_.expect_word("captures");
      function.captures = count();
      function.is_lambda = in_.accept_word("lambda");
    }
    if (in_.accept_word("primitive")) {
      function.definition = Primitive{Name(word_in_parentheses())};
    } else if (in_.accept_word("foreign")) {
      function.definition = Foreign{Name(word_in_parentheses())};
    } else if (!in_.accept_word("external")) {
      function.definition = Code{};
      in_.expect("{");
      while (!in_.at_end() && !in_.at("}")) in_.skip_line();
      in_.expect("}");
      bodies_.emplace_back(FuncId{module_.count<Function>()}, params_offset);
    }
    declare(std::move(function));
  }

  FuncId function_name() {
    const std::string_view word = in_.word();
    const FuncId* id = find(functions_, full_name(word));
    if (id == nullptr) fail_on(word, "is not declared");
    return id != nullptr ? *id : FuncId{};
  }

  void body(FuncId id) {
    type_params_ = module_[id].type_params;
    body_ = &module_[id].body;
    variables_ = {};
    labels_ = {};
    arms_ = {};
    mentions_.clear();
    Range<Variable> params = bindings(")");
    in_.skip_line();  // The rest of the heading.
    for (;;) {
      block(params);
      if (in_.at_end() || in_.at("}")) break;
      const std::string_view label = in_.word();
      if (!labels_.emplace(Name(label), BlockId{body_->count<Block>()}).second) {
        fail_on(label, "is defined twice");
      }
      params = in_.accept("(") ? bindings(")") : Range<Variable>{};
      in_.expect(":");
    }
    for (Block& block : body_->all<Block>()) {
      for_each_successor(*body_, block.tail, [&](BlockId& target) {
        const auto [label, span] = mentions_[target.index];
        const BlockId* found = find(labels_, label);
        if (found == nullptr) in_.fail(span, fmt::format("`{}` is not a block", label));
        target = found != nullptr ? *found : entry_block;
      });
    }
  }

  // Gives a position in `mentions_`, which `body` replaces once it knows all the labels.
  BlockId target() {
    const std::uint32_t begin = in_.offset();
    const Name label(in_.word());
    mentions_.emplace_back(label, in_.since(begin));
    return {static_cast<std::uint32_t>(mentions_.size() - 1)};
  }

  VarId binding() {
    const std::uint32_t begin = in_.offset();
    const std::string_view word = in_.word();
    Variable variable{.span = in_.since(begin)};
    if (!is_temporary_name(word)) variable.name = Name(word.substr(0, word.find('.')));
    const VarId id{body_->count<Variable>()};
    if (!variables_.emplace(Name(word), id).second) fail_on(word, "is bound twice");
    if (in_.accept(":")) variable.type = type();
    return body_->add(variable);
  }
  Range<Variable> bindings(std::string_view close) {
    const std::uint32_t first = body_->count<Variable>();
    list(close, [&] { binding(); });
    return body_->since<Variable>(first);
  }
  void use() {
    const std::string_view word = in_.word();
    const VarId* id = find(variables_, Name(word));
    if (id == nullptr) fail_on(word, "is not bound");
    body_->add(id != nullptr ? *id : VarId{});
  }
  CallSyntax arguments() {
    const CallSyntax syntax = in_.accept("!") ? CallSyntax::bang : CallSyntax::plain;
    in_.expect("(");
    list(")", [&] { use(); });
    return syntax;
  }
  Range<FuncId> candidates() {
    const std::uint32_t first = body_->count<FuncId>();
    const auto candidate = [&] { body_->add(function_name()); };
    in_.accept("{") ? list("}", candidate) : candidate();
    return body_->since<FuncId>(first);
  }

  void block(Range<Variable> params) {
    const std::uint32_t first_let = body_->count<Let>();
    for (;;) {
      const std::uint32_t begin = in_.offset();
      const std::uint32_t first_operand = body_->count<VarId>();
      Range<Variable> results;
      if (in_.accept_word("let")) {
        results = bindings("=");
      } else if (!in_.accept_word("do")) {
        const Transfer ending = transfer();
        body_->add(Block{params, body_->since<Let>(first_let),
                         Tail{body_->since<VarId>(first_operand), ending, in_.since(begin)}});
        return;
      }
      const Operation value = operation();
      body_->add(Let{results, body_->since<VarId>(first_operand), value, in_.since(begin)});
    }
  }

  Operation operation() {
    if (in_.at_integer()) return IntLiteral{in_.integer()};
    if (in_.at("\"")) return StringLiteral{Name(in_.string())};
    if (in_.accept("%")) {
      const std::string_view word = in_.word();
      const auto primitive = find_primitive(word);
      if (!primitive) fail_on(word, "is not a primitive");
      arguments();
      return Compute{primitive.value_or(PrimitiveId{})};
    }
    if (std::string_view("([!").find(in_.after_word()) != std::string_view::npos) {
      return Call{function_name(), type_arguments(), arguments()};
    }
    if (in_.accept_word("float")) return FloatLiteral{in_.real()};
    if (in_.accept_word("hole")) return Hole{};
    if (in_.accept_word("copy")) {
      use();
      return Copy{};
    }
    if (in_.accept_word("apply")) {
      use();
      return Apply{arguments()};
    }
    if (in_.accept_word("overloaded")) {
      Overloaded overloaded{candidates(), in_.at("(") || in_.at("!")};
      if (overloaded.is_called) overloaded.syntax = arguments();
      return overloaded;
    }
    const Operation operation = operation_before_arguments();
    arguments();
    return operation;
  }

  Operation operation_before_arguments() {
    if (in_.accept_word("closure")) return Closure{function_name(), type_arguments()};
    if (in_.accept_word("new")) return Construct{function_name()};
    if (in_.accept_word("unfinished")) return Construct{function_name(), true};
    if (in_.accept_word("define")) return Define{function_name()};
    if (in_.accept_word("invalid")) return Invalid{};
    const bool is_fill = in_.accept_word("fill");
    if (!is_fill && !in_.accept_word("field")) in_.fail_expecting("an operation");
    const std::uint32_t index = count();
    in_.expect_word("of");
    const FuncId constructor = function_name();
    return is_fill ? Operation(Fill{constructor, index}) : Field{constructor, index};
  }

  // Alternatives bind the same variables.
  VarId pattern_binding() {
    const VarId* earlier = find(variables_, Name(in_.next_word()));
    if (earlier == nullptr || earlier->index < first_of_arm_) return binding();
    in_.word();
    if (in_.accept(":")) type();
    return *earlier;
  }

  Pattern pattern(int depth = 0) {
    const std::uint32_t begin = in_.offset();
    Pattern pattern;
    if (is_too_deep(depth) || in_.accept("?")) {
      pattern.form = Invalid{};
    } else if (in_.at_integer()) {
      pattern.form = IntLiteral{in_.integer()};
    } else if (in_.at("\"")) {
      pattern.form = StringLiteral{Name(in_.string())};
    } else if (in_.accept("(")) {
      std::vector<Pattern> alternatives;
      do {
        alternatives.push_back(this->pattern(depth + 1));
      } while (in_.accept("|"));
      const Range<Pattern> inner = body_->add_all(alternatives);
      pattern.form = OrPattern{inner};
      if (inner.size() == 1 && in_.accept_word("as"))
        pattern.form = AsPattern{inner[0], pattern_binding()};
      in_.expect(")");
    } else if (in_.at("{") || in_.after_word() == '(') {
      const Range<FuncId> constructors = candidates();
      std::vector<Pattern> fields;
      in_.expect("(");
      list(")", [&] { fields.push_back(this->pattern(depth + 1)); });
      pattern.form = ConstructorPattern{constructors, body_->add_all(fields)};
    } else {
      pattern.form = AnyPattern{in_.accept_word("_") ? VarId{} : pattern_binding()};
    }
    pattern.span = in_.since(begin);
    return pattern;
  }

  // Each arm has a line of its own, and no other line that can follow has ` => ` in it.
  template <class Each>
  void arms(Each each) {
    while (!in_.at("}") && in_.line_has(" => ")) each();
  }
  BlockId arm_target() {
    in_.expect("=>");
    return target();
  }

  Transfer transfer() {
    if (in_.accept_word("unreachable")) return Unreachable{};
    if (in_.accept_word("return")) {
      if (in_.at_line_start()) return Return{};
      do {
        use();
      } while (in_.accept(","));
      return Return{};
    }
    if (in_.accept_word("jump")) {
      const Jump jump{target()};
      if (in_.at("(")) arguments();
      return jump;
    }
    if (in_.accept_word("if")) {
      use();
      in_.expect_word("then");
      const BlockId if_true = target();
      in_.expect_word("else");
      return If{if_true, target()};
    }
    if (in_.accept_word("retry")) {
      const std::string_view label = in_.word();
      if (!arms_.contains(Name(label))) fail_on(label, "is not an arm of a match");
      return Retry{arms_[Name(label)]};
    }
    if (in_.accept_word("switch")) return switch_cases();
    const bool is_assignment = in_.accept_word("unpack");
    if (!is_assignment && !in_.accept_word("match"))
      in_.fail_expecting("a let, or the end of a block");
    use();
    const std::uint32_t first = body_->count<Arm>();
    arms([&] {
      first_of_arm_ = body_->count<Variable>();
      const PatternId root = body_->add(pattern());
      const bool is_guarded = in_.accept_word("guarded");
      in_.expect("=>");
      const Name label(in_.next_word());
      arms_[label] =
          body_->add(Arm{root, target(), body_->since<Variable>(first_of_arm_), is_guarded});
    });
    return Match{body_->since<Arm>(first), is_assignment};
  }

  Switch switch_cases() {
    use();
    const std::uint32_t first = body_->count<Case>();
    BlockId otherwise;
    arms([&] {
      if (in_.accept_word("_")) {
        otherwise = arm_target();
      } else if (in_.at_integer()) {
        body_->add(Case{IntLiteral{in_.integer()}, arm_target()});
      } else if (in_.at("\"")) {
        body_->add(Case{StringLiteral{Name(in_.string())}, arm_target()});
      } else {
        body_->add(Case{function_name(), arm_target()});
      }
    });
    return {body_->since<Case>(first), otherwise};
  }

  Scanner in_;
  Module module_;
  HashMap<Name, std::uint32_t> twins_;  // How many functions have each name.
  HashMap<Name, FuncId> functions_;
  std::vector<std::pair<FuncId, std::uint32_t>> bodies_;  // With where their parameters start.

  // Of the function that is being read.
  Range<Name> type_params_;
  Body* body_ = nullptr;
  HashMap<Name, VarId> variables_;
  HashMap<Name, BlockId> labels_;
  HashMap<Name, Id<Arm>> arms_;     // By the label of their target.
  std::uint32_t first_of_arm_ = 0;  // The first variable of the arm that is being read.
  std::vector<std::pair<Name, Span>> mentions_;
};

}  // namespace

Outcome<Module> parse(const Source& source) { return Parser(source).parse(); }

}  // namespace plasma::core

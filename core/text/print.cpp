#include "core/text/print.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "ast/source/unicode.h"
#include "core/ir/primitives.h"
#include "core/text/scanner.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

class Printer {
 public:
  explicit Printer(const Module& module) : module_(module), twins_(module.count<Function>()) {
    HashMap<Name, std::uint32_t> seen;
    for (const DataType& type : module.all<DataType>()) {
      for (const FuncId id : type.constructors) twins_[id] = ++seen[module[id].name];
    }
    for (const FuncId id : module.ids<Function>()) {
      if (!is<Constructor>(module[id].definition)) twins_[id] = ++seen[module[id].name];
    }
  }

  void declarations() {
    write("module {}{}", module_.name, module_.is_specialised ? " specialised" : "");
    end_line();
    end_line();
    for (const Resource& resource : module_.all<Resource>()) {
      write("resource {}", brief(resource.name));
      if (!resource.parent.empty()) write(" from {}", brief(resource.parent));
      end_line();
    }
    for (const DataType& type : module_.all<DataType>()) data_type(type);
    for (const FuncId id : module_.ids<Function>()) {
      const Definition& definition = module_[id].definition;
      if (!is<Code>(definition) && !is<Constructor>(definition)) function(id);
    }
  }

  void function(FuncId id) {
    const Function& function = module_[id];
    const bool has_code = is<Code>(function.definition);
    if (has_code && !listing_.text.empty() && !listing_.text.ends_with("\n\n")) end_line();
    if (function.is_exported) write("export ");
    if (function.is_entrypoint) write("entrypoint ");
    if (function.is_constant) write("constant ");
    write("func {}", brief(function.name));
    type_params(function);
    const FunctionType signature = module_.types.function(function.signature);
    if (has_code) start_body(function.body);
    list("(", signature.params, ")", [&](Id<TypeId> param) {
      if (has_code)
        write("{}: ", name_of((*body_)[entry_block].params[param.index - signature.params.first]));
      type(module_.types[param]);
    });
    write("{}", show_effects(module_.types, signature.effects, {}));
    if (!signature.results.empty()) {
      const auto* first = as<NamedType>(module_.types[module_.types[signature.results[0]]].form);
      const bool is_one = signature.results.size() == 1 &&
                          (first == nullptr || !builtin::is_tuple_type(first->name));
      list(is_one ? " -> " : " -> (", signature.results, is_one ? "" : ")",
           [&](Id<TypeId> result) { type(module_.types[result]); });
    }
    if (function.parent) write(" in {} captures {}", name_of(function.parent), function.captures);
    if (function.is_lambda) write(" lambda");
    match(
        function.definition, [&](External) { write(" external"); }, [&](Code) { write(" {{"); },
        [](Constructor) {}, [&](Primitive primitive) { write(" primitive({})", primitive.name); },
        [&](Foreign foreign) { write(" foreign({})", foreign.symbol); });
    end_line(function.span);
    if (!has_code) return;
    for (const BlockId id : body_->ids<Block>()) block(id);
    write("}}");
    end_line();
  }

  Listing finish() && { return std::move(listing_); }

 private:
  template <class... Args>
  void write(fmt::format_string<Args...> format, Args&&... args) {
    fmt::vformat_to(std::back_inserter(listing_.text), format, fmt::make_format_args(args...));
  }
  void end_line(Span source = {}) {
    listing_.text += '\n';
    listing_.line_sources.push_back(source);
  }
  template <class Items, class Each>
  void list(std::string_view open, const Items& items, std::string_view close, Each each) {
    listing_.text += open;
    bool is_first = true;
    for (const auto& item : items) {
      if (!std::exchange(is_first, false)) listing_.text += ", ";
      each(item);
    }
    listing_.text += close;
  }

  static std::string_view brief(Name name) {
    const std::string_view text = name.text();
    const std::size_t dot = text.find('.');
    const bool is_builtin = dot != text.npos && text.substr(0, dot) == builtin::module_name.text();
    return is_builtin ? text.substr(dot + 1) : text;
  }
  std::string name_of(FuncId id) const {
    const std::string_view name = brief(module_[id].name);
    return twins_[id] > 1 ? fmt::format("{}~{}", name, twins_[id]) : std::string(name);
  }
  // Variables are named as they are first shown, so the text does not depend on their ids.
  const std::string& name_of(VarId id) {
    std::string& text = variable_names_[id];
    if (!text.empty()) return text;
    const Name name = (*body_)[id].name;
    const std::uint32_t earlier = name_counts_[name]++;
    if (name.empty()) return text = fmt::format("v{}", earlier);
    if (earlier == 0 && name.text() != "_" && !is_temporary_name(name.text()))
      return text = name.text();
    return text = fmt::format("{}.{}", name, earlier);
  }

  void type(TypeId id) {
    const auto [slot, is_new] = type_texts_.try_emplace(id);
    if (is_new) slot->second = show_type(module_.types, id, {});
    listing_.text += slot->second;
  }
  void type_params(const Function& function) {
    if (function.type_params.empty()) return;
    list("[", module_[function.type_params], "]", [&](Name name) { write("'{}", name); });
  }
  void type_arguments(TypeList arguments) {
    if (!arguments.empty()) list("[", module_.types[arguments], "]", [&](TypeId id) { type(id); });
  }

  void data_type(const DataType& data) {
    write("type {}", brief(data.name));
    if (!data.params.empty()) {
      list("[", module_[data.params], "]", [&](Variance variance) {
        write("{}", variance.takes ? (variance.gives ? "both" : "takes")
                                   : (variance.gives ? "gives" : "neither"));
      });
    }
    if (!data.representation.empty()) write(" foreign({})", data.representation);
    end_line();
    for (const FuncId id : data.constructors) {
      const Function& constructor = module_[id];
      const FunctionType signature = module_.types.function(constructor.signature);
      write("  | {}", brief(constructor.name));
      type_params(constructor);
      list("(", module_.types[signature.params], ")", [&](TypeId field) { type(field); });
      end_line(constructor.span);
    }
  }

  void start_body(const Body& body) {
    body_ = &body;
    variable_names_.reset(body.count<Variable>());
    name_counts_ = {};
  }
  void binding(VarId id) {
    write("{}", name_of(id));
    if ((*body_)[id].type == TypeTable::unknown) return;
    write(": ");
    type((*body_)[id].type);
  }
  void bindings(std::string_view open, Range<Variable> ids, std::string_view close) {
    list(open, ids, close, [&](VarId id) { binding(id); });
  }
  void uses(std::string_view open, Operands operands, std::string_view close = "") {
    list(open, (*body_)[operands], close, [&](VarId id) { write("{}", name_of(id)); });
  }
  void arguments(Operands operands, CallSyntax syntax = CallSyntax::plain) {
    uses(syntax == CallSyntax::bang ? "!(" : "(", operands, ")");
  }
  void candidates(Range<FuncId> ids) {
    const bool is_one = ids.size() == 1;
    list(is_one ? "" : "{", (*body_)[ids], is_one ? "" : "}",
         [&](FuncId id) { write("{}", name_of(id)); });
  }
  void literal(IntLiteral number) { write("{}", number.value); }
  void literal(StringLiteral string) { write("{}", quote(string.text.text())); }

  void block(BlockId id) {
    const Block& block = (*body_)[id];
    if (id != entry_block) {
      write("b{}", id.index);
      if (!block.params.empty()) bindings("(", block.params, ")");
      write(":");
      end_line();
    }
    for (const Let& let : (*body_)[block.lets]) {
      if (let.results.empty()) {
        write("  do ");
      } else {
        bindings("  let ", let.results, " = ");
      }
      operation(let);
      end_line(let.span);
    }
    tail(block.tail);
    end_line(block.tail.span);
  }

  void operation(const Let& let) {
    match(
        let.operation,
        [&](Invalid) {
          write("invalid ");
          arguments(let.operands);
        },
        [&](IntLiteral number) { literal(number); }, [&](StringLiteral string) { literal(string); },
        [&](FloatLiteral number) { write("float {}", number.value); },
        [&](Copy) { uses("copy ", let.operands); }, [&](Hole) { write("hole"); },
        [&](const Call& call) {
          write("{}", name_of(call.callee));
          type_arguments(call.type_arguments);
          arguments(let.operands, call.syntax);
        },
        [&](Apply apply) {
          uses("apply ", let.operands.take(1));
          arguments(let.operands.drop(1), apply.syntax);
        },
        [&](const Closure& closure) {
          write("closure {}", name_of(closure.callee));
          type_arguments(closure.type_arguments);
          arguments(let.operands);
        },
        [&](Field field) {
          write("field {} of {}", field.index, name_of(field.constructor));
          arguments(let.operands);
        },
        [&](Fill fill) {
          write("fill {} of {}", fill.index, name_of(fill.constructor));
          arguments(let.operands);
        },
        [&](const Overloaded& overloaded) {
          write("overloaded ");
          candidates(overloaded.candidates);
          if (overloaded.is_called) arguments(let.operands, overloaded.syntax);
        },
        [&](Define define) {
          write("define {}", name_of(define.function));
          arguments(let.operands);
        },
        [&](Construct construct) {
          write("{} {}", construct.is_unfinished ? "unfinished" : "new",
                name_of(construct.constructor));
          arguments(let.operands);
        },
        [&](Compute compute) {
          write("%{}", info(compute.primitive).name);
          arguments(let.operands);
        });
  }

  void pattern(PatternId root) {
    // What is still to write, last first.
    std::vector<Variant<PatternId, VarId, std::string_view>> pending{root};
    const auto enclose = [&](Range<Pattern> parts, std::string_view separator) {
      write("(");
      pending.emplace_back(std::string_view(")"));
      for (std::uint32_t index = parts.size(); index-- > 0;) {
        pending.emplace_back(parts[index]);
        if (index > 0) pending.emplace_back(separator);
      }
    };
    const auto expand = [&](PatternId id) {
      match((*body_)[id].form, [&](Invalid) { write("?"); },
            [&](AnyPattern any) { any.binding ? binding(any.binding) : write("_"); },
            [&](IntLiteral number) { literal(number); },
            [&](StringLiteral string) { literal(string); },
            [&](OrPattern any) { enclose(any.alternatives, " | "); },
            [&](AsPattern named) {
              enclose({}, {});
              pending.insert(pending.end(), {named.binding, std::string_view(" as "), named.inner});
            },
            [&](ConstructorPattern constructor) {
              candidates(constructor.candidates);
              enclose(constructor.fields, ", ");
            });
    };
    while (!pending.empty()) {
      const auto next = pending.back();
      pending.pop_back();
      match(
          next, expand, [&](VarId id) { binding(id); },
          [&](std::string_view text) { listing_.text += text; });
    }
  }

  void tail(const Tail& tail) {
    const auto arm = [&](BlockId target, auto label) {
      end_line(tail.span);
      write("    ");
      label();
      write(" => b{}", target.index);
    };
    match(
        tail.transfer, [&](Unreachable) { write("  unreachable"); },
        [&](Return) { uses(tail.operands.empty() ? "  return" : "  return ", tail.operands); },
        [&](Jump jump) {
          write("  jump b{}", jump.target.index);
          if (!tail.operands.empty()) arguments(tail.operands);
        },
        [&](Retry retry) { write("  retry b{}", (*body_)[retry.arm].target.index); },
        [&](If branch) {
          uses("  if ", tail.operands);
          write(" then b{} else b{}", branch.if_true.index, branch.if_false.index);
        },
        [&](const Match& choice) {
          uses(choice.is_assignment ? "  unpack " : "  match ", tail.operands);
          for (const Arm& item : (*body_)[choice.arms]) {
            arm(item.target, [&] {
              pattern(item.pattern);
              if (item.is_guarded) write(" guarded");
            });
          }
        },
        [&](const Switch& test) {
          uses("  switch ", tail.operands);
          for (const Case& item : (*body_)[test.cases]) {
            arm(item.target, [&] {
              match(
                  item.label, [&](IntLiteral number) { literal(number); },
                  [&](StringLiteral string) { literal(string); },
                  [&](FuncId id) { write("{}", name_of(id)); });
            });
          }
          if (test.otherwise) arm(test.otherwise, [&] { write("_"); });
        });
  }

  const Module& module_;
  IdMap<Function, std::uint32_t> twins_;  // From 1, among the functions of the same name.
  HashMap<TypeId, std::string> type_texts_;
  const Body* body_ = nullptr;
  IdMap<Variable, std::string> variable_names_;
  HashMap<Name, std::uint32_t> name_counts_;
  Listing listing_;
};

// An instance is named after its original, followed by what sets it apart in angle brackets.
bool has_name(const Function& function, std::string_view wanted) {
  const std::string_view full = function.name.text();
  return std::ranges::any_of(std::array{full, full.substr(0, full.find('<'))}, [&](auto name) {
    if (!name.ends_with(wanted)) return false;
    return name.size() == wanted.size() || name[name.size() - wanted.size() - 1] == '.';
  });
}

}  // namespace

Listing print(const Module& module) {
  Printer printer(module);
  printer.declarations();
  for (const FuncId id : module.ids<Function>()) {
    if (is<Code>(module[id].definition)) printer.function(id);
  }
  return std::move(printer).finish();
}

Listing print_function(const Module& module, std::string_view name) {
  Printer printer(module);
  IdMap<Function, bool> is_picked(module.count<Function>());
  for (const FuncId id : module.ids<Function>()) {
    const Function& function = module[id];
    is_picked[id] = has_name(function, name) || (function.parent && is_picked[function.parent]);
    if (is_picked[id] && is<Code>(function.definition)) printer.function(id);
  }
  return std::move(printer).finish();
}

}  // namespace plasma::core

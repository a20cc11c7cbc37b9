// Pre-core is shown as source, with every operation in parentheses, every global in full, and what
// the passes have learnt after `//`.
#include <iterator>

#include <fmt/format.h>

#include "ast/source/unicode.h"
#include "precore/tree/dump.h"

namespace plasma::precore {
namespace {

class Writer {
 public:
  Writer(const Module& unit, Stage stage, const SymbolCache& cache)
      : unit_(unit), stage_(stage), cache_(cache), lambda_numbers_(unit.count<Function>()) {
    IdMap<Function, int> lambdas_in(unit.count<Function>());
    for (const FuncId id : unit.ids<Function>()) {
      if (unit[id].is_lambda) lambda_numbers_[id] = ++lambdas_in[unit[id].parent];
    }
  }

  void write_function(FuncId id) {
    const Function& function = unit_[id];
    put("func {}(", name(id));
    separated(function.params, [&](VarId param) { write(param); });
    put(")");
    if (!function.is_lambda) put(" : {}", show_type(unit_.types, function.signature, unit_.name));
    put(" {{");
    if (function.parent && stage_ >= Stage::closures) note("captures", function.captures, true);
    end_line(function.span);
    write_statements(function.body);
    if (function.returns_implicitly) {
      put("{:{}}return  // implicit", "", 2 * (depth_ + 1));
      end_line(function.body.closing_brace());
    }
    put("{:{}}}}", "", 2 * depth_);
  }

  void end_line(Span source = {}) {
    text += '\n';
    line_sources.push_back(source);
    has_note_ = false;
  }

  std::string text;
  std::vector<Span> line_sources;

 private:
  template <class... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text), format, std::forward<Args>(args)...);
  }

  template <class T, class Write>
  void separated(Range<T> items, Write write_item, std::string_view separator = ", ") {
    for (const Id<T> item : items) {
      if (item != items[0]) text += separator;
      write_item(item);
    }
  }

  template <class T>
  void write_all(std::string_view open, Range<T> items, std::string_view close, Id<T> rest = {}) {
    text += open;
    separated(items, [&](Id<T> item) { write(item); });
    write_after(" | ", rest);
    text += close;
  }

  template <class T>
  void write_after(std::string_view before, Id<T> node) {
    if (!node) return;
    text += before;
    write(node);
  }

  std::string name(FuncId id) const {
    return unit_[id].is_lambda ? fmt::format("lambda#{}", lambda_numbers_[id])
                               : std::string(unit_[id].name.text());
  }

  std::string name(VarId id) const {
    if (id && unit_[id].function) return name(unit_[id].function);
    return id && !unit_[id].name.empty() ? std::string(unit_[id].name.text()) : "_";
  }

  void write(VarId var) { text += name(var); }

  void write(Range<SymbolId> candidates) {
    if (candidates.size() != 1) text += '{';
    separated(candidates, [&](Id<SymbolId> id) {
      const Symbol& symbol = cache_.symbol(unit_[id]);
      text += symbol.full_name.text();
      if (candidates.size() > 1 && symbol.kind == SymbolKind::constructor) {
        put(" of {}", cache_.symbol({symbol.id.module, symbol.type}).name);
      }
    });
    if (candidates.size() != 1) text += '}';
  }

  void write(PatternId id) {
    match(
        unit_[id].form, [&](Invalid) { put("<error>"); }, [&](Bind bind) { write(bind.var); },
        [&](IntLiteral literal) { put("{}", literal.value); },
        [&](StringLiteral literal) { text += quote(literal.value.text()); },
        [&](const ConstructorPattern& pattern) {
          write(pattern.constructor.candidates);
          if (!pattern.arguments.empty()) write_all("(", pattern.arguments, ")");
        },
        [&](const ListPattern& list) { write_all("[", list.items, "]", list.rest); },
        [&](const TuplePattern& tuple) { write_all("(", tuple.items, ")"); },
        [&](const OrPattern& either) {
          put("(");
          separated(either.alternatives, [&](PatternId item) { write(item); }, " | ");
          put(")");
        },
        [&](const AsPattern& both) {
          write(both.inner);
          write_after(" as ", both.whole);
        });
  }

  void write(ExprId id) {
    match(
        unit_[id].form, [&](Invalid) { put("<error>"); },
        [&](IntLiteral literal) { put("{}", literal.value); },
        [&](FloatLiteral literal) { put("{:#}", literal.value); },
        [&](StringLiteral literal) { text += quote(literal.value.text()); },
        [&](Local local) { write(local.var); },
        [&](Global global) { text += cache_.symbol(global.symbol).full_name.text(); },
        [&](Lambda lambda) { write_function(lambda.function); },
        [&](Constructors constructors) { write(constructors.candidates); },
        [&](const Call& call) {
          write(call.callee);
          write_all(call.has_bang ? "!(" : "(", call.arguments, ")");
        },
        [&](const Unary& unary) {
          write_after(fmt::format("({} ", info(unary.op.token).text), unary.operand);
          put(")");
        },
        [&](const Chain& chain) {
          write_after("(", chain.operands[0]);
          for (std::uint32_t index = 0; index < chain.operators.size(); ++index) {
            put(" {} ", info(unit_[chain.operators[index]].token).text);
            write(chain.operands[index + 1]);
          }
          put(")");
        },
        [&](const ListLiteral& list) { write_all("[", list.items, "]", list.rest); },
        [&](const Tuple& tuple) { write_all("(", tuple.items, ")"); },
        [&](const ArrayLiteral& array) { write_all("[: ", array.items, " :]"); },
        [&](const Subscript& item) {
          write(item.array);
          write_after("[", item.first);
          write_after("..", item.last);
          put("]");
        },
        [&](const Field& field) {
          write(field.record);
          text += field.value ? " with (" : ".(";
          write(field.candidates);
          write_after(" = ", field.value);
          put(")");
        },
        [&](Try attempt) {
          write(attempt.operand);
          put("?");
        },
        [&](const Interpolation& parts) { write_all("$(", parts.parts, ")"); },
        [&](const Choice<ExprArm>& choice) {
          write_subject(choice.subject);
          for (const ExprArm& arm : unit_[choice.arms]) {
            put(" ");
            write_test(arm.test);
            write_all(" -> ", arm.values, ";");
          }
          put(" }}");
        });
  }

  void write_subject(ExprId subject) {
    text += subject ? "match" : "choose";
    write_after(" ", subject);
    put(" {{");
  }

  void write_test(const Test& test) {
    write_after("", test.pattern);
    write_after(test.pattern ? " if " : "if ", test.condition);
    if (!test.pattern && !test.condition) put("else");
  }

  void write_statements(const Block& block) {
    ++depth_;
    for (const Stmt& statement : unit_[block.statements]) {
      put("{:{}}", "", 2 * depth_);
      write(statement);
      end_line(statement.span);
    }
    --depth_;
  }

  void write_block(const Block& block, Span head) {
    end_line(head);
    write_statements(block);
    put("{:{}}}}", "", 2 * depth_);
  }

  void write(const Stmt& statement) {
    const auto note_sets = [&] {
      note("def", statement.defs);
      note("use", statement.uses.vars);
      note_reach(statement.reach);
    };
    bool has_block = false;
    match(
        statement.form, [&](Invalid) { put("<error>"); },
        [&](Declare declare) { write_after("var ", declare.var); },
        [&](const Assign& assign) {
          if (!assign.targets.empty()) write_all("", assign.targets, " = ");
          write_all("", assign.values, "");
        },
        [&](const Return& result) {
          write_all(result.values.empty() ? "return" : "return ", result.values, "");
        },
        [&](Define define) { write_function(define.function); },
        [&](Yield yield) { write_output(unit_[loops_.back()->outputs[yield.output]]); },
        [&](const Choice<Arm>& choice) {
          has_block = true;
          write_subject(choice.subject);
          note_sets();
          end_line(statement.span);
          write_arms(choice.arms);
        },
        [&](Id<Loop> loop) {
          has_block = true;
          write_loop_head(unit_[loop]);
          note_sets();
          loops_.push_back(&unit_[loop]);
          write_block(unit_[loop].body, statement.span);
          loops_.pop_back();
        });
    if (!has_block) note_sets();
  }

  void write_arms(Range<Arm> arms) {
    ++depth_;
    for (const Arm& arm : unit_[arms]) {
      put("{:{}}", "", 2 * depth_);
      write_test(arm.test);
      put(" -> {{");
      note("def", arm.defs);
      note("use", arm.uses.vars);
      note_reach(arm.body.reach);
      write_block(arm.body, arm.span);
      end_line(arm.span);
    }
    put("{:{}}}}", "", 2 * --depth_);
  }

  void write_loop_head(const Loop& loop) {
    put("for [");
    separated(loop.inputs, [&](Id<LoopInput> input) {
      write(unit_[input].item);
      write_after(" <- ", unit_[input].source);
      write_after("..", unit_[input].last);
    });
    put("]");
    for (const Accumulator& accumulator : unit_[loop.accumulators]) {
      put(" accumulator {} {}", name(accumulator.current), name(accumulator.next));
      write_after(" initial ", accumulator.initial);
    }
    put(" {{");
  }

  void write_output(const Output& output) {
    put("output {} = {}", name(output.var),
        reduction_names[static_cast<std::size_t>(output.reduction)]);
    write_after(" of ", output.value);
    write_after(" where ", output.condition);
  }

  void start_note() { text += std::exchange(has_note_, true) ? " " : "  // "; }

  void note(std::string_view label, VarSet set, bool even_if_empty = false) {
    if (set.empty() && !even_if_empty) return;
    start_note();
    put("{} {{", label);
    separated(set, [&](Id<Occurrence> member) { write(unit_[member].var); });
    put("}}");
  }

  void note_reach(Reach reach) {
    if (reach == Reach::always) return;
    start_note();
    text += reach == Reach::never ? "never goes on" : "sometimes goes on";
  }

  const Module& unit_;
  Stage stage_;
  const SymbolCache& cache_;
  IdMap<Function, int> lambda_numbers_;  // From 1 within each function, as in core.
  int depth_ = 0;
  bool has_note_ = false;
  std::vector<const Loop*> loops_;
};

}  // namespace

Listing dump_module(const Module& unit, Stage stage, const SymbolCache& cache,
                    std::string_view function) {
  Writer writer(unit, stage, cache);
  if (function.empty()) {
    writer.text = fmt::format("module {}", unit.name);
    writer.end_line();
  }
  for (const FuncId id : unit.ids<Function>()) {
    if (unit[id].parent || (!function.empty() && unit[id].name.text() != function)) continue;
    if (!writer.text.empty()) writer.end_line();
    writer.write_function(id);
    writer.end_line(unit[id].span);
  }
  return {std::move(writer.text), std::move(writer.line_sources)};
}

}  // namespace plasma::precore

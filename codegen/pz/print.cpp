#include <algorithm>
#include <iterator>

#include "ast/base/containers.h"
#include "ast/source/unicode.h"
#include "codegen/pz/notation.h"
#include "codegen/pz/text.h"
#include "core/text/scanner.h"

namespace plasma::pz {
namespace {

// Bare, if it reads back as one word.
std::string spell(Name name) {
  const std::string followed = std::string(name.text()) + " .";
  const bool is_word = !name.empty() && core::Scanner(followed).next_word() == name.text();
  return is_word ? std::string(name.text()) : quote(name.text());
}

// The second thing with a name is written `name'2`.
template <class T>
IdMap<T, std::string> spell_all(const Program& program, Name T::* name) {
  IdMap<T, std::string> spellings(program.count<T>());
  HashMap<Name, std::uint32_t> counts;
  for (const Id<T> id : program.ids<T>()) {
    const std::uint32_t count = ++counts[program[id].*name];
    spellings[id] = spell(program[id].*name) + (count > 1 ? fmt::format("'{}", count) : "");
  }
  return spellings;
}

class Printer {
 public:
  explicit Printer(const Program& program)
      : program_(program),
        procedures_(spell_all(program, &Procedure::name)),
        types_(spell_all(program, &DataType::name)),
        constructors_(spell_all(program, &Constructor::name)),
        globals_(spell_all(program, &Global::name)),
        foreigns_(spell_all(program, &Foreign::symbol)) {}

  std::string run(std::string_view function) && {
    if (function.empty()) print_declarations();
    for (const ProcId id : program_.ids<Procedure>()) {
      if (function.empty() || is_named(program_[id], function)) print_procedure(id);
    }
    return std::move(text_);
  }

 private:
  template <class... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
  }

  template <class Items>
  void print_separated(const Items& items) {
    const char* separator = "";
    for (const auto& item : items) {
      text_ += std::exchange(separator, ", ");
      print(item);
    }
  }
  template <class Items>
  void print_list(const Items& items) {
    text_ += '(';
    print_separated(items);
    text_ += ')';
  }

  void print(Kind kind) { text_ += name_of(kind); }
  void print(CType type) { text_ += c_type_names[static_cast<int>(type)]; }

  void print(const Literal& literal) {
    match(
        literal, [&](std::int64_t number) { put("{}", number); },
        [&](double number) {
          const std::string digits = fmt::format("{}", number);
          put("{}{}", digits, digits.find_first_of(".en") == digits.npos ? ".0" : "");
        },
        [&](Null) { text_ += "null"; }, [&](StaticId id) { put("s{}", id.index); });
  }

  void print_declarations() {
    for (const DataId id : program_.ids<DataType>()) {
      put("data {} {{\n", types_[id]);
      for (const ConstructorId constructor : program_[id].constructors) {
        put("  {}", constructors_[constructor]);
        print_list(program_[constructor].fields);
        if (const ProcId code = program_[constructor].code) put(" -> {}", procedures_[code]);
        text_ += '\n';
      }
      text_ += "}\n";
    }
    for (const GlobalId id : program_.ids<Global>()) {
      put("global {} : {}\n", globals_[id], name_of(program_[id].kind));
    }
    for (const ForeignId id : program_.ids<Foreign>()) {
      put("foreign {}", foreigns_[id]);
      print_list(program_[id].params);
      if (const auto result = program_[id].result) {
        text_ += " -> ";
        print(*result);
      }
      text_ += '\n';
    }
    for (const StaticId id : program_.ids<Static>()) print_static(id);
    put("entry {}\n", procedures_[program_.entry]);
  }

  void print_static(StaticId id) {
    put("static s{} = ", id.index);
    match(
        program_[id].form, [&](const StaticString& string) { text_ += quote(string.text.text()); },
        [&](const StaticObject& object) {
          put("construct {}", constructors_[object.constructor]);
          print_list(object.fields);
        },
        [&](const StaticArray& array) {
          put("array {}", name_of(array.kind));
          print_list(array.elements);
        });
    text_ += '\n';
  }

  void print_procedure(ProcId id) {
    const Procedure& procedure = program_[id];
    body_ = &procedure.body;
    numbers_.reset(body_->count<Register>());
    defined_ = 0;
    put("{}proc {}", text_.empty() ? "" : "\n", procedures_[id]);
    print_params(procedure.params());
    text_ += " -> ";
    print_list(procedure.results);
    text_ += " {";
    end_line(procedure.place);
    for (const BlockId block : body_->ids<Block>()) print_block(block);
    text_ += "}\n";
  }

  void print_block(BlockId id) {
    const Block& block = (*body_)[id];
    put("b{}", id.index);
    if (id != entry_block && !block.params.empty()) print_params(block.params);
    text_ += ":\n";
    for (const Instruction& instruction : (*body_)[block.instructions]) {
      text_ += "  ";
      print_definitions(instruction.results);
      if (!instruction.results.empty()) text_ += " = ";
      print(instruction.operation);
      if (!is<Constant>(instruction.operation)) print_list((*body_)[instruction.operands]);
      end_line(instruction.place);
    }
    text_ += "  ";
    print(block.tail);
    end_line(block.tail.place);
  }

  void print_params(Range<Register> params) {
    text_ += '(';
    print_definitions(params);
    text_ += ')';
  }

  // Registers are numbered as they are defined.
  void print_definitions(Range<Register> registers) {
    for (const RegId id : registers) {
      numbers_[id] = defined_++;
      put("{}v{} : {}", id == registers[0] ? "" : ", ", numbers_[id], name_of((*body_)[id].kind));
    }
  }
  void print(RegId id) { put("v{}", numbers_[id]); }

  void print(const Operation& operation) {
    match(
        operation,
        [&](const Constant& constant) {
          text_ += "const ";
          print(constant.value);
        },
        [&](const Compute& compute) { text_ += info(compute.primitive).name; },
        [&](const Construct& made) { put("construct {}", constructors_[made.constructor]); },
        [&](const Load& load) { put("load {}[{}]", constructors_[load.constructor], load.field); },
        [&](const Fill& fill) { put("fill {}[{}]", constructors_[fill.constructor], fill.field); },
        [&](const LoadGlobal& load) { put("load_global {}", globals_[load.global]); },
        [&](const StoreGlobal& store) { put("store_global {}", globals_[store.global]); },
        [&](const Call& call) { put("call {}", procedures_[call.callee]); },
        [&](const Apply&) { text_ += "apply"; },
        [&](const CallForeign& call) { put("call_foreign {}", foreigns_[call.callee]); });
  }

  void print(const Tail& tail) {
    match(
        tail.transfer, [&](const Unreachable&) { text_ += "unreachable"; },
        [&](const Return&) { text_ += "return"; },
        [&](const Jump& jump) { put("jump b{}", jump.target.index); },
        [&](const Switch& test) { text_ += test.type ? "switch " + types_[test.type] : "switch"; },
        [&](const Call& call) { put("tail_call {}", procedures_[call.callee]); },
        [&](const Apply&) { text_ += "tail_apply"; });
    print_list((*body_)[tail.operands]);
    if (const auto* test = as<Switch>(tail.transfer)) {
      text_ += " { ";
      print_separated((*body_)[test->cases]);
      if (test->otherwise)
        put("{}_ -> b{}", test->cases.empty() ? "" : ", ", test->otherwise.index);
      text_ += " }";
    }
  }
  void print(const Case& item) { put("{} -> b{}", item.value, item.target.index); }

  void end_line(const Place& place) {
    if (place != Place{}) put(" @ {}:{}", spelling_of(place.file), place.line);
    if (!place.function.empty()) put(" in {}", spelling_of(place.function));
    text_ += '\n';
  }

  std::string_view spelling_of(Name name) {
    std::string& spelling = spellings_[name];
    if (spelling.empty()) spelling = spell(name);
    return spelling;
  }

  const Program& program_;
  IdMap<Procedure, std::string> procedures_;
  IdMap<DataType, std::string> types_;
  IdMap<Constructor, std::string> constructors_;
  IdMap<Global, std::string> globals_;
  IdMap<Foreign, std::string> foreigns_;
  HashMap<Name, std::string> spellings_;

  const Body* body_ = nullptr;
  IdMap<Register, std::uint32_t> numbers_;
  std::uint32_t defined_ = 0;
  std::string text_;
};

}  // namespace

std::string print(const Program& program, std::string_view function) {
  return Printer(program).run(function);
}

std::string_view function_at(const Procedure& procedure, const Place& place) {
  const std::string_view name = (place.function.empty() ? procedure.name : place.function).text();
  return name.substr(0, name.find_first_of("<#~"));
}

bool is_named(const Procedure& procedure, std::string_view function) {
  const std::string_view name = procedure.name.text();
  const std::string_view base = name.substr(0, name.find('<'));
  for (std::size_t start = 0; start < base.size();
       start = std::min(base.find('.', start), base.size()) + 1) {
    if (!name.substr(start).starts_with(function)) continue;
    const std::string_view rest = name.substr(start + function.size());
    if (rest.empty() || std::string_view(".<#~").find(rest[0]) != rest.npos) return true;
  }
  return false;
}

}  // namespace plasma::pz

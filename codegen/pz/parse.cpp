// The text is read twice: once to number everything that has a name, and again to build the
// program, when any name may be used before its definition.
#include <algorithm>

#include <fmt/ranges.h>

#include "ast/base/containers.h"
#include "codegen/pz/messages.h"
#include "codegen/pz/notation.h"
#include "codegen/pz/text.h"
#include "core/text/scanner.h"

namespace plasma::pz {
namespace {

// A name as it is written, with the number that tells it from others like it.
struct Mention {
  Name name;
  std::int64_t ordinal = 1;
  Span span;
};

template <class T>
using Names = HashMap<std::pair<Name, std::int64_t>, Id<T>>;

struct Directory {
  Names<Procedure> procedures;
  Names<DataType> types;
  Names<Constructor> constructors;
  Names<Static> statics;
  Names<Global> globals;
  Names<Foreign> foreigns;
  std::vector<Names<Block>> blocks;  // For each procedure.
  bool is_complete = false;
};

class Parser {
 public:
  Parser(std::string_view text, Directory& directory)
      : text_(text), in_(text), directory_(directory) {}

  Outcome<Program> run() && {
    while (!in_.at_end()) declaration();
    if (!has_entry_) in_.fail_expecting("an `entry`");
    if (!in_.has_failed()) return {std::move(program_), {}};
    Outcome<Program> failure;
    failure.diagnostics.report(in_.failure_span(), malformed_text, in_.failure());
    return failure;
  }

 private:
  // Names.

  Name name() { return in_.at("\"") ? Name(in_.string()) : Name(in_.word()); }

  Mention mention() {
    const std::uint32_t begin = in_.offset();
    Mention result{name()};
    if (in_.accept("'")) result.ordinal = in_.integer();
    result.span = in_.since(begin);
    return result;
  }

  template <class T>
  Name define(Names<T>& names, Id<T> id) {
    const Mention defined = mention();
    if (names.try_emplace({defined.name, defined.ordinal}, id).first->second != id) {
      in_.fail(defined.span, fmt::format("`{}` is defined twice", defined.name));
    }
    return defined.name;
  }
  template <class T>
  Name define_next(Names<T>& names) {
    return define(names, Id<T>{program_.count<T>()});
  }

  template <class T>
  Id<T> use(const Names<T>& names, std::string_view what) {
    const Mention used = mention();
    if (const Id<T>* id = find(names, std::pair(used.name, used.ordinal))) return *id;
    if (directory_.is_complete) {
      in_.fail(used.span, fmt::format("there is no {} called `{}`", what, used.name));
    }
    return {};
  }
  ProcId procedure_id() { return use(directory_.procedures, "procedure"); }
  ConstructorId constructor_id() { return use(directory_.constructors, "constructor"); }
  GlobalId global_id() { return use(directory_.globals, "global"); }
  BlockId block_id() { return use(*blocks_, "block"); }

  // Small parts.

  template <class Item>
  void separated(std::string_view open, Item item, std::string_view close) {
    in_.expect(open);
    if (in_.accept(close)) return;
    do {
      item();
    } while (in_.accept(","));
    in_.expect(close);
  }
  template <class T>
  std::vector<T> list(T (Parser::*item)()) {
    std::vector<T> items;
    separated("(", [&] { items.push_back((this->*item)()); }, ")");
    return items;
  }

  int one_of(std::span<const std::string_view> words) {
    for (int index = 0; index < std::ssize(words); ++index) {
      if (in_.accept_word(words[index])) return index;
    }
    in_.fail_expecting(fmt::format("`{}` or `{}`", fmt::join(words.first(words.size() - 1), "`, `"),
                                   words.back()));
    return 0;
  }

  Kind kind() { return static_cast<Kind>(one_of(core::kind_names)); }
  CType c_type() { return static_cast<CType>(one_of(c_type_names)); }

  std::uint32_t natural() {
    const std::uint32_t begin = in_.offset();
    const std::int64_t number = in_.integer();
    if (number < 0 || number > UINT32_MAX) in_.fail(in_.since(begin), "this is out of range");
    return static_cast<std::uint32_t>(number);
  }

  Literal literal() {
    if (in_.accept_word("null")) return Null{};
    if (!in_.at_integer() && !in_.at("-") && in_.next_word() != "inf" && in_.next_word() != "nan") {
      return use(directory_.statics, "static object");
    }
    const std::size_t end = text_.find_first_not_of("-0123456789", in_.offset());
    const bool is_float =
        end != text_.npos && std::string_view(".ein").find(text_[end]) != text_.npos;
    return is_float ? Literal(in_.real()) : in_.integer();
  }

  // place := ('@' name ':' number ('in' name)?)?
  Place place() {
    if (!in_.accept("@")) return {};
    Place result{name()};
    in_.expect(":");
    result.line = natural();
    if (!in_.at_line_start() && in_.accept_word("in")) result.function = name();
    return result;
  }

  // Declarations.

  void declaration() {
    if (in_.accept_word("proc")) {
      procedure();
    } else if (in_.accept_word("data")) {
      data_type();
    } else if (in_.accept_word("static")) {
      define_next(directory_.statics);
      in_.expect("=");
      program_.add(static_object());
    } else if (in_.accept_word("global")) {
      const Name defined = define_next(directory_.globals);
      in_.expect(":");
      program_.add(Global{defined, kind()});
    } else if (in_.accept_word("foreign")) {
      Foreign foreign{define_next(directory_.foreigns), list(&Parser::c_type), {}};
      if (in_.accept("->")) foreign.result = c_type();
      program_.add(std::move(foreign));
    } else if (!has_entry_ && in_.accept_word("entry")) {
      program_.entry = procedure_id();
      has_entry_ = true;
    } else {
      in_.fail_expecting("a declaration");
    }
  }

  // data := name '{' (name '(' kind,* ')' ('->' procedure)?)* '}'
  void data_type() {
    const DataId id = program_.add(DataType{define_next(directory_.types), {}});
    const std::uint32_t first = program_.count<Constructor>();
    in_.expect("{");
    while (!in_.at_end() && !in_.at("}")) {
      Constructor constructor{define_next(directory_.constructors), id, list(&Parser::kind), {}};
      if (in_.accept("->")) constructor.code = procedure_id();
      program_.add(std::move(constructor));
    }
    in_.expect("}");
    program_[id].constructors = program_.since<Constructor>(first);
  }

  // static := string | 'array' kind '(' literal,* ')' | 'construct' constructor '(' literal,* ')'
  Static static_object() {
    if (in_.at("\"")) return {StaticString{name()}};
    if (in_.accept_word("array")) return {StaticArray{kind(), list(&Parser::literal)}};
    in_.expect_word("construct");
    return {StaticObject{constructor_id(), list(&Parser::literal)}};
  }

  // proc := name params '->' '(' kind,* ')' '{' place (label params? ':' instruction* tail)+ '}'
  void procedure() {
    if (!directory_.is_complete) directory_.blocks.emplace_back();
    blocks_ = &directory_.blocks[program_.count<Procedure>()];
    registers_ = {};
    body_.clear();
    Procedure result{define_next(directory_.procedures)};
    const Range<Register> own_params = params();
    in_.expect("->");
    result.results = list(&Parser::kind);
    in_.expect("{");
    result.place = place();
    do {
      const BlockId id{body_.count<Block>()};
      define(*blocks_, id);
      block(id == entry_block ? own_params : in_.at("(") ? params() : Range<Register>{});
    } while (!in_.at_end() && !in_.at("}"));
    in_.expect("}");
    result.body = body_;
    program_.add(std::move(result));
  }

  // Code.

  void definition() {
    define(registers_, RegId{body_.count<Register>()});
    in_.expect(":");
    body_.add(Register{kind()});
  }

  Range<Register> params() {
    const std::uint32_t first = body_.count<Register>();
    separated("(", [&] { definition(); }, ")");
    return body_.since<Register>(first);
  }

  Operands operands() {
    const std::uint32_t first = body_.count<RegId>();
    separated("(", [&] { body_.add(use(registers_, "earlier register")); }, ")");
    return body_.since<RegId>(first);
  }

  void block(Range<Register> block_params) {
    in_.expect(":");
    const std::uint32_t first = body_.count<Instruction>();
    while (!in_.has_failed()) {
      if (const std::optional<Tail> end = at_definition() ? std::nullopt : tail()) {
        body_.add(Block{block_params, body_.since<Instruction>(first), *end});
        return;
      }
      instruction();
    }
  }

  bool at_definition() const {
    core::Scanner ahead = in_;
    ahead.word();
    return ahead.at(":");
  }

  // instruction := ((name ':' kind),+ '=')? ('const' literal | operation operands) place
  void instruction() {
    const std::uint32_t first = body_.count<Register>();
    if (at_definition()) {
      do {
        definition();
      } while (in_.accept(","));
      in_.expect("=");
    }
    const Operation what = operation();
    body_.add(Instruction{body_.since<Register>(first),
                          is<Constant>(what) ? Operands{} : operands(), what, place()});
  }

  std::uint32_t field() {
    in_.expect("[");
    const std::uint32_t index = natural();
    in_.expect("]");
    return index;
  }

  Operation operation() {
    if (in_.accept_word("const")) return Constant{literal()};
    if (in_.accept_word("construct")) return Construct{constructor_id()};
    if (in_.accept_word("load")) return Load{constructor_id(), field()};
    if (in_.accept_word("fill")) return Fill{constructor_id(), field()};
    if (in_.accept_word("load_global")) return LoadGlobal{global_id()};
    if (in_.accept_word("store_global")) return StoreGlobal{global_id()};
    if (in_.accept_word("call")) return Call{procedure_id()};
    if (in_.accept_word("apply")) return Apply{};
    if (in_.accept_word("call_foreign")) return CallForeign{use(directory_.foreigns, "C function")};
    if (const auto primitive = core::find_primitive(in_.next_word())) {
      in_.word();
      return Compute{*primitive};
    }
    in_.fail_expecting("an instruction");
    return Apply{};
  }

  std::optional<Tail> tail() {
    const auto finish = [&](const Transfer& transfer) {
      return Tail{operands(), transfer, place()};
    };
    if (in_.accept_word("unreachable")) return finish(Unreachable{});
    if (in_.accept_word("return")) return finish(Return{});
    if (in_.accept_word("jump")) return finish(Jump{block_id()});
    if (in_.accept_word("tail_call")) return finish(Call{procedure_id()});
    if (in_.accept_word("tail_apply")) return finish(Apply{});
    if (!in_.accept_word("switch")) return std::nullopt;
    const DataId type = in_.at("(") ? DataId{} : use(directory_.types, "type");
    return Tail{operands(), cases(type), place()};
  }

  // cases := '{' ((number | '_') '->' label),* '}'
  Switch cases(DataId type) {
    const std::uint32_t first = body_.count<Case>();
    BlockId otherwise;
    const auto arm = [&] {
      const bool is_default = !otherwise && in_.accept("_");
      const std::int64_t value = is_default ? 0 : in_.integer();
      in_.expect("->");
      if (is_default) {
        otherwise = block_id();
      } else {
        body_.add(Case{value, block_id()});
      }
    };
    separated("{", arm, "}");
    return {body_.since<Case>(first), otherwise, type};
  }

  std::string_view text_;
  core::Scanner in_;
  Directory& directory_;
  Program program_;
  bool has_entry_ = false;

  Body body_;
  Names<Block>* blocks_ = nullptr;
  Names<Register> registers_;
};

}  // namespace

Outcome<Program> parse(std::string_view text) {
  Directory directory;
  if (Outcome<Program> first = Parser(text, directory).run(); first.diagnostics.has_errors()) {
    return first;
  }
  directory.is_complete = true;
  return Parser(text, directory).run();
}

}  // namespace plasma::pz

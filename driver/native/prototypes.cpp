#include "driver/native/prototypes.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include <fmt/ranges.h>

#include "codegen/interpreter/messages.h"
#include "driver/native/debug_information.h"
#include "driver/native/messages.h"
#include "driver/native/toolchain.h"

namespace plasma::native {
namespace {

using pz::CType;

constexpr std::string_view library_headers[] = {
    "arpa/inet", "ctype",    "dirent",   "fcntl",     "locale",   "math",       "signal",
    "stdio",     "stdlib",   "string",   "time",      "unistd",   "sys/stat",   "wchar",
    "wctype",    "sched",    "sys/file", "sys/ioctl", "sys/mman", "sys/random", "sys/socket",
    "sys/time",  "sys/wait", "syslog",   "termios"};

using Prototypes = IdMap<pz::Foreign, std::optional<Prototype>>;

bool is_assembly(const std::filesystem::path& source) {
  return source.extension() == ".s" || source.extension() == ".S";
}

std::string probe_name(pz::ForeignId id) { return fmt::format("plasma_probe_{}", id.index); }

// A function that is only declared has no debug information, but a variable that points to it has.
std::string probe(pz::ForeignId id, std::string_view symbol) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) || byte == '_' || byte > 127;
  };
  if (!std::ranges::all_of(symbol, is_plain)) return "";
  return fmt::format("#undef {0}\n__if_exists({0}) {{ __typeof__({0})* {1}; }}\n", symbol,
                     probe_name(id));
}

// Definitions come first. They are found by symbol, as the linker finds them, whereas a name may
// be static, overloaded, in a namespace, or the C library's too.
Prototypes find_prototypes(const pz::Program& program, const Options& options) {
  const Toolchain toolchain(options);
  toolchain.require_target_libraries();
  Prototypes known(program.count<pz::Foreign>());
  std::vector<pz::ForeignId> wanted;
  for (const pz::ForeignId id : program.ids<pz::Foreign>()) wanted.push_back(id);

  const auto consult = [&](const std::string& source, const std::string& text) {
    const std::string code = toolchain.code_after(source, text);
    const DebugInformation information(code);
    for (const pz::ForeignId id : wanted) {
      known[id] = text.empty() ? information.defined_as(program[id].symbol.text())
                               : information.pointed_to_by(probe_name(id));
    }
    std::erase_if(wanted, [&](pz::ForeignId id) { return known[id].has_value(); });
  };
  const auto find_declarations = [&](const std::string& source, std::string text) {
    for (const pz::ForeignId id : wanted) text += probe(id, program[id].symbol.text());
    if (!wanted.empty()) consult(source, text);
  };

  std::vector<std::filesystem::path> sources = options.c_sources;
  std::erase_if(sources, is_assembly);
  for (const std::filesystem::path& source : sources) {
    if (!wanted.empty()) consult(source, "");
  }
  std::string includes = "#define _GNU_SOURCE\n";
  for (const std::string_view name : library_headers)
    includes += fmt::format("#include <{}.h>\n", name);
  find_declarations("", includes);
  for (const std::filesystem::path& source : sources) find_declarations(source, "");
  return known;
}

bool is_among(std::string_view type, std::initializer_list<std::string_view> types) {
  return std::ranges::find(types, type) != types.end();
}

// An Int may hold an address, as a handle.
bool is_wide(std::string_view type) {
  return is_among(type, {"long", "unsigned long", "long long", "unsigned long long"}) ||
         type.ends_with('*');
}

// How a value of that C type becomes one of the declared kind, if it can.
std::optional<CType> reading(pz::Kind declared, std::string_view type) {
  switch (declared) {
    case pz::Kind::word:
      if (is_wide(type)) return CType::integer;
      if (type == "int") return CType::int32;
      if (type == "unsigned int") return CType::uint32;
      break;
    case pz::Kind::small:
      if (type == "bool") return CType::boolean;
      if (is_among(type, {"int", "unsigned int"})) return CType::flag;
      break;
    case pz::Kind::real:
      if (type == "double") return CType::real;
      break;
    case pz::Kind::ref:
      if (is_among(type, {"char*", "char const*", "unsigned char*", "unsigned char const*", "void*",
                          "void const*"})) {
        return CType::string;
      }
  }
  return std::nullopt;
}

// An argument needs no conversion: a narrower parameter is the low end of the same register.
bool fit(pz::Foreign& foreign, const Prototype& prototype) {
  std::span<const std::string> params = prototype.params;
  const bool takes_more = !params.empty() && params.back() == "...";
  if (takes_more) params = params.first(params.size() - 1);
  if (takes_more ? foreign.params.size() < params.size() : foreign.params.size() != params.size()) {
    return false;
  }
  for (std::size_t index = 0; index < params.size(); ++index) {
    if (!reading(kind_of(foreign.params[index]), params[index])) return false;
  }
  if (!foreign.result) {
    return is_wide(prototype.result) ||
           is_among(prototype.result, {"void", "bool", "int", "unsigned int", "double"});
  }
  foreign.result = reading(kind_of(*foreign.result), prototype.result);
  return foreign.result.has_value();
}

}  // namespace

Diagnostics fit_to_prototypes(pz::Program& program, const Options& options, Undeclared undeclared) {
  Diagnostics diagnostics;
  if (program.count<pz::Foreign>() == 0) return diagnostics;
  const Prototypes prototypes = find_prototypes(program, options);
  for (const pz::ForeignId id : program.ids<pz::Foreign>()) {
    const Name symbol = program[id].symbol;
    const std::optional<Prototype>& prototype = prototypes[id];
    if (!prototype) {
      if (undeclared == Undeclared::is_an_error)
        diagnostics.report({}, interpreter::missing_foreign, symbol);
    } else if (!fit(program[id], *prototype)) {
      diagnostics.report({}, messages::wrong_prototype, symbol,
                         fmt::format("{} {}({})", prototype->result, symbol.text(),
                                     fmt::join(prototype->params, ", ")));
    }
  }
  return diagnostics;
}

}  // namespace plasma::native

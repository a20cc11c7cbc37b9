#include "driver/native/prototypes.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

#include <cxxabi.h>

#include "codegen/interpreter/messages.h"
#include "driver/native/messages.h"
#include "driver/native/toolchain.h"

namespace plasma::native {
namespace {

using pz::CType;

constexpr std::string_view library_headers[] = {
    "arpa/inet", "ctype",  "dirent", "fcntl",  "locale",   "math",  "signal", "stdio",
    "stdlib",    "string", "time",   "unistd", "sys/stat", "wchar", "wctype"};

// A function's type, with every typedef resolved: `int (*)(char const*, ...)`.
using Prototype = std::string;
using Prototypes = IdMap<pz::Foreign, Prototype>;

// For each function that has no prototype yet and is declared, this defines one that takes it as a
// parameter, and whose mangled name therefore spells its type.
std::string probes(const pz::Program& program, const Prototypes& known) {
  std::string text;
  for (const pz::ForeignId id : program.ids<pz::Foreign>()) {
    const std::string_view name = program[id].symbol.text();
    const auto is_plain = [](unsigned char byte) {
      return std::isalnum(byte) || byte == '_' || byte > 127;
    };
    if (!known[id].empty() || !std::ranges::all_of(name, is_plain)) continue;
    text += fmt::format(
        "__if_exists({0}) {{ __attribute__((overloadable)) "
        "void plasma_probe_{1}_(__typeof__({0})* function) {{}} }}\n",
        name, id.index);
  }
  return text;
}

Prototype demangle(const std::string& name) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : "";
}

void read_probes(std::string_view code, Prototypes& known) {
  constexpr std::string_view marker = "plasma_probe_";
  for (std::size_t at = 0; (at = code.find(marker, at)) != std::string_view::npos; ++at) {
    const std::size_t start = code.rfind('@', at) + 1;
    std::string name(code.substr(start, code.find('(', at) - start));
    std::string probe = demangle(name);
    // In C, `f()` leaves the parameters open, and that is mangled as nothing at all.
    if (probe.empty()) probe = demangle(name.insert(name.size() - 1, "z"));
    const std::size_t open = probe.find('(') + 1;
    if (probe.find(" (*", open) == std::string::npos) continue;  // It is a variable.
    const pz::ForeignId id{static_cast<std::uint32_t>(std::atol(&code[at + marker.size()]))};
    known[id] = probe.substr(open, probe.size() - open - 1);
  }
}

// C sources may reuse the library's names. C++ comes last, since it overloads some of those.
Prototypes find_prototypes(const pz::Program& program, const Options& options) {
  const Toolchain toolchain(options);
  toolchain.require_target_libraries();
  Prototypes known(program.count<pz::Foreign>());
  const auto consult = [&](const std::string& source, const std::string& preamble) {
    const std::string text = probes(program, known);
    if (!text.empty()) read_probes(toolchain.code_after(source, preamble + text), known);
  };
  std::string includes = "#define _GNU_SOURCE\n";
  for (const std::string_view name : library_headers)
    includes += fmt::format("#include <{}.h>\n", name);

  for (const std::filesystem::path& source : options.c_sources) {
    if (is_c(source)) consult(source, "");
  }
  consult("", includes);
  for (const std::filesystem::path& source : options.c_sources) {
    if (!is_c(source)) consult(source, "");
  }
  return known;
}

// The result, and then the parameters.
std::vector<std::string_view> parts_of(std::string_view prototype) {
  constexpr std::string_view middle = " (*)(";
  std::size_t start = prototype.find(middle);
  std::vector parts{prototype.substr(0, start)};
  if (start == std::string_view::npos) return parts;
  start += middle.size();
  for (std::size_t at = start, depth = 1; depth > 0 && at < prototype.size(); ++at) {
    depth += static_cast<int>(prototype[at] == '(') - static_cast<int>(prototype[at] == ')');
    if (at == start || depth > (prototype[at] == ',' ? 1 : 0)) continue;
    parts.push_back(prototype.substr(start, at - start));
    start = at + std::size(", ") - 1;
  }
  return parts;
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
bool fit(pz::Foreign& foreign, std::string_view prototype) {
  std::vector<std::string_view> parts = parts_of(prototype);
  const bool takes_more = parts.back() == "...";
  if (takes_more) parts.pop_back();
  const std::span params = std::span(parts).subspan(1);
  if (takes_more ? foreign.params.size() < params.size() : foreign.params.size() != params.size()) {
    return false;
  }
  for (std::size_t index = 0; index < params.size(); ++index) {
    if (!reading(kind_of(foreign.params[index]), params[index])) return false;
  }
  if (!foreign.result) {
    return is_wide(parts[0]) ||
           is_among(parts[0], {"void", "bool", "int", "unsigned int", "double"});
  }
  foreign.result = reading(kind_of(*foreign.result), parts[0]);
  return foreign.result.has_value();
}

}  // namespace

Diagnostics fit_to_prototypes(pz::Program& program, const Options& options, Undeclared undeclared) {
  Diagnostics diagnostics;
  if (program.count<pz::Foreign>() == 0) return diagnostics;
  Prototypes prototypes = find_prototypes(program, options);
  for (const pz::ForeignId id : program.ids<pz::Foreign>()) {
    const Name symbol = program[id].symbol;
    Prototype& prototype = prototypes[id];
    if (prototype.empty()) {
      if (undeclared == Undeclared::is_an_error)
        diagnostics.report({}, interpreter::missing_foreign, symbol);
    } else if (!fit(program[id], prototype)) {
      if (const std::size_t at = prototype.find("(*)"); at != std::string::npos) {
        prototype.replace(at, std::size("(*)") - 1, symbol.text());
      }
      diagnostics.report({}, messages::wrong_prototype, symbol, prototype);
    }
  }
  return diagnostics;
}

}  // namespace plasma::native

#include "driver/project/build_file.h"

#include <algorithm>

#include "ast/syntax/lexer.h"
#include "driver/coordinator/library.h"
#include "driver/coordinator/messages.h"
#include "driver/project/messages.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

// Reports the second of two values with the same text.
class Unique {
 public:
  explicit Unique(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}

  void add(const Value& value) {
    const auto [first, is_new] = seen_.try_emplace(value.text, value.span);
    if (is_new) return;
    diagnostics_->report(value.span, messages::given_twice, value.text)
        .label(first->second, "first given here");
  }

 private:
  Diagnostics* diagnostics_;
  HashMap<std::string, Span> seen_;
};

void check_name(const Value& name, std::string_view role, Diagnostics& diagnostics) {
  for (std::string_view rest = name.text;; rest.remove_prefix(rest.find('.') + 1)) {
    // A program may be named like a keyword.
    const std::string part(rest.substr(0, rest.find('.')));
    if (part.empty() || !ast::is_identifier(part + "_")) {
      diagnostics.report(name.span, messages::invalid_name, name.text, role);
      return;
    }
    if (part.size() == rest.size()) return;
  }
}

// Any other table is passed over, as the Mercury implementation does, but it is most likely a slip.
bool is_program(const Table& table, Diagnostics& diagnostics) {
  Span place = table.name.span;
  for (const Field& field : table.fields) {
    if (field.key.text != "type") continue;
    if (!field.is_list && field.values[0].text == "program") return true;
    place = field.is_list ? field.key.span : field.values[0].span;
  }
  diagnostics.report(place, messages::not_a_program, table.name.text);
  return false;
}

void read_field(const Field& field, Program& program, Diagnostics& diagnostics) {
  const auto& [key, span] = field.key;
  const bool takes_list = key == "modules" || key == "c_sources";
  if (!takes_list && key != "type" && key != "compiler_opts") {
    diagnostics.report(span, messages::unknown_key, key);
  } else if (field.is_list != takes_list) {
    diagnostics.report(span, messages::wrong_kind_of_value, key,
                       takes_list ? "a list, such as `[a, b]`" : "one word or string");
  } else if (takes_list) {
    (key == "modules" ? program.modules : program.c_sources) = field.values;
  } else if (key == "compiler_opts") {
    program.options = field.values[0];
  }
}

Program read_program(const Table& table, Diagnostics& diagnostics) {
  Program program{table.name};
  check_name(program.name, "program", diagnostics);
  Unique keys(diagnostics);
  bool has_modules = false;
  for (const Field& field : table.fields) {
    keys.add(field.key);
    read_field(field, program, diagnostics);
    has_modules |= field.key.text == "modules" && !field.values.empty();
  }
  if (!has_modules) diagnostics.report(table.name.span, messages::no_modules, table.name.text);

  Unique modules(diagnostics);
  for (const Value& module : program.modules) {
    check_name(module, "module", diagnostics);
    modules.add(module);
  }
  constexpr std::string_view c_extensions[] = {".c", ".cpp", ".cc", ".cxx", ".C"};
  for (const auto& [file, span] : program.c_sources) {
    if (std::ranges::count(c_extensions, extension_of(file)) == 0) {
      diagnostics.report(span, messages::not_c_source, file);
    }
  }
  return program;
}

void check_shared_modules(const std::vector<Program>& programs, Diagnostics& diagnostics) {
  HashMap<std::string, const Program*> owners;
  for (const Program& program : programs) {
    for (const Value& module : program.modules) {
      const Program& owner = *owners.try_emplace(module.text, &program).first->second;
      if (owner.options.text == program.options.text) continue;
      const Span span = owner.options.span;
      diagnostics
          .report(span.is_somewhere() ? span : owner.name.span, messages::conflicting_options,
                  owner.name.text, program.name.text, module.text)
          .label(module.span, "listed here too");
      break;
    }
  }
}

}  // namespace

Outcome<std::vector<Program>> read_build_file(const Source& source) {
  auto [tables, diagnostics] = parse_tables(source);
  std::vector<Program> programs;
  if (diagnostics.has_errors()) return {programs, std::move(diagnostics)};

  Unique names(diagnostics);
  for (const Table& table : tables) {
    names.add(table.name);
    if (is_program(table, diagnostics)) programs.push_back(read_program(table, diagnostics));
  }
  if (programs.empty()) diagnostics.report({}, messages::no_programs);
  check_shared_modules(programs, diagnostics);
  diagnostics.sort_by_position();
  return {std::move(programs), std::move(diagnostics)};
}

std::vector<const Program*> choose_programs(const std::vector<Program>& programs,
                                            const std::vector<std::string>& wanted,
                                            Diagnostics& diagnostics) {
  std::vector<const Program*> chosen;
  std::string all_names;
  for (const Program& program : programs) {
    if (wanted.empty() || std::ranges::count(wanted, program.name.text) > 0) {
      chosen.push_back(&program);
    }
    all_names += fmt::format("{}`{}`", all_names.empty() ? "" : ", ", program.name.text);
  }
  for (const std::string& name : wanted) {
    if (std::ranges::any_of(chosen, [&](const Program* it) { return it->name.text == name; }))
      continue;
    diagnostics.report({}, messages::unknown_program, name).hint("it describes " + all_names);
  }
  return chosen;
}

std::vector<Input> find_modules(const Program& program, std::string_view folder,
                                const std::vector<std::string>& search_path,
                                Diagnostics& diagnostics) {
  const Overlays none;
  Folders folders(none);
  std::vector<const Folder*> places{&folders.at(folder)};
  for (const std::string& path : search_path) places.push_back(&folders.at(path));

  std::vector<Input> inputs;
  for (const auto& [text, span] : program.modules) {
    const Name module(text);
    const std::vector<File> files = find_module(places, module);
    if (files.size() == 1) {
      inputs.push_back({files[0].path, module});
    } else if (files.size() > 1) {
      diagnostics.report(span, messages::ambiguous_module, module, files[0].path, files[1].path);
    } else if (folders.at(embedded_folder).find(module).empty()) {
      diagnostics.report(span, messages::listed_module_not_found, text)
          .hint(text.ends_with(".p") ? "list the name on the file's `module` line, not the file"
                                     : where_module_would_be(*places[0], module));
    }
  }
  return inputs;
}

std::vector<std::string> find_c_sources(const Program& program, std::string_view folder) {
  std::vector<std::string> paths;
  paths.reserve(program.c_sources.size());
  for (const Value& file : program.c_sources) paths.push_back(join_path(folder, file.text));
  return paths;
}

}  // namespace plasma::driver

// The separate steps of a build, under the names and with the flags of the Mercury implementation.
#include <algorithm>

#include "codegen/pz/file.h"
#include "driver/commands/commands.h"
#include "driver/commands/foreign_library.h"
#include "driver/commands/session.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

void write_output(const std::string& path, std::string_view bytes, const Coordinator& coordinator,
                  FileMode mode = FileMode::data) {
  protect_inputs(path, coordinator);
  write_atomically(path, bytes, mode);
}

void dump_every_pass(Settings& settings, const std::string& file) {
  settings.instruments.observer = [file, count = 0](const Pass& pass, const Work& work) mutable {
    if (work.source.path != file) return;
    write_atomically(with_extension(file, fmt::format(".plasma-dump_{:02}_{}", ++count, pass.name)),
                     pass.show(work, {}).text);
  };
}

std::string ninja_path(std::string_view path) {
  std::string escaped;
  for (const char letter : path) {
    if (letter == '$' || letter == ' ' || letter == ':') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

// A module is compiled against the sources of its imports, so its targets wait for no other step.
std::string ninja_dependencies(const std::vector<std::string>& targets) {
  std::string text = "ninja_dyndep_version = 1\n";
  for (const std::string& target : targets) {
    text += fmt::format("build {} : dyndep\n", ninja_path(target));
  }
  return text;
}

// These files have the names of sources, which no output may replace, so an earlier run's is kept.
void write_empty_glue(const std::string& path, const Coordinator& coordinator) {
  constexpr std::string_view text = "// Foreign functions are called by their C names.\n";
  if (is_special(path) || read_file_if_possible(path) != text)
    write_output(path, text, coordinator);
}

bool lacks_an_import(const Unit* unit) {
  return std::ranges::any_of(unit->imports, [](const Import& import) { return !import.unit; });
}

Bundle bundle_of(const Coordinator& coordinator, Name entry) {
  Bundle bundle{entry};
  for (const Unit* unit : coordinator.units()) {
    if (unit->is_input && !unit->name.empty()) bundle.objects.push_back(unit->file.read());
  }
  return bundle;
}

}  // namespace

int plzc(CommandLine& line) {
  std::string output;
  std::string mode = "compile";
  std::string listed_name;
  std::string header;
  std::vector<std::string> targets;
  bool dumps_stages = false;
  bool writes_nothing = false;
  line.option("-o, --output-file FILE", "Where to write (default: beside the source)", output);
  line.option("--mode compile|make-interface|make-typeres-exports|scan|generate-foreign",
              "What to write (default compile)", mode);
  line.option("--module-name-check NAME", "Fail unless the module has this name", listed_name);
  line.option("--dump-stages", "Write the result of each pass beside the source", dumps_stages);
  line.option("--no-write-output", "Only check", writes_nothing);
  line.option("--output-header FILE", "", header);
  line.option("--target-bytecode FILE", "", targets);
  line.option("--target-interface FILE", "", targets);
  for (const char* form : {"--write-output", "--source-path DIR", "--import-whitelist FILE"}) {
    line.option(form, "", [](const std::string&) {});
  }
  Session session(line);
  const std::string file = line.parse("FILE.p")[0];
  if (extension_of(file) != ".p") line.refuse(fmt::format("`{}` is not a `.p` file", file));

  Settings settings = session.settings();
  settings.keep = Keep::object;
  settings.compiles_imports = false;
  if (dumps_stages) dump_every_pass(settings, file);
  Coordinator coordinator(std::move(settings));
  coordinator.run(std::vector{Input{file, Name(listed_name)}});
  if (!session.report(coordinator)) return 1;
  if (writes_nothing) session.exit(0);

  const Unit& unit = *coordinator.inputs()[0];
  const auto path_for = [&](std::string_view extension) {
    return output.empty() ? with_extension(file, extension) : output;
  };
  const auto write = [&](std::string_view extension, std::string_view bytes) {
    write_output(path_for(extension), bytes, coordinator);
  };
  if (mode == "compile") {
    write(".pzo", write_object(*unit.object));
  } else if (mode == "make-interface") {
    write(".pi", pass_named("signatures").show(unit.work, {}).text);
  } else if (mode == "make-typeres-exports") {
    write(".typeres", pass_named("declare").show(unit.work, {}).text);
  } else if (mode == "scan") {
    write(".dep", ninja_dependencies(targets));
  } else {
    write_empty_glue(path_for("_f.cpp"), coordinator);
    if (!header.empty()) write_empty_glue(header, coordinator);
  }
  session.finish();
  return 0;
}

int plzlnk(CommandLine& line) {
  std::string output;
  std::string entry;
  std::vector<std::string> names;
  bool is_library = false;
  line.option("-o, --output FILE", "Where to write (default: NAME.pz)", output);
  line.option("-e, --entrypoint NAME", "The entrypoint to use, such as Main.main", entry);
  line.option("-n, --name NAME", "The name of the program, or of a library's module", names);
  line.option("--library", "Make a library, for `plzrun -l`", is_library);
  Session session(line);
  const std::vector<std::string> files = line.parse("FILE.pzo...");
  for (const std::string& file : files) {
    if (extension_of(file) != ".pzo") line.refuse(fmt::format("`{}` is not a `.pzo` file", file));
  }
  if (output.empty()) output = names.empty() ? with_extension(files[0], ".pz") : names[0] + ".pz";

  Settings settings = session.settings();
  settings.reach = Reach::nowhere;
  Coordinator coordinator(std::move(settings));
  coordinator.run(inputs_from(files));
  if (!session.report(coordinator)) return 1;

  if (is_library || std::ranges::any_of(coordinator.units(), lacks_an_import)) {
    write_output(output, write_bundle(bundle_of(coordinator, Name(entry))), coordinator);
  } else {
    Work program = session.link(coordinator, Name(entry));
    fit_foreign_functions(*program.program, {}, native::Undeclared::is_trusted);
    write_output(output, pz::write_file(*program.program, coordinator.parallel_for()), coordinator,
                 FileMode::executable);
  }
  session.finish();
  return 0;
}

int plzasm(CommandLine& line) {
  std::string output;
  line.option("-o, --output FILE", "Where to write (default: beside the text)", output);
  Session session(line);
  const std::string file = line.parse("FILE.pzs")[0];

  Coordinator coordinator(session.settings());
  coordinator.run(inputs_from({file}));
  const Work program = session.link(coordinator);
  write_output(output.empty() ? with_extension(file, ".pz") : output,
               pz::write_file(*program.program, coordinator.parallel_for()), coordinator,
               FileMode::executable);
  session.finish();
  return 0;
}

int plzdisasm(CommandLine& line) {
  Session session(line);
  const std::vector<std::string> files = line.parse("FILE");

  Settings settings = session.settings();
  settings.reach = Reach::nowhere;
  Coordinator coordinator(std::move(settings));
  coordinator.run(inputs_from(files));
  if (!session.report(coordinator)) return 1;
  for (const Unit* unit : coordinator.inputs()) {
    if (unit->bundle) continue;
    const Pass last = pass_named(unit->work.program ? "codegen" : "matches");
    write_standard_output(last.show(unit->work, {}).text);
  }
  return 0;
}

}  // namespace plasma::driver

// A step in building the compiler: `precompile FOLDER IMAGE` compiles `Builtin` and `Std`, and
// packs their sources and compiled modules for library_image.cpp to embed.
#include <deque>

#include "driver/commands/console.h"
#include "driver/coordinator/coordinator.h"
#include "driver/coordinator/library.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"

namespace plasma::driver {

std::string_view library_image() { return {}; }

namespace {

bool precompile(const std::string& folder, const std::string& image) try {
  std::vector<Input> inputs;
  for (const std::string& name : names_in(folder)) {
    if (extension_of(name) == ".p") inputs.push_back({join_path(folder, name)});
  }
  Coordinator coordinator(
      {.instruments = {.verifies = true}, .keep = Keep::object, .library_folder = folder});
  std::deque<std::string> texts;
  std::vector<EmbeddedFile> files;
  const auto add = [&](std::string_view name, std::string bytes) {
    files.push_back({texts.emplace_back(name), texts.emplace_back(std::move(bytes))});
  };
  coordinator.run(inputs);
  for (const auto& [source, diagnostics] : coordinator.reports()) {
    print_diagnostics(diagnostics, source);
  }
  if (coordinator.has_errors()) return false;
  for (const Unit* unit : coordinator.inputs()) {
    add(with_extension(name_of(unit->file.path), ".pzo"), write_object(*unit->object));
  }
  for (const Input& input : inputs) add(name_of(input.path), read_file(input.path));
  write_atomically(image, pack_library(files));
  return true;
} catch (const Failure& failure) {
  print_diagnostics(failure.diagnostics);
  return false;
}

}  // namespace
}  // namespace plasma::driver

int main(int count, char** words) {
  bool succeeded = false;
  plasma::driver::with_deep_stack(
      [&] { succeeded = count == 3 && plasma::driver::precompile(words[1], words[2]); });
  return succeeded ? 0 : 1;
}

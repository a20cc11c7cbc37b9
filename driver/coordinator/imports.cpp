// The part of the coordinator that says which unit an import means.
#include "driver/coordinator/coordinator.h"
#include "driver/coordinator/messages.h"
#include "precore/names/spelling.h"
#include "precore/types/builtin_names.h"

namespace plasma::driver {
namespace {

// Such as `List`, for `Std.List`.
std::vector<Name> standard_modules(const Folder& library) {
  constexpr std::string_view opening = "module Std.";
  std::vector<Name> names;
  for (const std::string& file : library.module_files()) {
    const std::string text = file.ends_with(".p") ? library.file(file).read() : "";
    if (const std::size_t line = text.find(opening); line != std::string::npos) {
      const std::size_t begin = line + opening.size();
      names.emplace_back(text.substr(begin, text.find('\n', begin) - begin));
    }
  }
  return names;
}

bool hint_at_library(Diagnostic& error, const Import& import, const Folder& library) {
  const Name last(import.path.last_part());
  const bool is_under_std = import.path == Name("Std") || import.path.text().starts_with("Std.");
  if (!is_under_std) {
    if (library.find(Name("Std").dot(last)).empty()) return false;
    error.hint(fmt::format("the standard library has it: `import Std.{0} as {0}`", last));
    return true;
  }
  const std::vector<Name> modules = standard_modules(library);
  if (const Name meant = precore::likely_meant(last, modules); !meant.empty()) {
    error.hint(fmt::format("did you mean `Std.{}`?", meant));
    error.fix(import.span, fmt::format("Std.{}", meant));
    return true;
  }
  std::string list;
  for (const Name module : modules) list += fmt::format("{}`{}`", list.empty() ? "" : ", ", module);
  error.hint("the modules under `Std` are " + list);
  return true;
}

}  // namespace

std::vector<File> Coordinator::search(const Unit& importer, Name module) const {
  if (!importer.is_library && module != builtin::module_name && settings_.reach != Reach::nowhere) {
    std::vector<File> files;
    if (settings_.reach == Reach::everywhere) {
      files = importer.file.folder->find(module);
    }
    if (files.empty()) files = find_module(search_path_, module);
    if (!files.empty()) return files;
  }
  const bool needs_source = settings_.library_from_source || !settings_.library_folder.empty();
  return library_->find(module, needs_source ? ".p" : ".pzo");
}

// `import A.b` means the module `A.b` if there is one, and otherwise a member of `A`.
void Coordinator::find_import(Unit& importer, Import& import) {
  import.module = {};
  import.unit = nullptr;
  for (const Name module : {import.path, import.path.qualifier()}) {
    if (module.empty()) continue;
    Unit* const* input =
        importer.is_library || module == builtin::module_name ? nullptr : find(batch_, module);
    if (input != nullptr && *input != nullptr) {
      import.unit = *input;
    } else if (std::vector<File> files = search(importer, module); files.size() == 1) {
      import.unit = &unit_of(std::move(files[0]));
    } else if (files.size() > 1) {
      importer.faults.report(import.span, messages::ambiguous_module, module, files[0].path,
                             files[1].path);
      return;
    }
    if (import.unit != nullptr) {
      import.module = module;
      return;
    }
    if (!import.span.is_somewhere()) break;  // Only source imports members.
  }
  if (settings_.reach != Reach::nowhere) report_missing(importer, import);
}

void Coordinator::report_missing(Unit& importer, const Import& import) const {
  const Folder& own = *importer.file.folder;
  if (importer.is_bundled) {
    importer.faults.report({}, messages::module_not_found, import.path)
        .hint("it was left out of the link, so give the library that holds it with `-l`");
    return;
  }
  if (!own.find(import.path).empty()) {
    importer.faults.report(import.span, messages::module_not_listed, import.path);
    return;
  }
  Diagnostic& error = importer.faults.report(import.span, messages::module_not_found, import.path);
  if (import.span.is_somewhere() && hint_at_library(error, import, *library_)) return;
  error.hint(where_module_would_be(own, import.path));
}

// File names match loosely, so what a file holds is known only once it has been declared.
void Coordinator::drop_misnamed_imports(Unit& unit) const {
  for (Import& import : unit.imports) {
    if (import.unit == nullptr) continue;
    const Unit& found = *import.unit;
    const precore::Declarations* names = found.published.names().get();
    if (names != nullptr && found.name == import.module) continue;

    const bool is_reported = names == nullptr || found.listed_name == import.module ||
                             (names->is_damaged && !names->module_span.is_somewhere());
    if (!is_reported) {
      unit.faults.report(import.span, messages::import_misnamed, found.file.path, found.name,
                         import.module);
    }
    import = {import.path, import.span};
  }
}

}  // namespace plasma::driver

// The front end for Plasma source, and so the place where builds are incremental.
//
// A unit may start with the result of an earlier compilation, kept in memory or found in the cache.
// Each phase checks what only it can: the text, then the names of the imports, then their
// interfaces. At the first difference the unit is compiled from its text after all. What it has
// published by then stays right, since that depends only on what was found to be the same.
#include <algorithm>
#include <utility>

#include "ast/base/hash.h"
#include "driver/coordinator/front_end.h"
#include "driver/pipeline/timings.h"
#include "driver/system/files.h"
#include "precore/types/builtin_names.h"

namespace plasma::driver {
namespace {

void run_phase(Unit& unit, Phase phase, const Settings& settings) {
  if (phase != Phase::names) unit.work.cache = symbols_seen_by(unit, phase);
  for (const Pass& pass : settings.passes) {
    if (pass.phase == phase) run_pass(pass, unit.work, settings.instruments);
  }
}

bool saves(const Settings& settings) {
  return !settings.cache_folder.empty() || settings.keep == Keep::object;
}

void make_interface(Unit& unit, const Settings& settings) {
  run_phase(unit, Phase::interface, settings);
  if (!saves(settings) || !unit.work.interface) return;
  const Timer timer(settings.instruments.timings, "save", unit.file.path);
  unit.encoded_interface = precore::encode_interface(*unit.work.interface);
}

// Drops any earlier result, and runs the passes up to the end of `last`.
void compile_from_text(Unit& unit, Phase last, const Settings& settings) {
  unit.provenance.reset();
  unit.object.reset();
  unit.work = {
      .source = std::move(unit.work.source),
      .fallback_name = unit.listed_name.empty() ? Name(stem_of(unit.file.path)) : unit.listed_name,
      .is_library = unit.is_library,
      .keeps_everything = settings.keep == Keep::everything};
  run_phase(unit, Phase::names, settings);
  if (last == Phase::interface) make_interface(unit, settings);
}

// Core records the file's name, for traces.
std::uint64_t source_hash(const Unit& unit) {
  return unit.content_hash ^ hash_bytes(name_of(unit.file.path)) ^
         static_cast<std::uint64_t>(unit.is_library);
}

ImportStamp stamp_of(const Import& import, Phase phase) {
  ImportStamp stamp{import.path, import.span, import.module};
  if (import.unit == nullptr) return stamp;
  stamp.names_hash = import.unit->published.names_hash();
  if (phase == Phase::bodies) stamp.interface_hash = import.unit->published.interface_hash();
  return stamp;
}

bool imports_are_unchanged(const Unit& unit, Phase phase) {
  return std::ranges::equal(
      unit.imports, unit.provenance->imports, [&](const Import& import, const ImportStamp& then) {
        const ImportStamp now = stamp_of(import, phase);
        return now.module == then.module && now.names_hash == then.names_hash &&
               (phase != Phase::bodies || now.interface_hash == then.interface_hash);
      });
}

Provenance provenance_of(const Unit& unit) {
  Provenance provenance{source_hash(unit)};
  for (const Import& import : unit.imports) {
    provenance.imports.push_back(stamp_of(import, Phase::bodies));
  }
  return provenance;
}

std::string cache_path(const Unit& unit, const Settings& settings) {
  return join_path(settings.cache_folder, fmt::format("{}.pzo", stem_of(unit.file.path)));
}

// Anything wrong with a cached file only means that it is not used.
bool adopt_cached(Unit& unit, const Settings& settings) {
  if (settings.cache_folder.empty() || !settings.reads_cache) return false;
  const Timer timer(settings.instruments.timings, "read cache", unit.file.path);
  const std::optional<std::string> bytes = read_file_if_possible(cache_path(unit, settings));
  Diagnostics ignored;
  std::optional<Object> object = bytes ? read_object(*bytes, ignored) : std::nullopt;
  if (!object || object->provenance.source_hash != source_hash(unit)) return false;
  unit.work.diagnostics = object->warnings;
  return adopt(unit, *std::move(object));
}

void save(Unit& unit, const Settings& settings) {
  const Timer timer(settings.instruments.timings, "save", unit.file.path);
  const Work& work = unit.work;
  Object object{provenance_of(unit), work.diagnostics, *work.comparisons,
                std::move(unit.encoded_interface), encode_core(*work.core)};
  if (!settings.cache_folder.empty())
    unit.for_cache = {cache_path(unit, settings), write_object(object)};
  if (settings.keep == Keep::object) unit.object = std::move(object);
}

bool is_faulty(const Import& import) {
  return import.unit == nullptr || !import.unit->published.is_sound();
}

// That has been reported, and no pass after `declare` can do without it.
bool lacks_builtin(const Unit& unit) {
  return !unit.imports.empty() && unit.imports[0].path == builtin::module_name &&
         unit.imports[0].unit == nullptr;
}

class SourceText final : public FrontEnd {
  void declare(Unit& unit, const Settings& settings) const override {
    if (unit.provenance && unit.file.read() == unit.work.source.text) return;
    {
      const Timer timer(settings.instruments.timings, "read", unit.file.path);
      start_afresh(unit, settings);
    }
    if (adopt_cached(unit, settings)) return;

    compile_from_text(unit, Phase::names, settings);
    const auto& names = unit.work.names;
    if (!names) return;
    unit.name = names->module;
    unit.published.publish(names);
    if (!unit.is_library || unit.name != builtin::module_name) {
      unit.imports.push_back({builtin::module_name});
    }
    for (const auto& [path, span] : names->imports) unit.imports.push_back({path, span});
  }

  void publish_interface(Unit& unit, const Settings& settings) const override {
    if (lacks_builtin(unit)) return unit.provenance.reset();
    if (unit.provenance && imports_are_unchanged(unit, Phase::interface)) return;
    if (unit.provenance) {
      compile_from_text(unit, Phase::interface, settings);
    } else if (unit.work.names) {
      make_interface(unit, settings);
    }
    const auto lacks_names = [](const Import& import) {
      return import.unit == nullptr || import.unit->published.names()->is_damaged;
    };
    unit.published.publish(unit.work.interface,
                           unit.work.is_sound() && std::ranges::none_of(unit.imports, lacks_names),
                           unit.encoded_interface);
  }

  void compile(Unit& unit, const Settings& settings) const override {
    Work& work = unit.work;
    if (unit.provenance && !imports_are_unchanged(unit, Phase::bodies)) {
      compile_from_text(unit, Phase::interface, settings);
    }
    if (unit.object) {
      unpack(unit, settings);
    } else if (!unit.provenance && work.interface) {
      work.has_faulty_import = std::ranges::any_of(unit.imports, is_faulty);
      run_phase(unit, Phase::bodies, settings);
      if (work.core && work.is_sound() && saves(settings)) save(unit, settings);
    }

    if (settings.keep == Keep::everything) {
      unit.provenance = provenance_of(unit);
      return;
    }
    unit.provenance.reset();
    work.cache.reset();
    if (settings.keep != Keep::core) work.core.reset();
    if (work.diagnostics.empty() && unit.faults.empty()) std::string().swap(work.source.text);
  }
};

}  // namespace

const FrontEnd& source_front_end() {
  static const SourceText front_end;
  return front_end;
}

}  // namespace plasma::driver

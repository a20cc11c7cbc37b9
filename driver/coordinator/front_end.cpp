#include "driver/coordinator/front_end.h"

#include <utility>

#include "ast/base/hash.h"
#include "codegen/pz/file.h"
#include "codegen/pz/text.h"
#include "codegen/pz/verify.h"
#include "core/text/parse.h"
#include "driver/coordinator/messages.h"
#include "driver/pipeline/timings.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

// Takes the bytes out, since they are no text for messages to quote.
std::string read_binary(Unit& unit, const Settings& settings) {
  start_afresh(unit, settings);
  return std::exchange(unit.work.source.text, {});
}

class ObjectFile final : public FrontEnd {
  void declare(Unit& unit, const Settings& settings) const override {
    const Timer timer(settings.instruments.timings, "load", unit.file.path);
    std::optional<Object> object = read_object(read_binary(unit, settings), unit.faults);
    if (!object) return;
    if (!adopt(unit, *std::move(object))) {
      unit.faults.report({}, messages::damaged_file, "a compiled module");
    }
    // Its imports are the modules that it was compiled against, and it has no text to point into.
    for (Import& import : unit.imports) import = {import.module};
  }

  void compile(Unit& unit, const Settings& settings) const override {
    if (!unit.object) return;
    // A library may be swapped for any other that links, and ours was built with the compiler.
    if (!unit.is_bundled && !unit.is_library) report_stale_imports(unit);
    unpack(unit, settings);
  }

  static void report_stale_imports(Unit& unit) {
    for (std::size_t index = 0; index < unit.imports.size(); ++index) {
      const Unit* imported = unit.imports[index].unit;
      if (imported == nullptr || !imported->published.is_sound()) continue;
      if (imported->published.interface_hash() != unit.provenance->imports[index].interface_hash) {
        unit.faults.report({}, messages::stale_object, imported->name);
      }
    }
  }
};

// Core text has no interface, so it can be linked but not imported.
class CoreText final : public FrontEnd {
  void declare(Unit& unit, const Settings& settings) const override {
    start_afresh(unit, settings);
    Work& work = unit.work;
    core::Module module = work.take(core::parse(work.source));
    if (work.is_sound()) work.diagnostics.append(core::verify(module));
    if (!work.is_sound()) return;

    unit.name = module.name;
    HashSet<Name> seen{module.name};
    for (const core::Function& function : module.all<core::Function>()) {
      const Name owner = function.name.qualifier();
      if (is<core::External>(function.definition) && seen.insert(owner).second) {
        unit.imports.push_back({owner});
      }
    }
    work.core = std::move(module);
  }

  // It may have been written at any stage, and goes on from there.
  void compile(Unit& unit, const Settings& settings) const override {
    Work& work = unit.work;
    if (!work.core || is_checked(*work.core)) return;
    for (const Pass& pass : settings.passes) {
      if (pass.phase == Phase::bodies && pass.takes) run_pass(pass, work, settings.instruments);
    }
  }

  // The verifier allows unknown types, but only `anf` leaves every let without one.
  static bool is_checked(const core::Module& module) {
    bool has_lets = false;
    bool has_types = false;
    for (const core::Function& function : module.all<core::Function>()) {
      for (const core::Let& let : function.body.all<core::Let>()) {
        for (const core::Variable& result : function.body[let.results]) {
          has_lets = true;
          has_types |= result.type != TypeTable::unknown;
        }
      }
    }
    return has_types == has_lets && core::verify(module, core::Stage::matched).empty();
  }
};

class PzText final : public FrontEnd {
  void declare(Unit& unit, const Settings& settings) const override {
    start_afresh(unit, settings);
    Work& work = unit.work;
    work.program = work.take(pz::parse(work.source.text));
    if (work.is_sound()) work.diagnostics.append(pz::verify(*work.program));
  }
};

class PzFile final : public FrontEnd {
  void declare(Unit& unit, const Settings& settings) const override {
    const Timer timer(settings.instruments.timings, "load", unit.file.path);
    const std::string bytes = read_binary(unit, settings);
    if (is_bundle(bytes)) {
      unit.bundle = read_bundle(bytes, unit.faults);
    } else {
      unit.work.program = unit.work.take(pz::read_file(bytes, settings.parallel));
    }
  }
};

class Refused final : public FrontEnd {
 public:
  explicit Refused(const Message<>& reason) : reason_(&reason) {}

 private:
  void declare(Unit& unit, const Settings& settings) const override {
    read_binary(unit, settings);  // That the file is missing would be the better message.
    unit.faults.report({}, *reason_);
  }

  const Message<>* reason_;
};

}  // namespace

const FrontEnd& front_end_for(std::string_view path) {
  static const ObjectFile object_file;
  static const CoreText core_text;
  static const PzText pz_text;
  static const PzFile pz_file;
  static const Refused upstream(messages::upstream_file);
  static const Refused unknown(messages::unknown_file_type);

  const std::string_view extension = extension_of(path);
  if (extension == ".p") return source_front_end();
  if (extension == ".pzo") return object_file;
  if (extension == ".core") return core_text;
  if (extension == ".pzs") return pz_text;
  // A program that is run through its `#!` line often has no extension.
  if (extension == ".pz" || extension.empty()) return pz_file;
  if (extension == ".pzt" || extension == ".pi" || extension == ".typeres") return upstream;
  return unknown;
}

void start_afresh(Unit& unit, const Settings& settings) {
  unit.name = {};
  unit.imports.clear();
  unit.published.publish(nullptr);
  unit.provenance.reset();
  unit.object.reset();
  unit.bundle.reset();
  unit.work = {.source = {unit.file.path},
               .is_library = unit.is_library,
               .keeps_everything = settings.keep == Keep::everything};
  unit.work.source.text = unit.file.read();
  unit.content_hash = hash_bytes(unit.work.source.text);
}

bool adopt(Unit& unit, Object object) {
  std::optional<precore::Interface> interface = precore::decode_interface(object.interface);
  if (!interface) return false;
  unit.name = interface->names->module;
  unit.published.publish(interface->names);
  unit.published.publish(std::make_shared<const precore::Interface>(*std::move(interface)), true,
                         object.interface);
  for (const ImportStamp& stamp : object.provenance.imports) {
    unit.imports.push_back({stamp.path, stamp.span, stamp.module});
  }
  unit.provenance = object.provenance;
  unit.work.comparisons = object.comparisons;
  unit.object = std::move(object);
  return true;
}

void unpack(Unit& unit, const Settings& settings) {
  if (settings.keep == Keep::object) return;
  if (settings.keep != Keep::nothing) {
    const Timer timer(settings.instruments.timings, "load", unit.file.path);
    unit.work.core = decode_core(unit.object->core);
    if (!unit.work.core) unit.faults.report({}, messages::damaged_file, "a compiled module");
  }
  unit.object.reset();
}

}  // namespace plasma::driver

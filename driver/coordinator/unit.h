#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driver/coordinator/lookup.h"
#include "driver/coordinator/object_file.h"
#include "driver/pipeline/passes.h"
#include "driver/pipeline/work.h"

namespace plasma::driver {

struct Unit;

struct Import {
  Name path;  // As written: a module, or a member of one.
  Span span;
  Name module;           // Empty if none was found, and then `unit` is null.
  Unit* unit = nullptr;  // Valid until the coordinator runs again.
};

// A unit's part of the global symbol cache. Only the unit's own task writes it: `names` in the
// first phase and the rest in the second. Importers are not run until what they read is there.
class Published {
 public:
  void publish(std::shared_ptr<const precore::Declarations> names);
  // `encoded` is that interface's encoding, if it is at hand.
  void publish(std::shared_ptr<const precore::Interface> interface, bool is_sound,
               std::string_view encoded = {});

  const auto& names() const { return names_; }
  const auto& interface() const { return interface_; }
  bool is_sound() const { return is_sound_; }

  // Neither changes when only bodies, comments or layout do.
  std::uint64_t names_hash() const;
  std::uint64_t interface_hash() const;

 private:
  std::shared_ptr<const precore::Declarations> names_;
  std::shared_ptr<const precore::Interface> interface_;
  bool is_sound_ = false;
  // Zero until asked for, which a build without a cache never does.
  mutable std::atomic<std::uint64_t> names_hash_ = 0;
  mutable std::atomic<std::uint64_t> interface_hash_ = 0;
};

// One file of a build. Most hold one module.
struct Unit {
  File file;
  bool is_input = false;
  bool is_library = false;
  bool is_bundled = false;  // It came out of a `.pz`.
  Name listed_name;         // What a build file calls it.

  std::uint64_t content_hash = 0;
  Name name;  // Empty if the file holds no module.
  std::vector<Import> imports;
  Published published;
  Work work;
  std::optional<Bundle> bundle;

  // While this is set, `work` and `object` are an earlier compilation's, and may do again.
  std::optional<Provenance> provenance;
  std::optional<Object> object;
  std::string encoded_interface;  // From its publication until it is saved, if it is to be.

  // Written while the program is linked, when there are cores to spare.
  struct CacheFile {
    std::string path;
    std::string bytes;
  };
  std::optional<CacheFile> for_cache;

  // What the coordinator found, as opposed to the passes.
  Diagnostics faults;
};

// What the passes of `unit` see of the global symbol cache: itself and its imports, as far as they
// are published by `phase`. They cannot see a module that merely happens to be ready, so their
// results do not depend on the schedule.
std::shared_ptr<const precore::SymbolCache> symbols_seen_by(const Unit& unit, Phase phase);

}  // namespace plasma::driver

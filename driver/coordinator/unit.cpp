#include "driver/coordinator/unit.h"

#include <algorithm>
#include <utility>

#include "ast/base/archive.h"
#include "ast/base/hash.h"
#include "driver/coordinator/library.h"
#include "driver/system/files.h"

namespace plasma::driver {
namespace {

class VisibleSymbols final : public precore::SymbolCache {
 public:
  // Shared, so that what the passes made stays valid when an import is compiled again.
  struct Module {
    std::shared_ptr<const precore::Declarations> names;
    std::shared_ptr<const precore::Interface> interface;
  };

  explicit VisibleSymbols(HashMap<Name, Module> modules) : modules_(std::move(modules)) {}

  const precore::Declarations* declarations(Name module) const override {
    const Module* found = find(modules_, module);
    return found != nullptr ? found->names.get() : nullptr;
  }
  const precore::Interface* interface(Name module) const override {
    const Module* found = find(modules_, module);
    return found != nullptr ? found->interface.get() : nullptr;
  }
  bool is_in_library(Name module) const override {
    const std::string key = file_name_key(module.text());
    return std::ranges::any_of(embedded_files(), [&](const EmbeddedFile& file) {
      return file_name_key(stem_of(file.name)) == key;
    });
  }

 private:
  HashMap<Name, Module> modules_;
};

}  // namespace

void Published::publish(std::shared_ptr<const precore::Declarations> names) {
  names_ = std::move(names);
  names_hash_ = 0;
  publish(nullptr, false);
}

void Published::publish(std::shared_ptr<const precore::Interface> interface, bool is_sound,
                        std::string_view encoded) {
  interface_ = std::move(interface);
  is_sound_ = is_sound;
  interface_hash_ = encoded.empty() ? 0 : hash_bytes(encoded);
}

std::uint64_t Published::names_hash() const {
  if (names_hash_ == 0 && names_) {
    names_hash_ = hash_bytes(encode(names_->symbols) + encode(names_->is_damaged));
  }
  return names_hash_;
}

std::uint64_t Published::interface_hash() const {
  if (interface_hash_ == 0 && interface_) {
    interface_hash_ = hash_bytes(precore::encode_interface(*interface_));
  }
  return interface_hash_;
}

std::shared_ptr<const precore::SymbolCache> symbols_seen_by(const Unit& unit, Phase phase) {
  HashMap<Name, VisibleSymbols::Module> modules;
  for (const Import& import : unit.imports) {
    if (import.unit == nullptr) continue;
    const Published& published = import.unit->published;
    modules[import.module] = {published.names(),
                              phase == Phase::bodies ? published.interface() : nullptr};
  }
  modules[unit.name] = {unit.work.names, unit.work.interface};
  return std::make_shared<VisibleSymbols>(std::move(modules));
}

}  // namespace plasma::driver

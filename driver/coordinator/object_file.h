// The files that carry core: compiled modules (`.pzo`), and `.pz` files whose link is not finished.
// Each starts with four bytes that say which it is, then a checksum and the compiler's version.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"
#include "core/check/comparisons.h"
#include "core/ir/module.h"

namespace plasma::driver {

// What a module saw of one of its imports.
struct ImportStamp {
  Name path;  // As written: a module, or a member of one.
  Span span;
  Name module;  // Empty if none was found.
  std::uint64_t names_hash = 0;
  std::uint64_t interface_hash = 0;
};

// All that the result of compiling a module depends on.
struct Provenance {
  std::uint64_t source_hash = 0;
  std::vector<ImportStamp> imports;
};

// The large parts are encoded on their own, so that each is decoded only if it is wanted.
struct Object {
  Provenance provenance;
  Diagnostics warnings;
  core::ComparisonFacts comparisons;
  std::string interface;
  std::string core;
};

// A library, or a program that lacks some of its imports.
struct Bundle {
  Name entry;
  std::vector<std::string> objects;
};

std::string write_object(const Object& object);
std::string write_bundle(const Bundle& bundle);
bool is_bundle(std::string_view bytes);

// These say why when they give nothing.
std::optional<Object> read_object(std::string_view bytes, Diagnostics& diagnostics);
std::optional<Bundle> read_bundle(std::string_view bytes, Diagnostics& diagnostics);

std::string encode_core(const core::Module& module);
std::optional<core::Module> decode_core(std::string_view bytes);

}  // namespace plasma::driver

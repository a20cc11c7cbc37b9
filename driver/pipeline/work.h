#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ast/base/parallel.h"
#include "ast/diagnostics/diagnostic.h"
#include "ast/source/source.h"
#include "ast/tree/tree.h"
#include "codegen/pz/program.h"
#include "core/check/comparisons.h"
#include "core/ir/module.h"
#include "precore/symbols/interface.h"
#include "precore/tree/tree.h"

namespace plasma::driver {

// One module, or the whole program, on its way through the passes. Each pass takes its arguments
// from here and leaves its result here.
struct Work {
  // Given, for a module.
  Source source;
  Name fallback_name;
  bool is_library = false;
  bool keeps_everything = false;  // Otherwise each form is freed after its last use.
  std::shared_ptr<const precore::SymbolCache> cache;

  // Given, for a program.
  std::vector<core::Module> modules;
  Name entry;
  ParallelFor parallel = sequential_for;

  // Made.
  std::optional<ast::Tree> tree;
  std::shared_ptr<const precore::Declarations> names;
  std::shared_ptr<const precore::Interface> interface;
  std::optional<precore::SymbolTable> scope;  // From `signatures` until `resolve`.
  std::optional<precore::Module> precore;
  std::optional<core::Module> typed;  // Core as `resources` left it, if everything is kept.
  std::optional<core::ComparisonFacts> comparisons;
  std::optional<core::Module> core;
  std::optional<pz::Program> program;

  Diagnostics diagnostics;
  bool has_faulty_import = false;

  // Only then do the representations keep their invariants.
  bool is_sound() const { return !has_faulty_import && !diagnostics.has_errors(); }

  template <class T>
  T take(Outcome<T> outcome) {
    diagnostics.append(std::move(outcome.diagnostics));
    return std::move(outcome.value);
  }
};

}  // namespace plasma::driver

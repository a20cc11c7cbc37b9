#include "driver/pipeline/passes.h"

#include <utility>

#include "ast/diagnostics/render.h"
#include "ast/syntax/parse.h"
#include "ast/tree/walk.h"
#include "codegen/lower/lower.h"
#include "codegen/pz/text.h"
#include "codegen/pz/verify.h"
#include "core/check/passes.h"
#include "core/derive/derive.h"
#include "core/link/constants.h"
#include "core/link/link.h"
#include "core/lower/anf.h"
#include "core/specialise/specialise.h"
#include "driver/pipeline/messages.h"
#include "driver/pipeline/timings.h"
#include "driver/pipeline/work.h"
#include "driver/system/failure.h"
#include "precore/passes/passes.h"
#include "precore/tree/dump.h"

namespace plasma::driver {
namespace {

using core::Stage;

Listing show_tree(const Work& work, std::string_view function) {
  return ast::dump_tree(*work.tree, work.source, function);
}
Listing show_names(const Work& work, std::string_view /*function*/) {
  return precore::dump_declarations(*work.names);
}
Listing show_interface(const Work& work, std::string_view /*function*/) {
  return precore::dump_interface(*work.interface);
}
template <precore::Stage Reached>
Listing show_precore(const Work& work, std::string_view function) {
  return precore::dump_module(*work.precore, Reached, *work.cache, function);
}
Listing show_core(const Work& work, std::string_view function) {
  return function.empty() ? core::print(*work.core) : core::print_function(*work.core, function);
}
Listing show_comparisons(const Work& work, std::string_view /*function*/) {
  return {core::dump_comparison_facts(*work.comparisons)};
}
Listing show_pz(const Work& work, std::string_view function) {
  return {pz::print(*work.program, function)};
}

void parse(Work& work) { work.tree = work.take(ast::parse(work.source)); }

void declare(Work& work) {
  work.names = work.take(precore::declare(*work.tree, work.fallback_name, work.is_library));
}

void signatures(Work& work) {
  auto [interface, scope] =
      work.take(precore::resolve_signatures(*work.tree, work.names, *work.cache));
  work.interface = std::make_shared<const precore::Interface>(std::move(interface));
  work.scope = std::move(scope);
}

void resolve(Work& work) {
  work.precore =
      work.take(precore::resolve(*work.tree, *work.interface, *std::move(work.scope), *work.cache));
  if (!work.keeps_everything) work.tree.reset();
}

template <auto Check>
void on_precore(Work& work) {
  work.precore = work.take(Check(*std::move(work.precore)));
}

void unused(Work& work) {
  work.precore = work.take(precore::warn_unused(*std::move(work.precore), *work.interface));
}

void anf(Work& work) {
  work.core = core::lower_to_anf(*work.precore, *work.cache, work.source);
  if (!work.keeps_everything) work.precore.reset();
}

template <auto Check>
void on_core(Work& work) {
  work.core = work.take(Check(*std::move(work.core)));
}

void comparisons(Work& work) { work.comparisons = core::find_comparison_facts(*work.core); }

void resources(Work& work) {
  on_core<core::check_resources>(work);
  if (work.keeps_everything) work.typed = work.core;
}

void link(Work& work) {
  work.core = work.take(core::link(std::move(work.modules), work.entry, work.parallel));
}

void derive(Work& work) { work.core = work.take(core::derive(*std::move(work.core))); }

void specialise(Work& work) {
  work.core = work.take(core::specialise(*std::move(work.core), work.parallel));
}

void codegen(Work& work) { work.program = lower_to_pz(*work.core, work.parallel); }

std::vector<Pass> passes_around(std::span<const core::Optimisation> optimisations) {
  using enum Phase;
  using Precore = precore::Stage;
  std::vector<Pass> passes{
      {"parse", "Builds the syntax tree", names, parse, show_tree},
      {"declare", "Enters the top-level names", names, declare, show_names},
      {"signatures", "Resolves types, resources and function signatures", interface, signatures,
       show_interface},
      {"resolve", "Resolves the names in bodies, and finds def and use sets", bodies, resolve,
       show_precore<Precore::resolve>},
      {"closures", "Finds what each nested function captures", bodies,
       on_precore<precore::find_captures>, show_precore<Precore::closures>},
      {"branches", "Checks reachability, initialisation and returns", bodies,
       on_precore<precore::check_branches>, show_precore<Precore::branches>},
      {"bangs", "Checks that no statement has two `!` calls", bodies,
       on_precore<precore::check_bangs>, show_precore<Precore::branches>},
      {"unused", "Warns of unused variables, imports and private functions", bodies, unused,
       show_precore<Precore::branches>},
      {"anf", "Lowers statements to lets and join points", bodies, anf, show_core, {}, Stage::anf},
      {"types", "Infers types and chooses among overloads", bodies, on_core<core::infer_types>,
       show_core, Stage::anf, Stage::typed},
      {"comparisons", "Notes what is compared, hashed or shown, for a check across modules", bodies,
       comparisons, show_comparisons, Stage::typed},
      {"resources", "Checks `uses`, `observes` and `!`", bodies, resources, show_core, Stage::typed,
       Stage::typed},
      {"matches", "Checks coverage and builds decision trees", bodies,
       on_core<core::compile_matches>, show_core, Stage::typed, Stage::matched},
      {"constants", "Checks that no constant depends on itself", bodies,
       on_core<core::check_constants>, show_core, Stage::matched, Stage::matched},
      {"link", "Joins the modules, keeping what the entrypoint reaches", program, link, show_core,
       Stage::matched, Stage::linked},
      {"derive", "Writes `equal`, `compare`, `hash` and `show` for each type that needs them",
       program, derive, show_core, Stage::linked, Stage::linked},
      {"specialise", "Copies generic code for each shape that it is used at", program, specialise,
       show_core, Stage::linked, Stage::specialised},
  };
  for (const core::Optimisation& step : optimisations) {
    const auto optimise = [run = step.run](Work& work) {
      work.core = run(*std::move(work.core), work.parallel);
    };
    passes.push_back({step.name, step.summary, program, optimise, show_core, Stage::specialised,
                      Stage::specialised});
  }
  passes.push_back({"codegen", "Lowers core to PZ", program, codegen, show_pz, Stage::specialised});
  return passes;
}

Diagnostics verify(const Pass& pass, const Work& work) {
  if (pass.gives) return core::verify(*work.core, *pass.gives);
  return work.program ? pz::verify(*work.program) : Diagnostics();
}

}  // namespace

std::vector<Pass> pipeline(core::Level level) {
  return passes_around(core::optimisations_at(level));
}

std::vector<Pass> all_passes() { return passes_around(core::all_optimisations()); }

Pass pass_named(const std::string& name) {
  for (Pass& pass : all_passes()) {
    if (pass.name == name) return std::move(pass);
  }
  throw Failure(messages::unknown_pass, name);
}

void run_pass(const Pass& pass, Work& work, const Instruments& instruments) {
  {
    const Timer timer(instruments.timings, pass.name, work.source.path);
    pass.run(work);
  }
  if (instruments.observer) instruments.observer(pass, work);
  if (!instruments.verifies || !work.is_sound()) return;
  if (const Diagnostics faults = verify(pass, work); faults.has_errors()) {
    throw Failure(messages::pass_broke_invariant, pass.name,
                  render_text(faults, work.source, false));
  }
}

}  // namespace plasma::driver

#include "driver/tools/explorer/explorer.h"

#include <algorithm>

#include "codegen/llvm/emit.h"
#include "driver/commands/messages.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/tools/common/sources.h"
#include "driver/tools/explorer/views.h"
#include "precore/tree/dump.h"

namespace plasma::tools {
namespace {

// Watches the passes go by.
class Recorder {
 public:
  Recorder(const semantic::Module& module, const Exploration& wanted)
      : module_(module), wanted_(wanted) {}

  // Other modules' passes run on other threads, and touch nothing here.
  void observe(const driver::Pass& pass, const driver::Work& work) {
    const bool is_linked = pass.phase == driver::Phase::program;
    if (!is_linked && work.source.path != module_.source().path) return;
    if (is_linked && !work.is_sound()) return;
    const std::string& function = wanted_.function;
    if (pass.name == "parse" && function.empty()) {
      views.push_back({"tokens", "Splits the text into words", "Syntax", "tokens",
                       ast::dump_tokens(module_.tokens(), work.source)});
    } else if (pass.name == "resolve") {
      views.push_back({"symbols", "The symbol spaces, their entries and mentions", "Names",
                       "symbols", precore::dump_symbols(*work.precore, work.source, function)});
    }

    Listing listing = pass.show(work, function);
    const auto add = [&](std::string_view group, std::string_view notation, Listing shown) {
      views.push_back({pass.name, pass.summary, group, notation, std::move(shown)});
    };
    if (work.core && !work.program && !pass.gives) return;  // It only takes notes.
    if (work.program) {
      add("Machine", "pz", narrowed(trace_pz(listing.text, module_)));
    } else if (work.core) {
      if (is_linked) move_into_source(listing, *work.core);
      add(is_linked ? "Program" : "Core", "core", narrowed(std::move(listing)));
    } else if (work.precore) {
      add("Pre-core", "precore", std::move(listing));
    } else {
      add(work.names ? "Names" : "Syntax", work.names ? "names" : "tree", std::move(listing));
    }
  }

  void add_native(const pz::Program& program) {
    views.push_back(
        {"llvm", "The program as LLVM IR", "Machine", "llvm",
         narrowed(trace_llvm(llvm::emit_whole(program, 2, wanted_.function), module_))});
    if (!wanted_.assembly) return;
    const auto [text, diagnostics] = native::assembly(program, wanted_.function, *wanted_.assembly);
    driver::require_success(diagnostics);
    views.push_back({"asm", "The program in assembly language", "Machine", "asm",
                     narrowed(trace_assembly(text, module_))});
  }

  std::vector<View> views;

 private:
  Listing narrowed(Listing listing) const {
    return wanted_.function.empty() ? own_paragraphs(listing) : std::move(listing);
  }

  // Linking has laid the program's files end to end.
  void move_into_source(Listing& listing, const core::Module& program) const {
    const auto& files = program.all<core::SourceFile>();
    const auto own = std::ranges::find_if(files, [&](const core::SourceFile& file) {
      return file.name == driver::name_of(module_.source().path) &&
             file.size == module_.source().text.size();
    });
    for (Span& span : listing.line_sources) {
      const bool is_own =
          own != files.end() && span.is_somewhere() && span.begin - own->base < own->size;
      span = is_own ? Span{span.begin - own->base, span.end - own->base} : Span();
    }
  }

  const semantic::Module& module_;
  const Exploration& wanted_;
};

bool has_entrypoint(const driver::Unit* unit) {
  const auto& interface = unit->published.interface();
  return interface && std::ranges::any_of(interface->all<precore::Signature>(),
                                          &precore::Signature::is_entrypoint);
}

}  // namespace

int explore(driver::Session& session, const Exploration& wanted) {
  semantic::Project project({session.modules.search_path(), session.modules.threads()});
  const semantic::Module& module = open_source(project, wanted.file);
  Recorder recorder(module, wanted);

  driver::Settings settings = session.settings(wanted.assembly ? core::Level::o2 : core::Level::o1);
  settings.instruments.observer = std::bind_front(&Recorder::observe, &recorder);
  driver::Coordinator coordinator(std::move(settings));
  coordinator.run(driver::inputs_from({wanted.file}));
  std::optional<driver::Work> linked;
  if (std::ranges::any_of(coordinator.units(), has_entrypoint)) linked = coordinator.link();
  const bool succeeded = session.report(coordinator);
  if (linked) recorder.add_native(*linked->program);
  if (!wanted.function.empty() && recorder.views.front().listing.text.empty()) {
    throw driver::Failure(driver::messages::no_such_function, wanted.function, "parse");
  }

  const std::string page = explorer_page(module, recorder.views);
  if (wanted.output.empty()) {
    driver::write_standard_output(page);
  } else {
    protect_inputs(wanted.output, coordinator);
    driver::write_atomically(wanted.output, page);
  }
  session.finish();
  return succeeded ? 0 : 1;
}

}  // namespace plasma::tools

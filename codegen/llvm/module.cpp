#include "codegen/llvm/module.h"

#include "codegen/pz/text.h"

namespace plasma::llvm {
namespace {

// Cells are addressed from null. Traces are made by unwinding, from any instruction.
constexpr std::string_view common = R"(
attributes #0 = { nounwind null_pointer_is_valid uwtable }

!0 = !{!"branch_weights", i32 100000, i32 1}
!1 = !{!"branch_weights", i32 1, i32 100000}
!2 = !{!5, !5, i64 0}
!3 = !{!6, !6, i64 0}
!4 = !{!7, !7, i64 0}
!5 = !{!"field", !8, i64 0}
!6 = !{!"element", !8, i64 0}
!7 = !{!"runtime", !8, i64 0}
!8 = !{!"Plasma"}
)";

// On x86-64, an alignment of 16 would cost each call an adjustment of the stack. So procedures
// keep only 8, and the runtime and the adapters of foreign functions align it for themselves.
constexpr std::string_view with_procedures = R"(!9 = !{i32 1, !"override-stack-alignment", i32 8}
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !{i32 7, !"Dwarf Version", i32 4}
!12 = distinct !DICompileUnit(language: DW_LANG_C, producer: "Plasma", file: !14, emissionKind: FullDebug)
!13 = !DISubroutineType(types: !{})
!llvm.module.flags = !{!9, !10, !11}
!llvm.dbg.cu = !{!12}
)";

// It is always a file, since a procedure starts by asking for one.
constexpr std::uint32_t first_node = 14;

}  // namespace

std::string Module::add_node(std::string_view content) {
  std::string name = fmt::format("!{}", first_node + node_count_++);
  nodes_ += fmt::format("{} = {}\n", name, content);
  return name;
}

const std::string& Module::file(Name name) {
  std::string& node = files_[name];
  if (node.empty()) {
    const std::string_view path = name.empty() ? "unknown" : name.text();
    node = add_node(fmt::format("!DIFile(filename: {}, directory: \".\")", quoted(path)));
  }
  return node;
}

std::string Module::add_subprogram(std::string_view name, const pz::Place& place) {
  return add_node(
      fmt::format("distinct !DISubprogram(name: {0}, file: {1}, line: {2}, scopeLine: {2}, "
                  "type: !13, unit: !12, spFlags: DISPFlagDefinition)",
                  quoted(name), file(place.file), place.line));
}

std::string Module::begin_procedure(const pz::Procedure& procedure) {
  locations_ = {};
  procedure_ = &procedure;
  function_ = pz::function_at(procedure, procedure.place);
  return subprogram_ = add_subprogram(function_, procedure.place);
}

const std::string& Module::location(const pz::Place& place) {
  std::string& location = locations_[{place.file, place.function, place.line}];
  if (!location.empty()) return location;

  std::string scope = subprogram_;
  const std::string_view function = pz::function_at(*procedure_, place);
  if (!place.function.empty() && function != function_) {
    std::string& inlined = inlined_[{place.file, place.function}];
    if (inlined.empty()) inlined = add_subprogram(function, {place.file});
    // PZ does not record the line of the call that was inlined.
    scope = fmt::format("{}, inlinedAt: !DILocation(line: 0, scope: {})", inlined, subprogram_);
  } else if (place.file != procedure_->place.file) {
    scope = add_node(fmt::format("!DILexicalBlockFile(scope: {}, file: {}, discriminator: 0)",
                                 subprogram_, file(place.file)));
  }
  const std::string node = fmt::format("!DILocation(line: {}, scope: {})", place.line, scope);
  return location = ", !dbg " + add_node(node);
}

std::string Module::finish() const {
  // Otherwise the name of a temporary file would reach the executable.
  std::string text = "source_filename = \"plasma\"\n\n" + definitions;
  for (const std::string& declaration : declarations) text += declaration + '\n';
  text += common;
  if (node_count_ > 0) text += with_procedures;
  return text + nodes_;
}

}  // namespace plasma::llvm

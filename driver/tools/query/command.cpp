// `plasma query`
#include <algorithm>

#include "driver/commands/commands.h"
#include "driver/commands/module_flags.h"
#include "driver/system/files.h"
#include "driver/tools/common/sources.h"
#include "driver/tools/query/questions.h"

namespace plasma::tools {
namespace {

using semantic::Depth;
using semantic::Project;

struct Request {
  std::span<const std::string> operands;
  const driver::ModuleFlags& flags;
  bool wants_graph;
};

std::string text_of(std::string text) { return text; }
std::string text_of(const json::value& value) { return serialize(value); }

template <auto Answer>
std::string of_file(Project& project, const Request& request) {
  return text_of(Answer(open_source(project, request.operands[0])));
}

template <auto Answer>
std::string of_place(Project& project, const Request& request) {
  const Place place(request.operands[0]);
  const semantic::Module& module = open_source(project, place.file());
  return text_of(Answer(module, place.offset_in(module)));
}

template <auto Answer>
std::string of_sources(Project& project, const Request& request) {
  project.open(sources_named(request.operands));
  return text_of(Answer(project));
}

std::string references(Project& project, const Request& request) {
  const Place place(request.operands[0]);
  const semantic::Module& module =
      open_for_references(project, place, request.flags.include_folders);
  return text_of(references_at(project, module, place.offset_in(module)));
}

std::string imports(Project& project, const Request& request) {
  return request.wants_graph ? of_sources<imports_as_graphviz>(project, request)
                             : of_sources<imports_of>(project, request);
}

struct Question {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  Depth depth;
  std::string (*answer)(Project&, const Request&);
};

constexpr std::string_view file = "FILE";
constexpr std::string_view place = "FILE:LINE:COLUMN";
constexpr std::string_view paths = "[FILE|FOLDER...]";

constexpr Question questions[] = {
    {"tokens", file, "Its tokens", Depth::signatures, of_file<tokens_of>},
    {"tree", file, "Its elements", Depth::signatures, of_file<tree_of>},
    {"declarations", file, "What it declares at the top level", Depth::signatures,
     of_file<declarations_of>},
    {"mentions", file, "Each name in it, and what that means", Depth::bodies, of_file<mentions_of>},
    {"at", place, "The element there: its type, declaration and scope", Depth::bodies,
     of_place<element_at>},
    {"visible", place, "The names that can be written there", Depth::bodies, of_place<visible_at>},
    {"references", place, "Every mention of the name there", Depth::bodies, references},
    {"metrics", paths, "Size and complexity, by module and function", Depth::signatures,
     of_sources<metrics_of>},
    {"imports", paths, "What each module imports", Depth::signatures, imports},
    {"grammar", "", "A TextMate grammar for editors", Depth::signatures,
     [](Project&, const Request&) { return text_of(textmate_grammar()); }},
};

std::string usage() {
  std::string text = "Questions:";
  for (const Question& question : questions) {
    text += fmt::format("\n  {:<28}  {}", fmt::format("{} {}", question.name, question.operands),
                        question.summary);
  }
  return text;
}

}  // namespace

int query(driver::CommandLine& line) {
  std::string format;
  driver::ModuleFlags flags;
  line.option("--format json|dot", "With dot, print the imports as a graph for Graphviz", format);
  flags.declare(line);
  line.add_to_help(usage());
  const std::vector<std::string> words = line.parse("QUESTION [OPERAND...]");
  const auto* question = std::ranges::find(questions, words[0], &Question::name);
  if (question == std::end(questions))
    line.refuse(fmt::format("there is no question `{}`", words[0]));
  const Request request{std::span(words).subspan(1), flags, format == "dot"};
  if (question->operands != paths &&
      request.operands.size() != (question->operands.empty() ? 0 : 1)) {
    line.refuse(fmt::format("`{}` takes {}", words[0],
                            question->operands.empty() ? "nothing" : question->operands));
  }
  if (request.wants_graph && question->name != "imports") line.refuse("only `imports` is a graph");

  Project project({flags.search_path(), flags.threads(), question->depth});
  driver::write_standard_output(question->answer(project, request) + '\n');
  return 0;
}

}  // namespace plasma::tools

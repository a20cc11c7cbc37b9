// A TextMate grammar, with its keywords and operators taken from the token table.
#include <algorithm>

#include <fmt/format.h>

#include "ast/syntax/token_classes.h"
#include "driver/tools/query/questions.h"

namespace plasma::tools {
namespace {

std::string scope(std::string_view name) { return fmt::format("{}.plasma", name); }

json::object rule(std::string_view name, std::string_view pattern) {
  return {{"name", scope(name)}, {"match", pattern}};
}

json::object region(std::string_view name, std::string_view begin, std::string_view end,
                    json::array inside = {}) {
  return {{"name", scope(name)}, {"begin", begin}, {"end", end}, {"patterns", std::move(inside)}};
}

// Before a comma, a closing bracket or an operator, one of these is an ordinary name.
std::string contextual_keywords() {
  return fmt::format(R"((?<![.']|\bvar |\bfunc )\b(?:{})(?=\s+[\w\[("$]))",
                     fmt::join(ast::contextual_keywords, "|"));
}

std::string symbols(bool operators) {
  std::vector<std::string_view> spellings;
  for (std::size_t kind = 0; kind < ast::token_table.size(); ++kind) {
    const ast::TokenInfo& token = ast::token_table[kind];
    const bool is_symbol = token.is_fixed && !is_keyword(ast::TokenKind(kind)) && token.text != "_";
    const bool is_punctuation = token.text.find_first_of("()[]{},.:") != std::string_view::npos;
    if (is_symbol && is_punctuation != operators) spellings.push_back(token.text);
  }
  std::ranges::stable_sort(spellings, std::greater(), &std::string_view::size);
  std::string pattern;
  for (const std::string_view spelling : spellings) {
    if (!pattern.empty()) pattern += '|';
    for (const char c : spelling) pattern += {'\\', c};
  }
  return pattern;
}

}  // namespace

json::value textmate_grammar() {
  const json::object escape = rule("constant.character.escape", R"(\\u\{\h+\}|\\.)");
  const json::object everything{{"include", "$self"}};
  const json::object braces = region("meta.block", R"(\{)", R"(\})", json::array(1, everything));
  const json::object hole = region("meta.embedded.line", R"(\{)", R"(\})", {braces, everything});
  return json::object{
      {"name", "Plasma"},
      {"scopeName", "source.plasma"},
      {"fileTypes", json::array(1, "p")},
      {"patterns",
       json::array{
           rule("comment.line.double-slash", "//.*"),
           region("comment.block", R"(/\*)", R"(\*/)"),
           region("string.interpolated", R"(\$")", "\"", {escape, hole}),
           region("string.quoted.double", "\"", "\"", json::array(1, escape)),
           rule("constant.numeric", R"(\b(?:0x[\h_]+|\d[\d_]*(?:\.\d[\d_]*)?(?:[eE][-+]?\d+)?))"),
           rule("keyword.control", fmt::format(R"(\b(?:{})\b)", fmt::join(ast::keywords(), "|"))),
           rule("keyword.other", contextual_keywords()),
           rule("entity.name.type.parameter", R"('\w+)"),
           rule("entity.name.type", R"(\b\p{Lu}\w*)"),
           rule("entity.name.function", R"(\b\w+(?=!?\())"),
           rule("keyword.operator", symbols(true)),
           rule("punctuation", symbols(false)),
       }}};
}

}  // namespace plasma::tools

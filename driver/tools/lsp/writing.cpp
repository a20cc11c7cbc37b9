// The features that help to write and change code.
#include <algorithm>

#include "ast/format/format.h"
#include "ast/syntax/token_classes.h"
#include "driver/tools/common/markup.h"
#include "driver/tools/lsp/features.h"
#include "driver/tools/rename/rename.h"

namespace plasma::lsp {
namespace {

using tools::json_list;
using tools::json_text;

json::object text_edit(Positions& positions, Span span, std::string_view text) {
  return {{"range", positions.range(span)}, {"newText", json_text(text)}};
}

void refuse_if_any(const Diagnostics& diagnostics) {
  if (!diagnostics.empty()) throw Refusal{diagnostics.begin()->message};
}

bool is_in_comment_or_string(const semantic::Module& module, std::uint32_t offset) {
  const auto& [tokens, comments] = module.tokens();
  const auto comment = std::ranges::lower_bound(comments, offset, {}, &Span::end);
  const auto token = std::ranges::upper_bound(tokens, offset, {},
                                              [](const ast::Token& item) { return item.span.end; });
  return (comment != comments.end() && comment->begin < offset) ||
         (token != tokens.end() && token->span.begin < offset && is_string(token->kind));
}

json::object completion_item(const semantic::Visible& visible, std::size_t rank) {
  json::object item{{"label", json_text(visible.name.text())},
                    {"kind", numbers_of(visible.entity.kind).completion},
                    {"sortText", fmt::format("{:06}", rank)}};
  const semantic::Description about = visible.entity.module->describe(visible.entity);
  item["detail"] = json_text(about.signature);
  if (!about.doc.empty()) item["documentation"] = markdown(tools::comment_markdown(about.doc));
  return item;
}

std::string title_of(const Diagnostic& diagnostic, const Source& source) {
  const Fix& fix = diagnostic.fixes.front();
  const auto trimmed = [](std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \r\n")));
    return text.substr(0, text.find_last_not_of(" \r\n") + 1);
  };
  if (fix.replacement.empty()) return fmt::format("Remove `{}`", trimmed(source[fix.span]));
  return fmt::format("{} `{}`", fix.span.begin == fix.span.end ? "Add" : "Change to",
                     trimmed(fix.replacement));
}

}  // namespace

json::value completion(Request& request) {
  const std::uint32_t offset = request.offset();
  json::array items;
  if (is_in_comment_or_string(request.module, offset)) return items;
  const std::vector<Name> qualifiers = request.module.qualifiers_at(offset);
  for (const semantic::Visible& visible : request.module.visible_at(offset, qualifiers)) {
    items.emplace_back(completion_item(visible, items.size()));
  }
  if (!qualifiers.empty()) return items;
  constexpr int keyword_kind = 14;
  for (const std::string_view word : ast::keywords())
    items.emplace_back(json::object{{"label", word}, {"kind", keyword_kind}});
  return items;
}

json::value signature_help(Request& request) {
  const std::optional<semantic::CallSite> call = request.module.call_at(request.offset());
  if (!call) return nullptr;
  const semantic::Module& owner = *call->callee.module;
  const semantic::Description about = owner.describe(call->callee);
  // Each parameter is given as a stretch of the label, which must be on one line.
  std::string label = about.signature;
  std::ranges::replace_if(label, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  Positions within(label, true);
  const auto parameter = [&](Span span) {
    const json::array stretch{within.point(span.begin - about.header.begin).character,
                              within.point(span.end - about.header.begin).character};
    return json::object{{"label", stretch}};
  };
  json::object signature{{"label", json_text(label)},
                         {"parameters", json_list(about.parameters, parameter)}};
  if (!about.doc.empty()) signature["documentation"] = markdown(tools::comment_markdown(about.doc));
  return json::object{{"signatures", json::array(1, signature)},
                      {"activeSignature", 0},
                      {"activeParameter", call->argument}};
}

json::value code_actions(Request& request) {
  const Span asked = request.positions.span(request.params.at("range"));
  const std::string uri = request.documents.uri_of(request.module);
  json::array actions;
  for (const Diagnostic& diagnostic : request.module.diagnostics()) {
    if (diagnostic.fixes.empty() || diagnostic.span.end < asked.begin ||
        asked.end < diagnostic.span.begin)
      continue;
    json::object changes;
    changes[uri] = json_list(diagnostic.fixes, [&](const Fix& fix) {
      return text_edit(request.positions, fix.span, fix.replacement);
    });
    actions.emplace_back(json::object{
        {"title", json_text(title_of(diagnostic, request.module.source()))},
        {"kind", "quickfix"},
        {"diagnostics", json::array(1, diagnostic_json(diagnostic, uri, request.positions))},
        {"edit", json::object{{"changes", changes}}}});
  }
  return actions;
}

// One edit, of the whole lines from the first that differs to the last.
json::value formatting(Request& request) {
  std::string_view before = request.module.source().text;
  const std::string formatted = ast::format(request.module.source()).value;
  std::string_view after = formatted;
  if (before == after) return json::array();
  const std::size_t same = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto begin = static_cast<std::uint32_t>(before.substr(0, same).rfind('\n') + 1);
  before.remove_prefix(begin);
  after.remove_prefix(begin);
  const auto tail =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first;
  const auto line_end = std::find(tail.base(), before.end(), '\n');
  const std::size_t kept = line_end == before.end() ? 0 : before.end() - line_end - 1;
  const auto end = static_cast<std::uint32_t>(begin + before.size() - kept);
  return json::array(
      1, text_edit(request.positions, {begin, end}, after.substr(0, after.size() - kept)));
}

json::value prepare_rename(Request& request) {
  const auto [mention, diagnostics] = tools::find_renamable(request.module, request.offset());
  refuse_if_any(diagnostics);
  return request.positions.range(mention->span);
}

json::value rename(Request& request) {
  const std::string name(request.params.at("newName").as_string());
  const std::uint32_t offset = request.offset();
  // Files that are not open may have changed unannounced, and planning leaves the project changed.
  const std::string uri = request.documents.uri_of(request.module);
  request.documents.mark_stale();
  const auto [project, module] = request.documents.find(uri);
  request.documents.mark_stale();
  const auto [rewrites, diagnostics] = tools::plan_rename(project, module, offset, name);
  refuse_if_any(diagnostics);

  json::object changes;
  for (const tools::Rewrite& rewrite : rewrites) {
    Positions positions = request.documents.positions_in(rewrite.real_path, rewrite.before.text);
    changes[request.documents.uri_of(rewrite.before.path)] =
        json_list(rewrite.spans, [&](Span span) { return text_edit(positions, span, name); });
  }
  return json::object{{"changes", std::move(changes)}};
}

}  // namespace plasma::lsp

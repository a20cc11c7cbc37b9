#include "driver/tools/common/highlight.h"

#include <algorithm>

#include "ast/syntax/token_classes.h"

namespace plasma::tools {
namespace {

using ast::TokenKind;

Style style_of(semantic::EntityKind kind) {
  using enum semantic::EntityKind;
  switch (kind) {
    case module:
      return Style::module;
    case function:
      return Style::function;
    case constructor:
      return Style::constructor;
    case field:
      return Style::field;
    case type:
    case alias:
      return Style::type;
    case type_variable:
      return Style::type_variable;
    case resource:
      return Style::resource;
    case parameter:
      return Style::parameter;
    case constant:
    case variable:
      break;
  }
  return Style::variable;
}

std::optional<Style> style_of(const ast::Token& token) {
  if (ast::is_string(token.kind)) return Style::string;
  if (token.kind == TokenKind::integer || token.kind == TokenKind::floating) return Style::number;
  if (token.kind == TokenKind::apostrophe) return Style::type_variable;
  if (ast::is_keyword(token.kind)) return Style::keyword;
  const bool is_word = token.kind == TokenKind::identifier &&
                       std::ranges::count(ast::contextual_keywords, token.value.text()) > 0;
  return is_word ? std::optional(Style::keyword) : std::nullopt;
}

}  // namespace

std::vector<Highlight> highlights(const semantic::Module& module, Span within) {
  constexpr auto start_of = [](const auto& item) { return item.span.begin; };
  const auto& [tokens, comments] = module.tokens();
  const std::span<const semantic::Mention> mentions = module.mentions_within(within);

  std::vector<Highlight> found;
  auto mention = mentions.begin();
  for (auto token = std::ranges::lower_bound(tokens, within.begin, {}, start_of);
       token != tokens.end() && token->span.begin < within.end; ++token) {
    while (mention != mentions.end() && mention->span.begin < token->span.begin) ++mention;
    if (mention != mentions.end() && mention->span == token->span) {
      found.push_back({token->span, style_of(mention->entity.kind), &*mention});
    } else if (const std::optional<Style> style = style_of(*token)) {
      found.push_back({token->span, *style});
    }
  }
  const auto words = std::ssize(found);
  for (auto comment = std::ranges::lower_bound(comments, within.begin, {}, &Span::begin);
       comment != comments.end() && comment->begin < within.end; ++comment) {
    found.push_back({*comment, Style::comment});
  }
  std::ranges::inplace_merge(found, found.begin() + words, {}, start_of);
  return found;
}

}  // namespace plasma::tools

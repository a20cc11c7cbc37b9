// The token table, grouped as highlighting sees it.
#pragma once

#include <vector>

#include "ast/syntax/token.h"

namespace plasma::ast {

constexpr bool is_keyword(TokenKind kind) {
  return info(kind).is_fixed && info(kind).text[0] >= 'a' && info(kind).text[0] <= 'z';
}

inline std::vector<std::string_view> keywords() {
  std::vector<std::string_view> words;
  for (std::size_t kind = 0; kind < token_table.size(); ++kind) {
    if (is_keyword(TokenKind(kind))) words.push_back(token_table[kind].text);
  }
  return words;
}

// A whole string, or a piece of an interpolation.
constexpr bool is_string(TokenKind kind) {
  return kind >= TokenKind::string && kind <= TokenKind::string_end;
}

inline constexpr std::array contextual_keywords{
#define PLASMA_TOKEN(...)
#define PLASMA_WORD(name, spelling) std::string_view(spelling),
#include "ast/syntax/tokens.def"
};

}  // namespace plasma::ast
